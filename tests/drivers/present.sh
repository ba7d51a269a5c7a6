#!/bin/sh
# The fault workload and the examples, on this machine's own OpenCL GPU, or on the OpenCL device that
# TRIVET_DEVICE names.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
# shellcheck source=tests/drivers/programs.sh
. "$abs_top_srcdir/tests/drivers/programs.sh"

no_gpu=$(trivet devices | grep -q '^\* opencl' || echo 'auto finds no OpenCL GPU')
lacks_doubles=$(trivet devices | grep 'f64 calls run on the CPU')

workload_matches() {
    build_compare && compares ./compare && only_on_cpu ${lacks_doubles:+doubles literal}
}
examples_use_the_gpu() {
    examples_match TRIVET_PREFER_DEVICE=1 && grep 'ran on opencl' on-gpu.log && ! grep 'left to the CPU' on-gpu.log | grep -v 'has no f64'
}
check_unless "$no_gpu" "the workload gives the CPU's output, and the GPU does all that it can" workload_matches
check_unless "${no_gpu:-$(pkg-config --exists libpng || echo 'libpng is not installed')}" \
    "the examples give the CPU's output, and the GPU does all that it can" examples_use_the_gpu
works_at_exit() {
    build late -I"$abs_top_srcdir" "$drivers/late.c" && compares ./late exit && grep 'sorted at exit' said
}
check_unless "$no_gpu" 'calls in an atexit handler work' works_at_exit
finish
