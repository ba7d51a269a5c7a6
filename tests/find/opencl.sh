#!/bin/sh
# Each OpenCL layout as a small imitation, and the report on its three layers.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

# layout VARIABLE ROOT INCLUDES LIBRARIES: with no variable, ROOT is a usual place.
layout() {
    opencl_install "$top/$2/$3" "$top/$2/$4"
    test -z "$1" || export "$1=$top/$2/"
    finds opencl version=1.2
    gives OPENCL_CFLAGS "-I$top/$2/$3"
    gives OPENCL_LIBS "-L$top/$2/$4 -L/ -l:$top/$2/$4/libOpenCL.so"
    gives OPENCL_VERSION 3.0
}
scene "OPENCL_DIR" layout OPENCL_DIR 'Khronos SDK' include lib64
scene "a CUDA toolkit" layout '' usr/local/cuda "targets/$native_target/include" "targets/$native_target/lib"
scene "conda" layout CONDA_PREFIX env include lib
scene "ROCm" layout '' opt/rocm-6.2.0 include lib
scene "ROCm before 5.2" layout ROCM_PATH rocm opencl/include "opencl/lib/$cpu"
scene "oneAPI" layout '' opt/intel/oneapi compiler/latest/include/sycl compiler/latest/lib
scene "older oneAPI" layout ONEAPI_ROOT oneapi compiler/2022.1/linux/include/sycl compiler/2022.1/linux/lib
scene "AMD's APP SDK" layout AMDAPPSDKROOT amd include "lib/$cpu"
scene "NVIDIA's samples SDK" layout NVSDKCOMPUTE_ROOT sdk OpenCL/common/inc OpenCL/common/lib/Linux64

amdgpu_pro() {
    opencl_install "$top/usr/include" "$top/opt/amdgpu-pro/lib64"
    rm "$top/opt/amdgpu-pro/lib64/libOpenCL.so"
    finds opencl
    gives OPENCL_LIBS "-L$top/opt/amdgpu-pro/lib64 -L/ -l:$top/opt/amdgpu-pro/lib64/libOpenCL.so.1"
}
scene "AMDGPU-PRO's loader with the system's headers" amdgpu_pro

framework() {
    askers=
    put "$top/framework/OpenCL/opencl.h" 'int clCreateImage(void);'
    static_library "$top/framework/OpenCL.a" clCreateImage
    script "$top/cc" "exec $CC -D__APPLE__ -I$top/framework \$(echo \"\$*\" |
        sed 's|-framework OpenCL|$top/framework/OpenCL.a|')"
    CC=$top/cc
    finds opencl version=1.2
    gives OPENCL_LIBS '-framework OpenCL'
    refuses "it is OpenCL 1.2, but 2.0" opencl version=2.0
}
scene "the framework of macOS" framework

precedence() {
    for name in option variable usr opt/rocm; do opencl_install "$top/$name/include" "$top/$name/lib"; done
    export OPENCL_DIR="$top/variable" ROCM_PATH="$top/opt/rocm"
    finds opencl root="$top/option"
    gives OPENCL_CFLAGS "-I$top/option/include"
    refuses "$top/typo does not exist" opencl root="$top/typo"
    askers=
    finds opencl
    gives OPENCL_CFLAGS "-I$top/variable/include"
    unset OPENCL_DIR
    finds opencl
    gives OPENCL_CFLAGS "-I$top/usr/include"
}
scene "explicit path, then the system's, then vendors' trees" precedence

given_flags() {
    opencl_install "$top/h" "$top/l"
    export OPENCL_CFLAGS="-I$top/h" OPENCL_LIBS="-L$top/l -lOpenCL"
    finds opencl
    gives OPENCL_LIBS "-L$top/l -lOpenCL"
    OPENCL_LIBS=$top/l
    refuses "$top/l is a directory, not a library" opencl
}
scene "OPENCL_CFLAGS and OPENCL_LIBS" given_flags

layers() {
    refuses "headers: CL/cl.h is missing; loader: missing" opencl
    said opencl-c-headers
    askers=
    opencl_headers "$top/usr/include" 1.1
    refuses "headers: OpenCL 1.1, but 1.2 or later" opencl version=1.2
    opencl_headers "$top/usr/include"
    refuses "loader: libOpenCL is missing; headers: OpenCL 3.0" opencl
    said ocl-icd-opencl-dev
    opencl_install "$top/usr/include" "$top/usr/lib"
    refuses "lacks clCreateBufferWithProperties" opencl version=3.0

    finds opencl
    said "OpenCL drivers: none"
    said "C++ header: none; CL/opencl.hpp is in opencl-clhpp-headers"
    put "$top/usr/include/CL/cl.hpp" ''
    put "$top/libvendor.so" ''
    put "$top/etc/OpenCL/vendors/good.icd" "$(printf '%s\r' "$top/libvendor.so")"
    put "$top/etc/OpenCL/vendors/stale.icd" libgone.so.1
    finds opencl
    said "OpenCL driver: $top/libvendor.so (from"
    said "'libgone.so.1' (from $top/etc/OpenCL/vendors/stale.icd) is not installed"
    said "only the older $top/usr/include/CL/cl.hpp"
    put "$top/usr/include/CL/opencl.hpp" ''
    finds opencl
    gives OPENCL_CXX_HEADER "$top/usr/include/CL/opencl.hpp"
}
scene "headers, loader, drivers and the C++ header" layers

other_linker() {
    askers=
    opencl_install "$top/usr/include" "$top/usr/lib"
    export LDFLAGS="-fuse-ld=$1"
    finds opencl
    prints OPENCL_LOADER "$top/usr/lib/libOpenCL.so"
}
for linker in gold lld; do
    scene_if "$(lacking ld.$linker)" "the loader's flag suits $linker" other_linker $linker
done

finish
