#!/bin/sh
# Real toolkits, which .ci/toolkits puts in $TRIVET_TEST_TOOLKITS.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

conda=$TRIVET_TEST_TOOLKITS/conda-12
wheels_12=$TRIVET_TEST_TOOLKITS/wheels-12
wheels_13=$TRIVET_TEST_TOOLKITS/wheels-13

conda_cuda() {
    export CONDA_PREFIX="$conda"
    finds cuda version=12 components=nvcc,cudart_static,driver
    gives CUDA_VERSION 12.1
    gives NVCC "$conda/bin/nvcc"
    gives CUDA_ARCHS '50 60 70 80 90'
    gives CUDA_RUNTIME_SONAME libcudart.so.12
    holds "$(answer CUDA_LICENSE_FILE)" NVIDIA
}
scene "conda-forge's 12.1" conda_cuda

conda_opencl() {
    finds opencl version=1.2 root="$conda/targets/$native_target"
    gives OPENCL_LIBS "-L$conda/targets/$native_target/lib -L/ -l:$conda/targets/$native_target/lib/libOpenCL.so"
    said "only the older"
}
scene "the OpenCL inside it" conda_opencl

conda_build() {
    export BUILD_PREFIX="$TRIVET_TEST_TOOLKITS/conda-build" PREFIX="$TRIVET_TEST_TOOLKITS/conda-host"
    finds cuda components=nvcc,curand_static,nvml
    gives NVCC "$BUILD_PREFIX/bin/nvcc"
    prints CUDA_curand_static_FILE "$PREFIX/targets/$native_target/lib/libcurand_static.a"
    put ./main.c '#include <curand.h>' '#include <nvml.h>' \
        'int main(void) { curandGenerator_t made; return curandCreateGenerator(&made, 100) + nvmlInit(); }'
    eval "$(cat probe.out)"
    eval "$CC $CUDA_CFLAGS main.c $CUDA_STATIC_LIBS"
}
scene "the nvcc of 12.8 with another prefix's static cuRAND and NVML, as in conda-build" conda_build

exported_archs() {
    askers=
    export CUDAARCHS='75-real;90a-real;100f-real;121f-real;121-virtual'
    finds cuda root="$wheels_13"
    put ./empty.cu '__global__ void nothing() {}'
    eval "$(cat probe.out)"
    eval "\"\$NVCC\" $CUDA_NVCCFLAGS $CUDA_GENCODE --verbose -fatbin empty.cu" 2>verbose
    same "the images" "$(grep -o 'kind=[a-z]*' verbose | sort | uniq -c | xargs)" '4 kind=elf 1 kind=ptx'
}
scene "the wheels' nvcc compiles a list like conda-forge's CUDAARCHS" exported_archs

newer_wheels() {
    export PATH="$conda/bin:$PATH:$wheels_13/nvidia/cu13/bin"
    finds cuda version=13
    gives CUDA_LIBS "-L$wheels_13/nvidia/cu13/lib -l:libcudart.so.13"
    gives CUDA_ARCHS '75 80 90 100 110 120'
    holds "$(answer CUDA_LICENSE_FILE)" NVIDIA
    refuses "cannot compile for the architecture 70" cuda root="$wheels_13" archs=70
}
scene "the wheels for 13, behind 12.1 on PATH" newer_wheels

older_wheels() {
    finds cuda root="$wheels_12" components=cudart
    gives NVCC ''
    gives CUDA_LIBS "-L$wheels_12/nvidia/cuda_runtime/lib -l:libcudart.so.12"
    holds "$(answer CUDA_LICENSE_FILE)" NVIDIA
}
scene "the wheels for 12, which have no nvcc" older_wheels

# The real nvcc judges its host compiler by __GNUC__.
too_new_gcc() {
    askers=
    script "$top/bin/gcc" "exec $(command -v gcc) -U__GNUC__ -D__GNUC__=99 \"\$@\""
    CC=$(command -v gcc) PATH=$top/bin:$PATH
    export CUDAHOSTCXX="$top/bin/gcc"
    refuses "install g++-15 or an older one" cuda root="$wheels_13"
    unset CUDAHOSTCXX
    finds cuda root="$wheels_13"
    holds "$top/probe.answer" "CUDA_NVCCFLAGS=-ccbin "
}
scene "a gcc that the real nvcc refuses" too_new_gcc

finish
