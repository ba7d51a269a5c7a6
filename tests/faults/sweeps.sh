#!/bin/sh
# Fails each allocation, CUDA call and OpenCL call of a workload in turn: see sweep.c.
# Each name with a colon is a row of docs/faults.md.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
here=$abs_top_srcdir/tests/faults
export CUDART="$cudart"

layers=$here/fail-cuda.c
can_fail_malloc=
if [ -n "$static" ]; then
    layers=
elif is_unsanitized && getconf GNU_LIBC_VERSION >/dev/null 2>&1; then
    layers="$layers $here/fail-allocation.c"
    can_fail_malloc=yes
fi
no_malloc='malloc is replaced only with glibc, in a shared build without sanitizers'
trivet-kernel "$here/triple.trv" -o triple.c
# shellcheck disable=SC2086 # the files are separate words
build sweep -Wno-missing-field-initializers -rdynamic -I. -I"$abs_top_srcdir" -I"$abs_top_builddir" \
    "$here/sweep.c" "$here/workload.c" "$abs_top_srcdir"/tests/suite/*/fault_steps.c triple.c $layers -ldl -pthread

if [ -n "$has_pocl" ]; then
    $CC -shared -fPIC "$machines/fake-opencl.c" -Wl,--no-as-needed opencl/libRealCL.so.1 -ldl -o opencl/libFakeCL.so.1
    $CC -O2 -shared -fPIC -I"$abs_top_srcdir" "$here/quick-opencl.c" -Lopencl -Wl,--no-as-needed -l:libFakeCL.so.1 \
        -Wl,-rpath-link,opencl -ldl -o opencl/libQuickCL.so.1
    $CC -shared -fPIC -I"$abs_top_srcdir" "$here/fail-opencl.c" -Lopencl -Wl,--no-as-needed -l:libQuickCL.so.1 \
        -Wl,-rpath-link,opencl -ldl -o opencl/libOpenCL.so.1
fi

# sweep CONDITION REASON NAME VARIABLE=VALUE... ./sweep ARGUMENT...
sweep() {
    if [ -z "$1" ]; then
        skip "$3" "$2"
        return
    fi
    name=$3
    shift 3
    if faults=$(env "$@" 2>said); then
        check "$name" test "$faults" -gt 0
        echo "# $faults faults"
    else
        check "$name" sh -c 'cat said; false'
    fi
}

rescued='the CPU finishes calls on host arrays'
refused='that call alone gives an error'
sweep "$can_fail_malloc" "$no_malloc" "An allocation or a new thread fails, on the CPU: $refused, or fewer threads work" \
    ./sweep allocation memory cpu
sweep "${cudart:+$can_fail_malloc}" "$no_cudart; $no_malloc" "An allocation fails, with CUDA under \`auto\`: the CPU finishes the call, or $refused" \
    "$fake_cuda" "$no_opencl" SWEEP_BLIND=1 ./sweep allocation memory auto

on_fake_cuda() {
    sweep "$cudart" "$no_cudart" "$1" "$fake_cuda" "$no_opencl" SWEEP_BLIND=1 ./sweep cuda "$2" "$3"
}
on_fake_cuda "A CUDA call fails, under \`auto\`: $rescued" error auto
on_fake_cuda "A CUDA call fails, when named: $refused" error cuda
on_fake_cuda "A CUDA call is out of memory, under \`auto\`: $rescued" memory auto
on_fake_cuda "A CUDA call is out of memory, when named: the call streams, or gives an error" memory cuda
on_fake_cuda "A CUDA device is lost, under \`auto\`: $rescued, and it is not tried again" loss auto
on_fake_cuda "A CUDA device is lost, when named: every call says so" loss cuda

on_pocl() {
    name=$1
    shift
    sweep "$has_pocl" "$no_pocl" "$name" "$fake_opencl" FAKE=gpu "$@"
}
on_pocl "An OpenCL call fails, under \`auto\`: $rescued" SWEEP_IN_ONE_PROCESS=1 ./sweep opencl error auto
on_pocl "An OpenCL call is out of memory, when named: the call streams, or gives an error" \
    SWEEP_IN_ONE_PROCESS=1 ./sweep opencl memory opencl
on_pocl "An OpenCL device is lost in a call that works in place, under \`auto\`: $rescued, and it is not tried again" \
    ./sweep opencl loss auto staging
sweep "${cudart:+$has_pocl}" "$no_cudart; $no_pocl" "A card is lost through CUDA: \`auto\` does not try it through OpenCL" \
    "$fake_both" FAKE='gpu nvidia' SWEEP_BLIND=1 ./sweep cuda loss auto sum

# Last, so that PoCL has built the kernels without the slower malloc.
sweep "${has_pocl:+$can_fail_malloc}" "$no_pocl; $no_malloc" "An allocation fails, with OpenCL named: $refused" \
    "$fake_opencl" FAKE=gpu SWEEP_IN_ONE_PROCESS=1 ./sweep allocation memory opencl

unset CUDA_VISIBLE_DEVICES
has_gpu=$(has_device cuda && echo yes)
for fault in error memory; do
    sweep "${cudart:+$has_gpu}" 'there is no CUDA GPU' "each call to a real CUDA GPU fails in turn ($fault)" \
        SWEEP_IN_ONE_PROCESS=1 ./sweep cuda "$fault" auto
done
survives_a_stray_write() {
    trivet-kernel "$here/stray.trv" -o stray.c && build lose -I. -I"$abs_top_srcdir" "$here/lose.c" stray.c && ./lose
}
check_if "$has_gpu" 'there is no CUDA GPU' 'a real GPU is lost to a stray write, and the CPU goes on' survives_a_stray_write
finish
