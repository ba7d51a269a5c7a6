#!/bin/sh
# The SDK for 64-bit Arm, under qemu. Run by .ci/platform aarch64.
# shellcheck disable=SC2154,SC2317 # that sets the variables, and check calls the functions
# shellcheck source=tests/platforms/cross.sh
. "$abs_top_srcdir/tests/platforms/cross.sh"
library=$TRIVET_TEST_PREFIX/lib/libtrivet.so
export TRIVET_THREADS=3

needs_only_libc() {
    $OBJDUMP -p "$library" | awk '$1 == "NEEDED" { print $2 }' >needed
    grep -q '^libc\.so' needed && ! grep -v -e '^libc\.so' -e '^ld-linux' needed
}

# same_bits_on CPU [FLAG]...
same_bits_on() {
    cpu=$1
    shift
    build_digests digests "$@" && gives_same_bits 'cpu: baseline' qemu-aarch64 -cpu "$cpu" ./digests
}

# code_of PATTERN: the instructions of the functions whose names match.
code_of() {
    awk -v name="<$1" '/>:$/ { is_wanted = $2 ~ name } is_wanted' code
}

# uses INSTRUCTION LANES FUNCTION-PATTERN
uses() {
    code_of "$3" | grep -E "[[:space:]]$1[[:space:]]+v[0-9]+\.$2"
}

# tile_stays_in_registers TYPE LANES: from its first multiply-add to its last.
tile_stays_in_registers() {
    code_of "packed_tiles_$1" | awk -v lanes="$2" '
        $2 == "fmla" && $3 ~ lanes { sums++; moves += pending; pending = 0; next }
        sums && ($2 ~ /^(mov|st[rp])$/ || /\[sp/) { pending++ }
        END { print sums " multiply-adds, " moves " moves"; exit sums < 16 || moves > 0 }'
}

$OBJDUMP -d --no-show-raw-insn "$library" >code

check 'Arm: the library needs only the C library' needs_only_libc
check 'Arm with no NVIDIA driver: the bundled runtime says so' \
    says 'no NVIDIA driver' qemu-aarch64 "$TRIVET_TEST_PREFIX/bin/trivet" devices
check 'Arm: trivet selftest passes' \
    qemu-aarch64 "$TRIVET_TEST_PREFIX/bin/trivet" selftest --device=cpu
check 'An Armv8.0 CPU: the results have the bits of x86-64' same_bits_on cortex-a53
check 'Kernels built for a CPU with SVE and complex products: the same bits' \
    same_bits_on max -mcpu=neoverse-v1
check 'NEON: the f32 GEMM tile is fused multiply-adds in registers' tile_stays_in_registers f32 4s
check 'NEON: the f64 GEMM tile is too' tile_stays_in_registers f64 2d
check 'NEON: GEMV' uses fmla 4s dot_rows_f32
check 'NEON: an element-wise kernel' uses fmul 4s axpy_f32
check 'NEON: a sum' uses fadd 4s 'reduce.*_f32'
check 'NEON: a scan of integers' uses ext 16b '(scan_u32|sum_block_32)'
check 'NEON: argmax' uses umax 4s extreme_u32
check 'NEON: an image filter' uses fmul 4s weigh
check 'NEON: a resize' uses tbl 16b pick
finish
