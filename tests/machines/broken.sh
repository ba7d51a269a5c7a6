#!/bin/sh
# Machines with missing, broken or limited drivers, imitated with fake libraries.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
here=$abs_top_srcdir/tests/machines
modules=$TRIVET_TEST_LIBDIR/trivet-0
mkdir cuda opencl no-vendors
build guest -I"$abs_top_srcdir" "$here/guest.c"

# says TEXT VARIABLE=VALUE... COMMAND...
says() {
    text=$1
    shift
    env "$@" >said
    cat said
    grep -q "$text" said
}

# survives REASON VARIABLE=VALUE...: the application gets its answer, and trivet devices the cause.
survives() {
    reason=$1
    shift
    says 'parent right on cpu' "$@" ./guest && says "$reason" "$@" trivet devices
}

fake_cuda="LD_LIBRARY_PATH=$work/cuda${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
fake_opencl="LD_LIBRARY_PATH=$work/opencl${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
no_opencl=OCL_ICD_VENDORS=$work/no-vendors

if [ -n "$CUDA_RUNTIME_FILE" ]; then
    $CC -shared -fPIC "$here/fake-cuda.c" -o cuda/libcuda.so.1
    check 'too old an NVIDIA driver' survives 'supports CUDA 11.2, but' \
        "$fake_cuda" "$no_opencl" FAKE_VERSION=11020
    check "the toolkit's stub as the driver" survives 'stub of libcuda.so.1' \
        "$fake_cuda" "$no_opencl" FAKE_VERSION=99000 FAKE_INIT=34
    check 'a driver that differs from its kernel module' survives 'kernel module' \
        "$fake_cuda" "$no_opencl" FAKE_VERSION=99000 FAKE_INIT=803
    check 'CUDA_VISIBLE_DEVICES=-1' survives 'CUDA_VISIBLE_DEVICES="-1"' \
        "$fake_cuda" "$no_opencl" FAKE_VERSION=99000 FAKE_INIT=100 CUDA_VISIBLE_DEVICES=-1
else
    skip 'broken NVIDIA drivers' 'this build has no CUDA'
fi

check 'work, fork, then work, on the CPU' says 'parent again right' TRIVET_DEVICE=cpu TRIVET_THREADS=3 ./guest fork
check 'the child of that fork works too' grep 'child right on cpu' said
check 'HOME is a plain file' says 'parent right' HOME="$work/guest" ./guest

threads_under_quota() {
    # shellcheck disable=SC2016 # the inner shell expands it
    unshare -m sh -c 'mount -t tmpfs none /sys/fs/cgroup && mkdir /sys/fs/cgroup/cpu && cd /sys/fs/cgroup &&
        echo "$1 100000" >cpu.max && echo "$1" >cpu/cpu.cfs_quota_us && echo 100000 >cpu/cpu.cfs_period_us &&
        trivet devices --device=cpu' sh "$1" | grep -A1 '^\* cpu' | grep "; $2 units"
}
if [ "$(nproc)" -gt 1 ] && unshare -m mount -t tmpfs none /sys/fs/cgroup 2>/dev/null; then
    check 'a quota of half a CPU gives one thread' threads_under_quota 50000 1
    check 'a quota above the affinity changes nothing' threads_under_quota 999900000 "$(nproc)"
    check 'taskset to one CPU gives one thread' says '; 1 units' taskset -c 0 trivet devices --device=cpu
else
    skip 'CPU quotas' 'there is one CPU, or no right to mount'
fi

if [ ! -x "$modules/opencl-scout" ] || ! TRIVET_DEVICE=opencl:0 trivet devices | grep -A1 '^\*' | grep -q Portable; then
    skip 'broken OpenCL drivers' 'they are imitated with PoCL as opencl:0, in a shared build'
    finish
    exit
fi

# Under another name, so that the fake can link to it.
sed 's/libOpenCL\.so\.1/libRealCL.so.1/g' "$($CC -print-file-name=libOpenCL.so.1)" >opencl/libRealCL.so.1
$CC -shared -fPIC "$here/fake-opencl.c" -Wl,--no-as-needed opencl/libRealCL.so.1 -ldl -o opencl/libOpenCL.so.1
export CUDA_VISIBLE_DEVICES=99

check 'PoCL never enters the process under auto' says 'right on cpu' ./guest clean
check 'a loader with no platform' survives 'finds no driver' "$no_opencl"
check 'a driver that aborts' survives 'crashed with signal 6' "$fake_opencl" FAKE=abort
check 'a driver that exits' survives 'ended its process' "$fake_opencl" FAKE=exit
check 'a driver that hangs' says 'did not answer within 5 seconds' "$fake_opencl" FAKE=hang trivet devices
check 'a driver that prints' survives 'is no GPU' "$fake_opencl" FAKE=chatter
check 'an empty platform beside a GPU' says 'right on opencl' "$fake_opencl" FAKE='empty gpu' ./guest
check 'a card that CUDA_VISIBLE_DEVICES hides' survives 'hides this card' \
    "$fake_opencl" FAKE='gpu nvidia' CUDA_VISIBLE_DEVICES=
check 'no doubles, under auto' says 'parent right' "$fake_opencl" FAKE='gpu singles' ./guest
check 'no doubles, when named' says 'refused.*no f64' "$fake_opencl" FAKE=singles TRIVET_DEVICE=opencl ./guest
check 'small groups, under auto' says 'parent right' "$fake_opencl" FAKE=gpu POCL_MAX_WORK_GROUP_SIZE=64 ./guest
check 'small groups, when named' says 'refused.*limit is 64' POCL_MAX_WORK_GROUP_SIZE=64 TRIVET_DEVICE=opencl ./guest
check 'an inherited GPU context' says 'child refused.*forked' "$fake_opencl" FAKE=gpu ./guest fork
check 'the child of that fork gets the CPU' grep "child's own right on cpu" said
check 'its parent goes on' grep 'parent again right on opencl' said
finish
