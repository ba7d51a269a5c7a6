#!/bin/sh
# Projects that know nothing of Trivet, with its search behind CMake's own find modules.
# shellcheck disable=SC2016,SC2119,SC2154,SC2030,SC2031 source=tests/cmake/common.sh
. "$abs_top_srcdir/tests/cmake/common.sh"
hide_real_toolkits

# toolkit ROOT VERSION COMPONENT...
toolkit() {
    root=$1 version=$2
    shift 2
    flat_toolkit "$root" "$version"
    put "$root/include/cuda_runtime.h" '#include "cuda_runtime_api.h"'
    cuda_component "$root/include" "$root/lib64" "$@"
}

# fft_project FIND-ARGUMENTS
fft_project() {
    put ./main.c '#include <cuda_runtime.h>' '#include <cufft.h>' \
        'int main(void) { return cudaGetDeviceCount() + cufftPlan1d(); }'
    new_project C "find_package(CUDAToolkit $1)" 'add_executable(app main.c)' \
        'target_link_libraries(app CUDA::cufft CUDA::cudart)' \
        'message(STATUS "version ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}.")'
}

# runs_with LIBRARY
runs_with() {
    cmake --build build
    build/app
    ldd build/app >mapped
    holds mapped "=> $1"
}

passes_over() {
    toolkit "$top/usr/local/cuda" 13.0 cufft
    : >"$top/usr/local/cuda/lib64/libcudart.so.13"
    toolkit "$top/opt/cuda" 12.4 cufft
    put "$top/opt/cuda/include/cupti.h" ''
    linked_library "$top/opt/cuda/lib64/stubs" cuda 1 cuInit
    fft_project REQUIRED
    configures "$one_option"
    holds said "libcudart.so is an empty file"
    holds said "version 12.4."
    runs_with "$top/opt/cuda/lib64/libcufft.so.12"
    is_up_to_date

    toolkit "$top/my cuda" 12.8 cufft
    configures -DTRIVET_WITH_CUDA="$top/my cuda"
    holds said "version 12.8."
    lacks build/CMakeCache.txt "PATH=$top/opt/cuda/"
    runs_with "$top/my cuda/lib64/libcufft.so.12"
}
scene_if "$no_cmake" "CUDAToolkit: a damaged toolkit is passed over, and another can be named later" passes_over

library_wheels() {
    wheels=$top/venv/lib/python3.11/site-packages/nvidia
    cuda_headers "$wheels/cuda_runtime/include" 12.4 "$wheels/cuda_nvcc/include"
    put "$wheels/cuda_runtime/include/cuda_runtime.h" '#include "cuda_runtime_api.h"'
    shared_library "$wheels/cuda_runtime/lib/libcudart.so.12" libcudart.so.12 cudaGetDeviceCount
    cuda_component "$wheels/cufft/include" "$wheels/cufft/lib" cufft
    rm "$wheels/cufft/lib/libcufft.so"
    fft_project '12.1 REQUIRED'
    VIRTUAL_ENV=$top/venv configures "$one_option"
    holds said "version 12.4."
    runs_with "$wheels/cufft/lib/libcufft.so.12"

    toolkit "$top/opt/cuda" 13.0 cufft
    VIRTUAL_ENV=$top/venv configures -U '_TRIVET_*'
    holds said "version 13.0."
}
scene_if "$no_cmake" "CUDAToolkit: wheels with no nvcc and no links serve, unless there is a whole toolkit" library_wheels

hpc_sdk() {
    sdk=$top/opt/nvidia/hpc_sdk/Linux_$cpu/24.5
    toolkit "$sdk/cuda/12.4" 12.4
    cuda_component "$sdk/math_libs/12.4/include" "$sdk/math_libs/12.4/lib64" cufft
    fft_project REQUIRED
    configures "$one_option"
    runs_with "$sdk/math_libs/12.4/lib64/libcufft.so.12"
}
scene_if "$no_cmake" "CUDAToolkit: the HPC SDK, whose math libraries lie apart" hpc_sdk

version_and_components() {
    toolkit "$top/usr/local/cuda" 12.4 cufft
    toolkit "$top/usr/local/cuda-13.1" 13.1 curand
    toolkit "$top/usr/local/cuda-13.0" 13.0 cufft
    fft_project '13 REQUIRED COMPONENTS cufft toolkit'
    configures "$one_option"
    holds said "version 13.0."
    fft_project '14 REQUIRED'
    fails configures
    holds said "No usable CUDA: "
    holds said "$top/usr/local/cuda-13.1"
}
scene_if "$no_cmake" "CUDAToolkit: the version and the components choose" version_and_components

missing_library() {
    toolkit "$top/opt/cuda" 13.0 curand
    toolkit "$top/other" 12.4 cufft
    fft_project REQUIRED
    CUDA_PATH=$top/other fails configures "$one_option" -DTRIVET_WITH_CUDA="$top/opt/cuda" \
        -DCMAKE_LIBRARY_PATH="$top/other/lib64"
    holds said "links CUDA::cufft"
    holds said "fix: "
}
scene_if "$no_cmake" "CUDAToolkit: a missing library is explained, and not taken from another toolkit" missing_library

optional() {
    new_project C 'include(CheckLanguage)' 'check_language(CUDA)' 'find_package(CUDAToolkit)' 'find_package(OpenCL)' \
        'if(NOT CMAKE_CUDA_COMPILER AND NOT CUDAToolkit_FOUND AND NOT OpenCL_FOUND)' \
        'message(STATUS "went on without")' 'endif()'
    configures "$one_option"
    holds said "No usable CUDA"
    holds said "No usable OpenCL"
    holds said "went on without"
    toolkit "$top/opt/cuda" 13.0
    configures -DTRIVET_WITH_CUDA=off
    holds said "went on without"
    configures -DTRIVET_WITH_CUDA=auto
    holds said "Found CUDA 13.0"
    lacks said "went on without"
}
scene_if "$no_cmake" "an optional search goes on, and sees a fix at the next run" optional

no_compiler() {
    toolkit "$top/opt/cuda" 13.0
    rm "$top/opt/cuda/bin/nvcc"
    new_project CUDA
    fails configures "$one_option"
    holds said "it has no nvcc"
}
scene_if "$no_cmake" "project(CUDA) fails with the cause" no_compiler

# opencl_project LINE...: these come before the search.
opencl_project() {
    opencl_install "$top/opt/rocm/include" "$top/opt/rocm/lib"
    opencl_headers "$top/opt/rocm/include" 1.2
    put ./main.c '#include <CL/cl.h>' 'int main(void) { return clCreateImage(); }'
    new_project C "$@" 'find_package(OpenCL 1.2 REQUIRED)' 'add_executable(app main.c)' \
        'target_link_libraries(app OpenCL::OpenCL)' \
        'message(STATUS "version ${OpenCL_VERSION_STRING}, modules [${CMAKE_MODULE_PATH}]")'
}

component() {
    opencl_project 'find_package(Trivet REQUIRED COMPONENTS Finders)'
    configures -DTrivet_DIR="$cmake_package"
    holds said "version 1.2, modules []"
    runs_with "$top/opt/rocm/lib/libOpenCL.so.1"
    rm "$top/opt/rocm/lib/libOpenCL.so.1"
    fails configures
    holds said "fix: "
}
scene_if "$no_cmake" "OpenCL: one line, with an installed Trivet" component

vendored() {
    cp -R "$abs_top_srcdir/redist/cmake" 'third party'
    chmod -R u+w 'third party'
    opencl_project 'include("third party/TrivetFinders.cmake")' 'trivet_find_opencl(REQUIRED)'
    configures
    runs_with "$top/opt/rocm/lib/libOpenCL.so.1"
}
scene_if "$no_cmake" "OpenCL: one line, with a copy of the source folder" vendored

fetched() {
    mkdir release && cp -R "$abs_top_srcdir/redist" "$abs_top_srcdir/m4" release
    chmod -R u+w release
    tar -czf release.tar.gz release
    toolkit "$top/opt/cuda" 13.0
    opencl_project 'cmake_policy(VERSION ${CMAKE_VERSION})' 'include(FetchContent)' \
        "FetchContent_Declare(Trivet URL \"$top/release.tar.gz\" SOURCE_SUBDIR redist/cmake)" \
        'FetchContent_MakeAvailable(Trivet)' 'trivet_find_cuda(REQUIRED)'
    configures
    holds said "Found CUDA 13.0"
    runs_with "$top/opt/rocm/lib/libOpenCL.so.1"
}
scene_if "$no_cmake" "FetchContent gives the finders and the functions" fetched

policies() {
    put ./CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)' 'project(trial NONE)' \
        'cmake_policy(GET CMP0091 runtime)' 'cmake_policy(GET CMP0104 architectures)' \
        'message(STATUS "policies [${runtime}${architectures}]")'
    configures "$one_option"
    holds said "policies []"
}
scene_if "$no_cmake" "the project keeps its policies" policies

# compiler_project LINE...: says which nvcc the finder and the language would take.
compiler_project() {
    new_project C "$@" 'find_package(CUDAToolkit)' 'include(CheckLanguage)' 'check_language(CUDA)' \
        'message(STATUS "toolkit ${CUDAToolkit_NVCC_EXECUTABLE}, compiler ${CMAKE_CUDA_COMPILER}.")'
}

# both_take ROOT
both_take() {
    holds said "toolkit $1/bin/nvcc, compiler $1/bin/nvcc."
}

cudacxx() {
    toolkit "$top/home" 13.0
    toolkit "$top/named" 12.4
    compiler_project
    CUDA_HOME=$top/home CUDACXX="$top/named/bin/nvcc -O1" configures "$one_option"
    both_take "$top/named"
}
scene_if "$no_cmake" "CUDACXX comes before CUDA_HOME" cudacxx

unsupported_host() {
    toolkit "$top/opt/cuda" 13.0
    echo gcc_limit=0 >>"$top/opt/cuda/bin/nvcc.profile"
    compiler_project
    configures "$one_option" -DCMAKE_CUDA_HOST_COMPILER=c++
    holds said "compiler NOTFOUND."
    CUDAFLAGS=-allow-unsupported-compiler configures
    both_take "$top/opt/cuda"
}
scene_if "$no_cmake" "the user's CUDA flags can admit a host compiler" unsupported_host

unsettled_architectures() {
    toolkit "$top/opt/cuda" 13.0
    for list in RAPIDS '52 70'; do
        compiler_project "set(CMAKE_CUDA_ARCHITECTURES $list)"
        configures "$one_option" -U CMAKE_CUDA_COMPILER
        both_take "$top/opt/cuda"
    done
}
scene_if "$no_cmake" "architectures that the project has yet to settle hide no toolkit" unsettled_architectures

static_program() {
    toolkit "$top/opt/cuda" 13.0
    compiler_project 'set(CMAKE_EXE_LINKER_FLAGS -static)'
    configures "$one_option"
    both_take "$top/opt/cuda"
}
scene_if "$no_cmake" "-static hides no toolkit" static_program

module_path() {
    toolkit "$top/opt/cuda" 13.0
    put own/FindOpenCL.cmake 'message(STATUS "during [${CMAKE_MODULE_PATH}]")'
    new_project C "set(CMAKE_MODULE_PATH \"$top/own\")" 'find_package(OpenCL)' 'find_package(CUDAToolkit CONFIG QUIET)' \
        'message(STATUS "after [${CMAKE_MODULE_PATH}]")' \
        'set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)' 'find_package(CUDAToolkit)'
    configures "$one_option"
    holds said "during [$top/own]"
    holds said "after [$top/own]"
    holds said "Found CUDA 13.0"
}
scene_if "$no_cmake" "CMAKE_MODULE_PATH stays the project's, with its own module and with CONFIG" module_path

listed_directories() {
    opencl_project
    opencl_install "$top/usr/include" "$top/usr/lib"
    opencl_install "$top/headers" "$top/loader"
    opencl_headers "$top/headers" 2.1
    CMAKE_INCLUDE_PATH=$top/headers configures "$one_option" -DCMAKE_LIBRARY_PATH="$top/loader"
    holds said "version 2.1,"
    runs_with "$top/loader/libOpenCL.so.1"
    configures -DCMAKE_IGNORE_PATH="$top/loader;$top/usr/lib/"
    runs_with "$top/opt/rocm/lib/libOpenCL.so.1"
}
scene_if "$no_cmake" "OpenCL: CMake's lists of directories to search and to ignore" listed_directories

finish
