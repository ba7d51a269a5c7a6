#!/bin/sh
# Where auto sends calls and ranks, and what it tells.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
build guest -I"$abs_top_srcdir" "$machines/guest.c"
build routing -rdynamic -I"$abs_top_srcdir" "$machines/routing.c"

check_if "$cudart" "$no_cudart" 'calls go where they finish sooner' env "$fake_cuda" ./routing
over_the_limit() {
    says 'trivet_argmax failed on opencl:0, and is left to the CPU.*limit is 1048576' "$fake_opencl" FAKE=gpu \
        TRIVET_PREFER_DEVICE=' Yes ' TRIVET_MEMORY_LIMIT=' 1 MiB ' TRIVET_LOG=' CALLS ' ./guest 10485760 &&
        grep 'trivet_reduce ran on opencl:0, in pieces' said && grep 'huge argmax right on cpu' said
}
with_pocl 'over a memory limit, a sum streams and another call is left to the CPU' over_the_limit
with_pocl 'a queued bad index outlasts a call on host arrays' \
    says 'index right on opencl' "$fake_opencl" FAKE=gpu TRIVET_PREFER_DEVICE=1 ./guest index
takes_24_arrays() {
    trivet-kernel --nvcc=no "$machines/widest.trv" -o widest.c &&
        build widest -I. -I"$abs_top_srcdir" "$machines/widest-call.c" widest.c && env "$fake_opencl" FAKE=gpu ./widest
}
with_pocl 'a kernel that changes 24 host arrays runs on the GPU' takes_24_arrays
check 'the log names the device' says '^trivet: cpu is chosen for TRIVET_DEVICE "cpu"' TRIVET_LOG=on TRIVET_DEVICE=cpu ./guest
check 'without a log, nothing is printed' test "$(TRIVET_LOG=0 TRIVET_DEVICE=cpu ./guest 2>&1)" = 'parent right on cpu'

check_if "$cudart" "$no_cudart" 'selftest catches a GPU that computes nothing' \
    fails_saying 'results are wrong' env "$fake_cuda" trivet selftest --device=cuda

with_pocl 'selftest fails a driver that can build nothing' \
    fails_saying 'could not build' env POCL_EXTRA_BUILD_FLAGS=-D__kernel=@ trivet selftest --device=opencl --only=sum

# gets DEVICE VARIABLE=VALUE...: among three cards.
gets() {
    device=$1
    shift
    says "^\\* $device" "$fake_cuda" "$no_opencl" FAKE_GPUS=3 "$@" trivet devices &&
        says "$device is chosen" "$fake_cuda" FAKE_GPUS=3 TRIVET_LOG=1 TRIVET_PREFER_DEVICE=1 "$@" ./guest
}
spreads() {
    gets cuda:0 && gets cuda:1 SLURM_LOCALID=1 && gets cuda:2 MPI_LOCALRANKID=5 &&
        gets cuda:1 OMPI_COMM_WORLD_LOCAL_RANK=4 SLURM_LOCALID=0 && gets cuda:0 SLURM_LOCALID=first &&
        gets cuda:0 SLURM_LOCALID=1 TRIVET_DEVICE=cuda:0
}
check_if "$cudart" "$no_cudart" 'local ranks spread over the GPUs' spreads

mpi() {
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun --oversubscribe --mca btl self,vader "$@"
}
ranks_agree() {
    build_with 'mpicc -O2' mpi-histogram "$abs_top_srcdir/examples/mpi-histogram/mpi-histogram.c" &&
        mpi -n 1 ./mpi-histogram >alone && mpi -n 3 ./mpi-histogram >shared && cmp alone shared &&
        awk '$1 == "+0.0" { share = $2 / 20000003 } END { exit !(share > 0.191 && share < 0.192) }' shared
}
ranks_spread() {
    mpi -n 3 env "$fake_cuda" FAKE_GPUS=2 ./mpi-histogram 2>said
    cat said
    [ "$(grep '^rank' said | sort | tr -d '\n')" = 'rank 0 is on cuda:0rank 1 is on cuda:1rank 2 is on cuda:0' ]
}
has_mpi=$(is_unsanitized && command -v mpicc >/dev/null && mpirun --version | grep 'Open MPI')
no_mpi='this needs Open MPI, and a build without sanitizers'
check_if "$has_mpi" "$no_mpi" 'examples/mpi-histogram gives the same counts on one rank and on three' ranks_agree
check_if "${cudart:+$has_mpi}" "$no_mpi; $no_cudart" "mpirun's ranks spread over two GPUs" ranks_spread
finish
