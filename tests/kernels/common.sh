# shellcheck shell=sh disable=SC2154 # make check sets the variables
# Sourced by the tests of users' kernels.
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"

# One architecture is enough, and quick: the oldest, whose PTX any GPU can run.
one_arch=${CUDA_ARCHS%% *}
nvcc_options=--nvcc=no
[ -z "$one_arch" ] || nvcc_options=--cuda-archs=$one_arch
[ -z "$one_arch" ] || export NVCC="$TRIVET_TEST_NVCC"

with_cuda() {
    trivet-kernel "$nvcc_options" "$@"
}

without_cuda() {
    trivet-kernel --nvcc=no "$@"
}

# Writes the code blocks of the tutorial, each to the file that its first line names.
extract_tutorial() {
    awk '/^```/ { file = ""; is_first = $0 != "```"; next }
        is_first { is_first = 0; if ($2 ~ /\.(trv|c|sh)$/) file = $2 }
        file { print >file }' "$abs_top_srcdir/docs/kernel-tutorial.md"
}

# same_everywhere COMMAND...: its output on each device present is the CPU's, but for the name.
same_everywhere() {
    TRIVET_DEVICE=cpu "$@" >on-cpu && grep ' on cpu' on-cpu || return
    for backend in opencl cuda; do
        has_device $backend || continue
        TRIVET_DEVICE=$backend "$@" >on-device && sed "s/ on cpu/ on $backend/" on-cpu | diff - on-device ||
            return
    done
}

# Says which devices same_everywhere could not try.
skip_absent_devices() {
    for backend in opencl cuda; do
        has_device $backend || skip "the same on $backend" 'no such device'
    done
}
