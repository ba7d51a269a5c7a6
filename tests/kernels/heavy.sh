#!/bin/sh
# Items that take much memory, or much time.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
here=$abs_top_srcdir/tests/kernels

# build_heavy WORDS: of each large item.
build_heavy() {
    trivet-kernel --nvcc=no -DWORDS="$1" "$here/heavy.trv" -o heavy.c && build heavy "$here/heavy-main.c" heavy.c
}

needs_little_of_the_callers_stack() {
    # shellcheck disable=SC3045 # every shell has it
    build_heavy "$1" && ulimit -s 512 && TRIVET_DEVICE=cpu ./heavy large
}

pocl_leaves_it_to_the_cpu() {
    fails_saying 'each item holds' env TRIVET_DEVICE=opencl ./heavy large &&
        says 'opencl: right' "$fake_opencl" FAKE=gpu TRIVET_PREFER_DEVICE=1 ./heavy large
}

check 'an item of 10 MB runs on the CPU' needs_little_of_the_callers_stack 2500000
check 'an item of 64 KiB runs on the CPU' needs_little_of_the_callers_stack 16384
check 'and passes the checking mode' env TRIVET_DEVICE=cpu TRIVET_CHECK=1 ./heavy large
with_pocl 'PoCL cannot hold it, so under auto the CPU runs it' pocl_leaves_it_to_the_cpu
check '32 slow items use 8 threads' env TRIVET_DEVICE=cpu ./heavy few
finish
