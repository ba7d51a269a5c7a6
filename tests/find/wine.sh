#!/bin/sh
# The search as Windows runs it: cmake.exe, ninja.exe, clang-cl and lld-link under Wine, with no sh.
# Run by .ci/windows-search, which puts those in $WINDOWS_TOOLS and NVIDIA's wheels in $WINDOWS_WHEELS.
# shellcheck disable=SC2089,SC2090,SC2154,SC2155,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
cd "$work" || exit 99
here=$abs_top_srcdir/tests/platforms
# shellcheck source=tests/platforms/msvc/toolchain.sh
. "$here/msvc/toolchain.sh"
$CC -o nvcc.exe "$abs_top_srcdir/tests/find/fake-windows-nvcc.c"
mingw=$CC
unset CC
program_files="$WINEPREFIX/drive_c/Program Files"

backslashed() {
    printf 'Z:%s\n' "$1" | tr / "\\\\"
}

# import_library FILE FUNCTION...
import_library() (
    file=$1
    shift
    mkdir -p "${file%/*}"
    put ./exports.def "LIBRARY $(basename "$file" .lib).dll" EXPORTS "$@"
    llvm-dlltool -m i386:x86-64 -d exports.def -l "$file"
)

# toolkit ROOT DLL-DIRECTORY
toolkit() {
    cuda_headers "$1/include" 13.0
    import_library "$1/lib/x64/cudart.lib" cudaGetDeviceCount
    put "$1/$2/cudart64_13.dll" ''
    cp "$work/nvcc.exe" "$1/bin"
}

# opencl_sdk ROOT LIBRARY-DIRECTORY
opencl_sdk() {
    opencl_headers "$1/include"
    import_library "$1/$2/OpenCL.lib" clGetPlatformIDs clCreateImage
}

# search QUESTION...: leaves the answer where the checks of common.sh read it.
search() {
    question "$@"
    unset TRIVET_SYSROOT
    build="$work/$generator ($languages)"
    wine cmake -G "$generator" -S "Z:$abs_top_srcdir/tests/find/json" -B "Z:$build" -U '*TRIVET_*' \
        -Dpackage="Z:$abs_top_srcdir/redist/cmake" -Dlanguages="$languages" -DCMAKE_C_COMPILER=clang-cl \
        -DCMAKE_EXE_LINKER_FLAGS=/MANIFEST:NO -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreadedDLL \
        -DCMAKE_TRY_COMPILE_CONFIGURATION=Release -DCMAKE_PREFIX_PATH="${prefix_path-}"
    jq -r 'del(.report) | to_entries[] | "\(.key)=\(.value)"' "$build/answer.json" >probe.answer
    jq -r .report "$build/answer.json" | tee probe.said
}
generator=Ninja languages=C

installer() {
    trap 'rm -rf "$program_files/NVIDIA GPU Computing Toolkit" "$program_files/Microsoft Visual Studio"' EXIT
    root='NVIDIA GPU Computing Toolkit/CUDA/v13.0' cl=VC/Tools/MSVC/14.44/bin/Hostx64/x64/cl.exe
    toolkit "$program_files/$root" bin/x64
    search cuda
    said "Cannot find compiler 'cl.exe'"
    said "install Visual Studio's C++ tools"
    for year in 18 2022; do put "$program_files/Microsoft Visual Studio/$year/Community/$cl" ''; done
    search cuda
    gives NVCC "C:/Program Files/$root/bin/nvcc.exe"
    gives CUDA_NVCCFLAGS "-ccbin C:/Program\\ Files/Microsoft\\ Visual\\ Studio/2022/Community/$cl"
    gives CUDA_RUNTIME_FILE "C:/Program Files/$root/bin/x64/cudart64_13.dll"
    gives CUDA_CMAKE_ARCHS '75-real;80-real;90-real;100'
    export CUDAHOSTCXX="C:\\Program Files\\Microsoft Visual Studio\\18\\Community\\$cl"
    search cuda
    said "cl.exe): unsupported Microsoft Visual Studio version!"
}
scene "the installer's tree, and a cl that its nvcc accepts" installer

variables() {
    toolkit "$top/my cuda" bin
    export NVCC_CCBIN=cl.exe CUDA_PATH="\"$(backslashed "$top/my cuda/")\""
    search cuda
    gives CUDA_ROOT "Z:$top/my cuda"
    gives CUDA_LIBS "Z:$top/my\\ cuda/lib/x64/cudart.lib"
    export CUDA_PATH='C:\gone' CUDA_PATH_V13_0="$(backslashed "$top/my cuda")"
    search cuda
    gives CUDA_ROOT "Z:$top/my cuda"
    said "C:/gone (from CUDA_PATH)"
    unset CUDA_PATH CUDA_PATH_V13_0
    WINEPATH="$(backslashed "$top/my cuda/bin");$WINEPATH"
    search cuda
    gives NVCC "Z:$top/my cuda/bin/nvcc.exe"
}
scene "CUDA_PATH as people type it, CUDA_PATH_Vx_y and PATH" variables

conda() {
    toolkit "$top/env/Library" bin
    put "$top/env/Library/include/targets/x64/nv/target" ''
    export NVCC_CCBIN=cl.exe CONDA_PREFIX="$(backslashed "$top/env")"
    languages=
    search cuda
    gives CUDA_CFLAGS "-IZ:$top/env/Library/include -IZ:$top/env/Library/include/targets/x64"
}
scene "conda, before any language is enabled" conda

broken() {
    toolkit "$top/cuda" bin
    import_library "$top/cuda/lib/x64/cudart.lib" other
    search cuda root="$(backslashed "$top/cuda")"
    gives error true
    said "does not build: lld-link: error: undefined symbol: cudaGetDeviceCount"
}
scene "the linker's own words for a broken library" broken

wheels() {
    # cudart.lib holds code, which asks for Visual Studio's static C library.
    printf 'void %s(void) {}\n' __GSHandlerCheck __report_rangecheckfailure atexit | $mingw -w -c -o checks.o -x c -
    "${mingw%gcc}ar" rcs "$tools/lib/libcmt.lib" checks.o
    search cuda root="$(backslashed "$WINDOWS_WHEELS")" components=driver
    gives CUDA_VERSION 13.0
    gives CUDA_RUNTIME_FILE "Z:$WINDOWS_WHEELS/nvidia/cu13/bin/x86_64/cudart64_13.dll"
    gives CUDA_driver_FILE "Z:$WINDOWS_WHEELS/nvidia/cu13/lib/x64/cuda.lib"
    said "nvcc 13.0 compiles with no host compiler"
}
scene "NVIDIA's real wheels link, and their nvcc asks for cl" wheels

opencl() {
    search opencl
    gives found false
    said "the Khronos OpenCL SDK"
    opencl_sdk "$top/cuda" lib/x64
    opencl_sdk "$top/vcpkg/x64-windows" lib
    export CUDA_PATH="$(backslashed "$top/cuda")"
    search opencl version=1.2
    gives OPENCL_LIBS "Z:$top/cuda/lib/x64/OpenCL.lib"
    search opencl version=3.0
    said "OpenCL.lib lacks clCreateBufferWithProperties"
    generator='Ninja Multi-Config' prefix_path="Z:$top/vcpkg/x64-windows"
    search opencl
    gives OPENCL_LOADER "Z:$top/vcpkg/x64-windows/lib/OpenCL.lib"
}
scene "OpenCL in the CUDA toolkit, and vcpkg's before it with several configurations" opencl

finish
