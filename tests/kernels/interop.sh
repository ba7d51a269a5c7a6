#!/bin/sh
# trivet/cuda.h with cuFFT and with graphs, and trivet/opencl.h with CLBlast.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"
here=$abs_top_srcdir/tests/kernels

with_clblast() {
    # shellcheck disable=SC2046 # the flags are separate words
    build clblast -I"$abs_top_srcdir" "$here/interop-opencl.c" \
        $(pkg-config --cflags --libs clblast OpenCL) && ./clblast
}

# builds_with_cuda PROGRAM SOURCE
builds_with_cuda() {
    program=$1
    source=$2
    eval "$answer" && eval "set -- $CUDA_CFLAGS $CUDA_LIBS" &&
        build "$program" -I"$abs_top_srcdir" "$here/$source" "$@" -Wno-pedantic \
            -Wl,-rpath,"$(dirname "$CUDA_RUNTIME_FILE")"
}

if has_device opencl && pkg-config --exists clblast OpenCL; then
    check 'an array goes to CLBlast and back' with_clblast
else
    skip 'an array goes to CLBlast and back' 'there is no OpenCL device, or no CLBlast'
fi

if [ -n "$one_arch" ] && answer=$(trivet-probe cuda --components cufft 2>/dev/null); then
    check 'a program builds with cuFFT' builds_with_cuda cufft interop-cuda.c
fi
if [ -x cufft ] && has_device cuda; then
    check 'an array goes to cuFFT and back' ./cufft
else
    skip 'an array goes to cuFFT and back' 'there is no CUDA device, or no cuFFT'
fi

if [ -n "$one_arch" ] && answer=$(trivet-probe cuda 2>/dev/null); then
    check 'a program builds with CUDA graphs' builds_with_cuda graph interop-graph.c
fi
check_unless "$([ -x graph ] && has_device cuda || echo 'there is no CUDA device')" \
    'calls that are captured in a graph are right at every replay' ./graph
finish
