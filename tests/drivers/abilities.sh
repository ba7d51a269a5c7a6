#!/bin/sh
# GPUs with limits, and how they are ranked. Each name with a colon is a row of docs/faults.md.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck disable=SC2016 # backticks in names are Markdown
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
# shellcheck source=tests/drivers/programs.sh
. "$abs_top_srcdir/tests/drivers/programs.sh"
[ -z "$has_pocl" ] || build_compare

# on 'WORD...' [VARIABLE=VALUE]... COMMAND...
on() {
    words=$1
    shift
    compares "$fake_opencl" FAKE="gpu $words" "$@"
}

lacks_doubles() {
    on singles ./compare doubles literal slash && only_on_cpu doubles literal &&
        on singles TRIVET_CHECK=1 ./compare literal && on singles trivet devices && grep 'f64 calls run on the CPU' said
}
with_pocl 'A GPU with no doubles: the CPU does f64 calls on device arrays, and kernels with a double literal' lacks_doubles
warns_of_literal() {
    cat warnings && grep 'tenth.trv:4.*warning.*0\.1' warnings && ! grep -e thirds.trv -e triple.trv warnings
}
with_pocl 'trivet-kernel warns of a double literal in a kernel of floats' warns_of_literal

divides_loosely() {
    on loose ROUGHEN=1 trivet selftest --device=opencl --only='elementwise/binary f32' &&
        on loose ROUGHEN=1 trivet selftest --device=opencl --only='random/random f32' &&
        on loose TRIVET_PREFER_DEVICE=0 TRIVET_REQUIRE_EXACT=1 ./compare divide slash &&
        grep '^divide on device arrays: GPU' said && ran_on CPU slash &&
        on loose ./compare slash && ran_on GPU slash && on loose trivet devices && grep 'divide floats' said
}
with_pocl "A GPU that does not round division correctly: built-ins run there, with the CPU's bits" divides_loosely

flushes_denormals() {
    on inexact TRIVET_REQUIRE_EXACT=1 ./compare axpy sum gather select sort && only_on_cpu axpy sum &&
        on inexact TRIVET_PREFER_DEVICE=0 ./compare axpy && grep '^axpy on host arrays: CPU' said &&
        grep '^axpy on device arrays: GPU' said && on inexact trivet devices && grep 'calls that compute in f32' said
}
with_pocl 'A GPU that flushes denormals: `require_exact` sends f32 arithmetic to the CPU, and sorts and selection stay' flushes_denormals

shares_memory() {
    on integrated ./compare convert staging queue && grep -x 'convert on host arrays: GPU, 0 bytes copied' said &&
        on '' ./compare convert && grep 'convert on host arrays: GPU, [1-9]' said
}
with_pocl "an integrated GPU works in the application's arrays" shares_memory

is_small() {
    on cramped POCL_MAX_WORK_GROUP_SIZE=128 ./compare axpy gemm sum sort kernel && ran_on GPU axpy kernel
}
with_pocl 'A GPU with groups of 128 items and 16 KiB of local memory: each call runs there, or on the CPU' is_small

# ranks 'WORD...' DEVICE REASON: of two GPUs, where the words apply to the first.
ranks() {
    on "$1" POCL_DEVICES='pthread pthread' trivet devices && grep "^\\* $2" said && grep "$3" said
}
with_pocl 'of two equal GPUs, the first is chosen' ranks '' opencl:0 'opencl:0 comes'
with_pocl 'An integrated GPU is listed before a discrete one: the discrete one is chosen' ranks integrated opencl:1 'opencl:1 comes'
with_pocl 'A simulator is listed first: it is passed over' ranks simulator opencl:1 'it is a simulator'
with_pocl 'One card is seen through two OpenCL drivers: the more exact one is chosen' ranks 'twins loose' opencl:1 'same card'
finish
