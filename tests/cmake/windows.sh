#!/bin/sh
# Cross builds with clang-cl and lld-link, against imitations of the toolkit and the SDK for Windows.
# They have no C library, and are not run; .ci/platform windows runs the real SDK.
# shellcheck disable=SC2016,SC2154,SC2030,SC2031 source=tests/cmake/common.sh
. "$abs_top_srcdir/tests/cmake/common.sh"
hide_real_toolkits

# Debian has these names only in LLVM's own folder.
! have clang || PATH=$PATH:$(dirname "$(readlink -f "$(command -v clang)")")
no_tools=$(lacking cmake ninja clang-cl lld-link llvm-dlltool llvm-lib llvm-mt llvm-rc)

# dll FILE IMPORT-LIBRARY FUNCTION
dll() {
    put "$1" "${1##*/}"
    put ./exports.def "LIBRARY ${1##*/}" EXPORTS "$3"
    mkdir -p "${2%/*}"
    llvm-dlltool -m i386:x86-64 -d exports.def -l "$2"
}

imitate_windows() {
    put ./windows.cmake 'set(CMAKE_SYSTEM_NAME Windows)' 'set(CMAKE_SYSTEM_PROCESSOR AMD64)' \
        'set(CMAKE_C_COMPILER clang-cl)' 'set(CMAKE_C_FLAGS_INIT "--target=x86_64-windows-msvc /GS- /Zl")' \
        'set(CMAKE_EXE_LINKER_FLAGS_INIT "/nodefaultlib /entry:main /manifest:no")' \
        'set(CMAKE_C_STANDARD_LIBRARIES "" CACHE STRING "")' 'set(CMAKE_TRY_COMPILE_CONFIGURATION Release)'
    export CUDA_PATH="$top/Program Files/CUDA/v13.0"
    cuda_headers "$CUDA_PATH/include" 13.0
    put "$CUDA_PATH/include/cuda_runtime.h" '#include "cuda_runtime_api.h"'
    put "$CUDA_PATH/include/cublas_v2.h" 'int cublasCreate(void);'
    put "$CUDA_PATH/include/cublasLt.h" 'int cublasLtCreate(void);'
    opencl_headers "$CUDA_PATH/include"
    dll "$CUDA_PATH/bin/x64/cudart64_13.dll" "$CUDA_PATH/lib/x64/cudart.lib" cudaGetDeviceCount
    dll "$CUDA_PATH/bin/x64/cublas64_13.dll" "$CUDA_PATH/lib/x64/cublas.lib" cublasCreate
    dll "$CUDA_PATH/bin/x64/cublasLt64_13.dll" "$CUDA_PATH/lib/x64/cublasLt.lib" cublasLtCreate
    dll "$CUDA_PATH/bin/x64/cufft64_12.dll" "$CUDA_PATH/lib/x64/cufft.lib" cufftPlan1d
    dll "$top/System32/nvcuda.dll" "$CUDA_PATH/lib/x64/cuda.lib" cuInit
    dll "$top/System32/OpenCL.dll" "$CUDA_PATH/lib/x64/OpenCL.lib" clGetPlatformIDs
    put ./main.c '#include <CL/cl.h>' '#include <cublas_v2.h>' '#include <cuda.h>' '#include <cuda_runtime.h>' \
        'int main(void) { return clGetPlatformIDs() + cublasCreate() + cuInit() + cudaGetDeviceCount(); }'
}

# ships FILES CMAKE-ARGUMENT...: they lie beside the program, both where it is built and once installed.
ships() {
    expected=$1
    shift
    echo 'install(TARGETS app)' >>CMakeLists.txt
    configures -G Ninja -DCMAKE_TOOLCHAIN_FILE="$top/windows.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$top/built here" "$@"
    cmake --build build
    cmake --install build --prefix "$top/installed here"
    for folder in 'built here' 'installed here/bin'; do
        same "$folder" "$(cd "$folder" && find . -type f | cut -c 3- | LC_ALL=C sort | xargs)" "$expected"
    done
}

finders() {
    imitate_windows
    new_project C "include(\"$cmake_package/CMakeLists.txt\")" 'find_package(CUDAToolkit REQUIRED)' \
        'find_package(OpenCL REQUIRED)' 'add_executable(app main.c)' 'trivet_copy_runtime(app DESTINATION bin)' \
        'target_link_libraries(app CUDA::cublas CUDA::cudart CUDA::cuda_driver OpenCL::OpenCL)'
    ships 'app.exe cublas64_13.dll cublasLt64_13.dll cudart64_13.dll'
}
scene_if "$no_tools" "CMake's own targets link, and their DLLs are copied and installed" finders

package() {
    imitate_windows
    sdk="$top/Program Files/Trivet"
    mkdir -p "$sdk/lib/cmake"
    cp -R "$cmake_package" "$sdk/lib/cmake"
    printf 'set(_trivet_%s /%s)\n' packagedir lib/cmake/Trivet bindir bin libdir lib includedir include \
        >>"$sdk/lib/cmake/Trivet/TrivetInstall.cmake"
    put "$sdk/include/trivet.h" ''
    put "$sdk/bin/trivet-0/cuda.dll" ''
    put "$sdk/lib/libtrivet.dll.a" 'This is for MinGW.'
    dll "$sdk/bin/libtrivet-0.dll" "$sdk/lib/trivet.lib" trivet_error
    echo 'int trivet_error(void); int other(void) { return trivet_error(); }' >>main.c
    new_project C 'find_package(Trivet REQUIRED)' 'trivet_find_cuda(REQUIRED COMPONENTS cublas driver)' \
        'trivet_find_opencl(REQUIRED)' 'add_executable(app main.c)' 'trivet_copy_runtime(app DESTINATION bin)' \
        'target_link_libraries(app Trivet::trivet TrivetOpenCL::OpenCL)' \
        'target_link_libraries(app TrivetCUDA::cublas TrivetCUDA::cudart TrivetCUDA::driver)'
    ships 'app.exe cublas64_13.dll cublasLt64_13.dll cudart64_13.dll libtrivet-0.dll trivet-0/cuda.dll' \
        -DCMAKE_PREFIX_PATH="$sdk"
}
scene_if "$no_tools" "so do the package's, with Trivet's own DLL and modules" package

finish
