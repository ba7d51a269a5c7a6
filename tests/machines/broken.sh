#!/bin/sh
# Machines with missing, broken or limited drivers. Each name is a row of docs/faults.md.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck disable=SC2016 # backticks in names are Markdown
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
build guest -I"$abs_top_srcdir" "$machines/guest.c"
export TRIVET_PREFER_DEVICE=1

# survives PLACE REASON VARIABLE=VALUE...: the application gets its answer there, and both its log
# and trivet devices give the cause.
survives() {
    place=$1
    reason=$2
    shift 2
    rm -rf cache
    says "parent right on $place" "$@" TRIVET_LOG=1 ./guest && grep -e "$reason" said &&
        says "$reason" "$@" trivet devices
}

with_driver() {
    check_if "$CUDA_RUNTIME_FILE" 'this build has no CUDA' "$@"
}
with_cudart() {
    check_if "$cudart" "$no_cudart" "$@"
}
with_both() {
    check_if "${cudart:+$has_pocl}" "$no_cudart; $no_pocl" "$@"
}

moves_on='`auto` moves on'
with_driver "No NVIDIA driver: $moves_on, and says to install one" \
    survives cpu 'no NVIDIA driver' "$broken_cuda" "$no_opencl" FAKE_VERSION=0
with_driver "Too old an NVIDIA driver: $moves_on, and gives both versions" \
    survives cpu 'supports CUDA 11.2, but' "$broken_cuda" "$no_opencl" FAKE_VERSION=11020
check_if "$(echo "$cudart" | grep -v '\.12$')" 'this needs a module that links CUDA 13 or later' \
    'a driver for CUDA 12 is told which build would serve' \
    survives cpu 'use a build of Trivet for CUDA 12' "$broken_cuda" "$no_opencl" FAKE_VERSION=12040
with_driver "The toolkit's stub as the driver: $moves_on, and names the file" \
    survives cpu 'stub of libcuda.so.1' "$broken_cuda" "$no_opencl" FAKE_VERSION=99000 FAKE_INIT=34
with_driver "A driver that differs from its kernel module: $moves_on, and says to restart" \
    survives cpu 'kernel module' "$broken_cuda" "$no_opencl" FAKE_VERSION=99000 FAKE_INIT=803
with_driver "CUDA_VISIBLE_DEVICES is -1: $moves_on" survives cpu 'CUDA_VISIBLE_DEVICES="-1"' \
    "$broken_cuda" "$no_opencl" FAKE_VERSION=99000 FAKE_INIT=100 CUDA_VISIBLE_DEVICES=-1
with_pocl 'CUDA_VISIBLE_DEVICES is empty: the card is not reached through OpenCL either' \
    survives cpu 'hides this card' "$fake_opencl" FAKE='gpu nvidia' CUDA_VISIBLE_DEVICES=
with_both 'No CUDA code for this GPU (error 209): the card is used through OpenCL' \
    survives opencl 'no code for this GPU' "$fake_both" FAKE='gpu nvidia' FAKE_LOAD=209
with_both 'PTX too new for the driver (error 222): the card is used through OpenCL' \
    survives opencl 'PTX.*too new' "$fake_both" FAKE='gpu nvidia' FAKE_LOAD=222

is_one_card() {
    says 'same card as cuda:0' "$fake_both" FAKE='gpu nvidia' trivet devices && grep '^\* cuda:0' said &&
        says 'right on opencl' "$fake_both" FAKE='gpu nvidia' TRIVET_DEVICE=opencl:0 ./guest
}
with_both 'One card seen through CUDA and OpenCL: CUDA comes first, and both can be named' is_one_card
with_both 'Two cards of one name: they are two devices, told apart by UUID' \
    says 'same card as cuda:0, and cuda:1 comes' "$fake_both" FAKE='gpu nvidia' FAKE_GPUS=2 trivet devices --device=cuda:1,opencl

opens_no_bare_name() {
    mkdir no-loader && : >no-loader/libOpenCL.so.1 && cp opencl/libOpenCL.so.1 no-loader/libOpenCL.so &&
        cp opencl/libRealCL.so.1 no-loader &&
        survives cpu 'no OpenCL loader' "$(libraries_in "$work/no-loader")" FAKE=gpu
}
with_pocl "No OpenCL loader, or only a libOpenCL.so: $moves_on" opens_no_bare_name
with_pocl "An OpenCL loader with no platform: $moves_on" survives cpu 'finds no driver' "$no_opencl"
with_pocl 'An empty OpenCL platform beside a GPU: the GPU is used' \
    says 'right on opencl' "$fake_opencl" FAKE='empty gpu' ./guest
with_pocl "An OpenCL driver that aborts while it loads: $moves_on, and gives the signal" \
    survives cpu 'crashed with signal 6' "$fake_opencl" FAKE=abort
with_pocl "An OpenCL driver that exits while it loads: $moves_on" \
    survives cpu 'ended its process' "$fake_opencl" FAKE=exit
with_pocl "An OpenCL driver that hangs while it loads: $moves_on after 5 seconds" \
    survives cpu 'did not answer within 5 seconds' "$fake_opencl" FAKE=hang
prints_nothing_more() {
    test "$(env "$fake_opencl" FAKE=chatter ./guest 2>&1)" = 'parent right on cpu'
}
with_pocl "An OpenCL driver that prints: nothing reaches the application's output" prints_nothing_more
keeps_pocl_out() {
    rm -rf cache && says 'right on cpu' ./guest clean
}
with_pocl 'Only PoCL is installed: the native CPU code runs, and PoCL never enters the process' keeps_pocl_out

# falls_back REASON VARIABLE=VALUE...: to the CPU under auto, and refuses when named.
falls_back() {
    reason=$1
    shift
    says 'parent right on cpu' "$fake_opencl" "$@" ./guest &&
        says "refused.*$reason" "$fake_opencl" "$@" TRIVET_DEVICE=opencl ./guest
}
with_pocl 'A GPU with no doubles: the CPU does such calls, or a named device refuses them' \
    falls_back 'no f64' FAKE='gpu singles'
with_pocl 'POCL_MAX_WORK_GROUP_SIZE is 64: the CPU does the call, or a named device gives the limit' \
    falls_back 'limit is 64' FAKE=gpu POCL_MAX_WORK_GROUP_SIZE=64
small_memory() {
    says 'huge right on opencl' POCL_MEMORY_LIMIT=1 TRIVET_DEVICE=opencl ./guest 1500000000 &&
        grep 'huge argmax refused.*cannot allocate 15.*has 1073741824 bytes' said
}
with_pocl 'POCL_MEMORY_LIMIT is 1: a larger sum streams, and a call that cannot gives the sizes' small_memory

memo=cache/trivet/no-opencl-gpu
# remembers VARIABLE=VALUE...: on the second of two starts.
remembers() {
    env "$@" ./guest && says 'remembered from' "$@" TRIVET_LOG=1 ./guest && grep 'right on cpu' said
}
looks_again() {
    says 'parent right' "$@" TRIVET_LOG=1 ./guest && ! grep remembered said
}
sees_changes() {
    mkdir vendors && remembers "$fake_opencl" FAKE= && says 'right on opencl' "$fake_opencl" FAKE=gpu ./guest &&
        remembers "$fake_opencl" && touch opencl/libRealCL.so.1 && looks_again "$fake_opencl" &&
        remembers "$fake_opencl" FAKE=gpu OCL_ICD_VENDORS="$work/vendors" &&
        cp /etc/OpenCL/vendors/pocl* vendors &&
        says 'right on opencl' "$fake_opencl" FAKE=gpu OCL_ICD_VENDORS="$work/vendors" ./guest
}
survives_damage() {
    remembers && truncate -s 1100 "$memo" && looks_again && remembers &&
        printf X | dd of="$memo" bs=1 seek=20 conv=notrunc && looks_again &&
        head -c 30000 guest >"$memo" && looks_again && rm "$memo" && mkfifo "$memo" && looks_again && rm "$memo"
}
with_pocl 'A new driver or variable since the last start: the cache is not believed' sees_changes
with_pocl 'A damaged cache: it is not believed' survives_damage
check 'HOME is a plain file: it works' says 'parent right' XDG_CACHE_HOME= HOME="$work/guest" ./guest

check 'More than 2^32 elements: the answers are right' \
    says 'huge argmax right' TRIVET_DEVICE=cpu ./guest 4294979641
on_each_back_end() {
    says "$2 right on cpu" TRIVET_DEVICE=cpu "$1" "$2" &&
        { [ -z "$has_pocl" ] || says "$2 right on opencl" TRIVET_DEVICE=opencl "$1" "$2"; }
}
check 'NaN of both signs, infinities and both zeros: one order on each back end' on_each_back_end ./guest awkward
flushing() {
    $CC -c -I"$abs_top_srcdir" -I"$TRIVET_TEST_PREFIX/include" "$machines/guest.c" &&
        build fast-guest guest.o -ffast-math && on_each_back_end ./fast-guest denormal
}
check 'An application linked with -ffast-math: the same bits, and its mode is kept' flushing
finish
