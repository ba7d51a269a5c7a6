#!/bin/sh
# Toolkits as vcpkg, Conan, Nix and conda-build hand them to a build.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

opencl_prefix() {
    for name in usr vcpkg named; do opencl_install "$top/$name/include" "$top/$name/lib"; done
    export CMAKE_PREFIX_PATH="$top/other:$top/vcpkg/"
    finds opencl
    prints OPENCL_LOADER "$top/vcpkg/lib/libOpenCL.so"
    askers=
    export OpenCL_ROOT="$top/named"
    finds opencl
    prints OPENCL_LOADER "$top/named/lib/libOpenCL.so"
}
scene "OpenCL: CMAKE_PREFIX_PATH comes after a named root, and before the system" opencl_prefix

split_prefixes() {
    opencl_install "$top/usr/include" "$top/usr/lib"
    opencl_headers "$top/headers/include" 2.2
    static_library "$top/loader/lib/libOpenCL.a" clGetPlatformIDs
    export CMAKE_PREFIX_PATH="$top/loader:$top/headers"
    finds opencl
    gives OPENCL_VERSION 2.2
    prints OPENCL_LOADER "$top/loader/lib/libOpenCL.a"
    askers=
    CMAKE_PREFIX_PATH=$top/headers
    finds opencl
    gives OPENCL_VERSION 2.2
    prints OPENCL_LOADER "$top/usr/lib/libOpenCL.so"
}
scene "OpenCL: headers and a static loader in a prefix each" split_prefixes

cuda_prefix() {
    for name in path prefix named; do flat_toolkit "$top/$name" 12.4; done
    # Trivet's own prefix is often listed, and holds a copy of the runtime.
    put "$top/sdk/lib/trivet-0/libcudart.so.12" ''
    export PATH="$top/path/bin:$PATH" CMAKE_PREFIX_PATH="$top/sdk:$top/prefix"
    finds cuda
    same "the report" "$(cat probe.said)" ''
    gives CUDA_ROOT "$top/prefix"
    askers=
    export CUDACXX="$top/named/bin/nvcc"
    finds cuda
    gives CUDA_ROOT "$top/named"
}
scene "CUDA: CMAKE_PREFIX_PATH comes after a named compiler, and before PATH" cuda_prefix

cmake_variable() {
    for name in exported project; do opencl_install "$top/$name/include" "$top/$name/lib"; done
    export CMAKE_PREFIX_PATH="$top/exported"
    question opencl
    ask_cmake_for_json -DCMAKE_PREFIX_PATH="$top/other;$top/project"
    holds cmake.json "\"OPENCL_LOADER\": \"$top/project/lib/libOpenCL.so\""
}
scene_if "$(lacking cmake)" "the project's CMAKE_PREFIX_PATH comes before the environment's" cmake_variable

conda_build() {
    build=$top/_build_env/targets/$native_target host=$top/_h_env/targets/$native_target
    cuda_compiler "$top/_build_env/bin" 12.9 "$build/include" "$build/lib"
    cuda_headers "$host/include" 12.9 "$build/include"
    cuda_runtime "$host/lib" 12.9
    cuda_component "$host/include" "$host/lib" cufft
    export PREFIX="$top/_h_env"
    refuses "No toolkit is named" cuda
    export BUILD_PREFIX="$top/_build_env"
    finds cuda components=nvcc,cufft
    gives NVCC "$BUILD_PREFIX/bin/nvcc"
    gives CUDA_NVCCFLAGS "-I$host/include"
    gives CUDA_LIBS "-L$host/lib -lcufft -lcudart"
    askers=
    cuda_runtime "$build/lib" 12.9
    for root in "$PREFIX" "$BUILD_PREFIX"; do
        finds cuda root="$root" components=nvcc,cufft
        gives CUDA_LIBS "-L$host/lib -lcufft -lcudart"
    done
    for name in usr _h_env; do opencl_install "$top/$name/include" "$top/$name/lib"; done
    finds opencl
    prints OPENCL_LOADER "$PREFIX/lib/libOpenCL.so"
}
scene "conda-build: nvcc in one prefix, and the libraries in another" conda_build

finish
