# shellcheck shell=sh disable=SC2154
# Sourced by tests: makes small imitations of toolkits. Their libraries are real
# shared objects, each with the function that its name promises.

# shared_library FILE SONAME FUNCTION...
shared_library() (
    file=$1 soname=$2
    shift 2
    built=$work/built/$soname-$#
    mkdir -p "$work/built" "${file%/*}"
    test -f "$built" ||
        printf 'int %s(void) { return 0; }\n' "$@" |
        $CC -shared -fPIC -nostdlib "-Wl,-soname,$soname" -o "$built" -x c -
    cp "$built" "$file"
)

# static_library FILE FUNCTION
static_library() (
    built=$work/built/$2
    mkdir -p "$work/built" "${1%/*}"
    if ! test -f "$built.a"; then
        echo "int $2(void) { return 0; }" | $CC -fPIC -c -o "$built.o" -x c -
        ar rcs "$built.a" "$built.o"
    fi
    cp "$built.a" "$1"
)

# linked_library DIRECTORY NAME MAJOR FUNCTION...
linked_library() (
    directory=$1 soname=lib$2.so.$3 link=lib$2.so
    shift 3
    shared_library "$directory/$soname" "$soname" "$@"
    ln -sf "$soname" "$directory/$link"
)

# put FILE LINE...
put() (
    file=$1
    shift
    mkdir -p "${file%/*}"
    printf '%s\n' "$@" >"$file"
)

# script FILE LINE
script() {
    put "$1" '#!/bin/sh' "$2"
    chmod +x "$1"
}

# cuda_headers DIRECTORY VERSION [DIRECTORY-FOR-CRT]
cuda_headers() {
    put "$1/cuda_runtime_api.h" '#include "crt/host_defines.h"' \
        "#define CUDART_VERSION $((${2%.*} * 1000 + ${2#*.} * 10))" 'int cudaGetDeviceCount(void);'
    put "$1/cuda.h" 'int cuInit(void);'
    put "${3-$1}/crt/host_defines.h" ''
}

# cuda_runtime DIRECTORY VERSION
cuda_runtime() {
    linked_library "$1" cudart "${2%.*}" cudaGetDeviceCount
    static_library "$1/libcudart_static.a" cudaGetDeviceCount
}

# cuda_compiler DIRECTORY VERSION [INCLUDES [LIBRARIES]]
cuda_compiler() (
    case $2 in
    13.*) archs='75 80 86 87 88 89 90 100 110 103 120 121' ;;
    *) archs='50 52 53 60 61 62 70 72 75 80 86 87 89 90' ;;
    esac
    put "$1/nvcc.profile" "release=$2 archs='$archs' includes='${3-}' libraries='${4-}'"
    cp -f "$abs_top_srcdir/tests/find/fake-nvcc" "$1/nvcc"
)

# cuda_component INCLUDES LIBRARIES NAME...
cuda_component() (
    includes=$1 libraries=$2
    shift 2
    for name in "$@"; do
        header=$name.h function=${name}Create
        case $name in
        cublas) header=cublas_v2.h ;;
        cusolver) header=cusolverDn.h function=cusolverDnCreate ;;
        cufft) function=cufftPlan1d ;;
        curand) function=curandCreateGenerator ;;
        nvrtc) function=nvrtcVersion ;;
        nppc) header=npp.h function=nppGetLibVersion ;;
        nppi*) header=nppi.h ;;
        esac
        put "$includes/$header" "int $function(void);"
        linked_library "$libraries" "$name" 12 "$function"
    done
)

# flat_toolkit ROOT VERSION
flat_toolkit() {
    cuda_headers "$1/include" "$2"
    cuda_runtime "$1/lib64" "$2"
    cuda_compiler "$1/bin" "$2" "$1/include" "$1/lib64"
}

# targets_toolkit ROOT VERSION TARGET
targets_toolkit() {
    cuda_headers "$1/targets/$3/include" "$2"
    cuda_runtime "$1/targets/$3/lib" "$2"
    cuda_compiler "$1/bin" "$2" "$1/targets/$3/include" "$1/targets/$3/lib"
}

# windows_toolkit ROOT VERSION
windows_toolkit() {
    cuda_headers "$1/include" "$2"
    static_library "$1/lib/x64/cudart.lib" cudaGetDeviceCount
    put "$1/bin/x64/cudart64_${2%.*}.dll" ''
    cuda_compiler "$1/bin" "$2" "$1/include"
    mv "$1/bin/nvcc" "$1/bin/nvcc.exe"
}

# opencl_headers DIRECTORY [VERSION]
opencl_headers() {
    put "$1/CL/cl.h" '#define CL_VERSION_1_0 1' "#define CL_VERSION_$(echo "${2-3.0}" | tr . _) 1" \
        'int clGetPlatformIDs(void), clCreateImage(void), clCreateBufferWithProperties(void);'
}

# opencl_install INCLUDES LIBRARIES: its loader has the functions of 1.2 only.
opencl_install() {
    opencl_headers "$1"
    linked_library "$2" OpenCL 1 clGetPlatformIDs clCreateImage
}
