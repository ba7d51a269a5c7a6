#!/bin/sh
# Random kernels: each is reported by the checking mode, or gives one answer everywhere.
# TRIVET_TEST_SEED draws others.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"
here=$abs_top_srcdir/tests/kernels
count=24
names=$(awk "BEGIN { for (k = 0; k < $count; k++) printf \"%sk%d\", k ? \",\" : \"\", k }")

# build_drawn COMPILER PROGRAM
build_drawn() {
    build_with "$1 -std=c11 -O2 -w" "$2" "-DDRAWN=$names" "$here/drawn-main.c" drawn.c
}

some_pass_and_some_are_reported() {
    build draw "$here/draw.c" && ./draw "${TRIVET_TEST_SEED:-14}" $count >drawn.trv &&
        with_cuda drawn.trv -o drawn.c && build_drawn "$CC" drawn &&
        TRIVET_DEVICE=cpu ./drawn >verdicts && cat verdicts &&
        [ "$(grep -c ^passed verdicts)" -ge $((count / 3)) ] && grep -q ^reported verdicts
}

same_on_each_instruction_set() {
    for isa in baseline avx2; do
        TRIVET_DEVICE=cpu TRIVET_CPU_ISA=$isa ./drawn | diff verdicts - || return
    done
}

same_from_clang() {
    build_drawn clang by-clang && TRIVET_DEVICE=cpu ./by-clang | diff verdicts -
}

# frames_are_not_shared COMPILER
frames_are_not_shared() {
    without_cuda "$here/frames.trv" -o frames.c || return
    for level in -O0 -O2; do
        build_with "$1 $level -w" frames -DDRAWN=k0,k1,k2,k3,k4,k5,k6 "$here/drawn-main.c" frames.c &&
            TRIVET_DEVICE=cpu ./frames >frames$level || return
    done
    [ "$(grep -c ^passed frames-O0)" = 7 ] && diff frames-O0 frames-O2
}

check 'items do not share variables' frames_are_not_shared "$CC"
check 'some pass, and some are reported' some_pass_and_some_are_reported
check 'the same on each instruction set' same_on_each_instruction_set
check 'the same on each device' same_everywhere ./drawn
if command -v clang >/dev/null && is_unsanitized; then
    check 'the same from clang' same_from_clang
    check 'nor do they share them under clang' frames_are_not_shared clang
else
    skip 'the same from clang' 'clang is not installed, or cannot link this library'
fi
skip_absent_devices
finish
