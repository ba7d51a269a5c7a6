#!/bin/sh
# What is particular to each way of asking: configure, trivet-probe and CMake.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

no_configure=$(lacking autoconf aclocal)

switches() {
    script "$top/bin/nvcc" "touch '$top/probed'"
    PATH=$top/bin:$PATH
    question cuda
    ask_configure --without-cuda
    test ! -e "$top/probed"
    ask_configure --with-cuda=Auto
    test -e "$top/probed"
    fails ask_configure --with-cuda=yes
    said "error: no usable CUDA" configure
    question opencl
    fails ask_configure --with-opencl
}
scene_if "$no_configure" "configure: no probes nothing, auto goes on, yes fails" switches

cache() {
    flat_toolkit "$top/opt/cuda" 12.4
    flat_toolkit "$top/opt/cuda-13.0" 13.0
    question cuda
    ask_configure -C
    holds "$top/configure/config.log" "$top/opt/cuda/bin/nvcc --version"
    cp "$top/configure.answer" "$top/first"
    ask_configure -C
    said "(cached) 12.4" configure
    diff "$top/first" "$top/configure.answer"
    question cuda version=13
    ask_configure -C
    holds "$top/configure.answer" CUDA_VERSION=13.0
    rm -r "$top/opt/cuda-13.0"
    ask_configure -C
    lacks "$top/configure.answer" CUDA_VERSION
    fails ask_configure -C CUDA_HOME="$top/opt/cuda"
    said "was not set in the previous run" configure
}
scene_if "$no_configure" "configure: the cache, precious variables and config.log" cache

two_checks() {
    flat_toolkit "$top/opt/cuda" 12.4
    flat_toolkit "$top/opt/cuda-13.0" 13.0
    question cuda version=13
    ask_configure ask_first=12
    holds "$top/configure.answer" "NVCC=$top/opt/cuda-13.0/bin/nvcc"
}
scene_if "$no_configure" "configure: one check does not bind the next" two_checks

usage() {
    fails_saying "cuda or opencl, not hip" "$probe" hip
    fails_saying "--root needs a value" "$probe" cuda --root
    fails_saying "'--rot' is unknown" "$probe" cuda --rot=/x
    fails_saying "for cuda only" "$probe" opencl --components cublas
    fails_saying "cannot link a program" env CC=false "$probe" cuda
    "$probe" --version | grep -E '^trivet-probe [0-9]'
}
scene "trivet-probe: mistakes on the command line" usage

json() {
    flat_toolkit "$top/plain" 12.4
    cp -R "$top/plain" "$top/é 'x'"
    "$probe" CUDA --json --root "$top/é 'x'" >found.json
    same CUDA_ROOT "$(jq -r 'select(.found).CUDA_ROOT' found.json)" "$top/é 'x'"
    fails "$probe" cuda --json --components "a\"b\\" >refused.json
    jq -r 'select(.found | not).report' refused.json >report
    holds report "'a\"b\\' is not a CUDA component"
}
scene_if "$(lacking jq)" "trivet-probe: JSON" json

shells() {
    flat_toolkit "$top/opt/cuda" 12.4
    mkdir tmp
    for shell in dash bash; do TMPDIR=$top/tmp $shell "$probe" cuda >$shell.out; done
    diff dash.out bash.out
    rmdir tmp
}
scene_if "$(lacking dash bash)" "trivet-probe: dash and bash agree, and no file is left" shells

lint() {
    sed -n "/^# Trivet's own code begins here/,\$p" "$probe" >own.sh
    holds own.sh trivet_probe_main
    # Subshells are how these functions get local variables, which SC2030 and SC2031 warn of.
    shellcheck --shell=sh --exclude=SC2030,SC2031 own.sh
}
scene_if "$(lacking shellcheck)" "trivet-probe: shellcheck has nothing to say" lint

cmake_targets() {
    root="$top/my cuda"
    flat_toolkit "$root" 12.4
    cuda_component "$root/include" "$root/lib64" cublas cublasLt
    shared_library "$root/lib64/stubs/libcuda.so" libcuda.so.1 cuInit
    shared_library "$root/lib64/stubs/libnvidia-ml.so" libnvidia-ml.so.1 nvmlInit
    put "$root/include/nvml.h" 'int nvmlInit(void);'
    # Like the real archives, this one needs a library of the system.
    echo 'double cbrt(double); volatile double seed; int curandCreateGenerator(void) { return (int)cbrt(seed); }' |
        $CC -fPIC -c -o curand.o -x c -
    ar rcs "$root/lib64/libcurand_static.a" curand.o
    put "$root/include/curand.h" 'int curandCreateGenerator(void);'
    put ./user.c '#include <curand.h>' '#include <nvml.h>' \
        '#include <cuda_runtime_api.h>' '#include <cublasLt.h>' '#include <cuda.h>' \
        'int main(void) { return cudaGetDeviceCount() + cublasLtCreate() + cuInit() + nvmlInit() + curandCreateGenerator(); }'
    export ask_source="$top/user.c" ask_targets='TrivetCUDA::cublas;TrivetCUDA::driver;TrivetCUDA::cudart'
    ask_targets="$ask_targets;TrivetCUDA::cuda_driver;TrivetCUDA::nvml;TrivetCUDA::curand_static"
    question cuda root="$root" components=cublas,driver,nvml,curand_static
    ask_cmake
    cmake --build "$work/cmake"
    readelf -d "$work/cmake/user" >dynamic
    holds dynamic libcuda.so.1
    lacks dynamic stubs

    opencl_install "$top/my cl/include" "$top/my cl/lib"
    put ./user.c '#include <CL/cl.h>' 'int main(void) { return clCreateImage(); }'
    ask_targets=TrivetOpenCL::OpenCL
    question opencl root="$top/my cl"
    ask_cmake
    cmake --build "$work/cmake"
}
scene_if "$(lacking cmake readelf)" "CMake: imported targets link, with no stub in the run path" cmake_targets

cmake_switches() {
    flat_toolkit "$top/cuda" 12.4
    question cuda
    fails ask_cmake -DTRIVET_WITH_CUDA=ON
    ask_cmake -DCUDAToolkit_ROOT="$top/cuda"
    holds "$top/cmake.answer" "CUDA_ROOT=$top/cuda"
    ask_cmake -DTRIVET_WITH_CUDA=OFF
    lacks "$top/cmake.answer" CUDA_ROOT
}
scene_if "$(lacking cmake)" "CMake: switches and its own hint" cmake_switches

package_version() {
    installed=$("$probe" --version | cut -d ' ' -f 2)
    for request in "$installed EXACT" 0.0.1 "0...$installed" 999 "0...<$installed"; do
        put ./CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' 'project(request NONE)' \
            "find_package(Trivet $request QUIET PATHS \"$cmake_package\" NO_DEFAULT_PATH)" \
            "message(STATUS \"found: \${Trivet_FOUND}\")"
        cmake -B build -U Trivet_DIR . | sed -n 's/^-- found: //p'
    done >verdicts
    same "the verdicts" "$(tr -d '\n' <verdicts)" 11100
}
scene_if "$(lacking cmake)" "CMake: requests for a version" package_version

finish
