#!/bin/sh
# Trivet as a guest in awkward programs and sandboxes. Each name is a row of docs/faults.md.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck disable=SC2016 # backticks in names are Markdown, and inner shells expand the rest
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
build guest -I"$abs_top_srcdir" "$machines/guest.c"
build threads -I"$abs_top_srcdir" "$machines/threads.c" -pthread
build callers -I"$abs_top_srcdir" "$machines/callers.c" -pthread
export TRIVET_PREFER_DEVICE=1

check 'Eight threads with contexts of their own: all get right answers' env "$no_opencl" ./threads

forks_on_cpu() {
    says 'parent again right' TRIVET_DEVICE=cpu TRIVET_THREADS=3 ./guest fork && grep 'child right on cpu' said
}
forks_on_gpu() {
    says 'child refused.*forked' "$fake_opencl" FAKE=gpu ./guest fork &&
        grep "child's own right on cpu" said && grep 'parent again right on opencl' said
}
check 'Work on the CPU, fork, then work: parent and child both go on' forks_on_cpu
with_pocl 'Work on a GPU, then fork: the inherited context gives an error, and `auto` opens the CPU' forks_on_gpu

as_plug_in() {
    $CC -I"$TRIVET_TEST_PREFIX/include" "$machines/plug-in.c" -ldl -o plug-in &&
        TRIVET_THREADS=3 ./plug-in "$TRIVET_TEST_LIBDIR/libtrivet.so.0"
}
is_plain=$([ -z "$static" ] && is_unsanitized && echo yes)
not_plain='this needs a shared build without sanitizers'
check_if "$is_plain" "$not_plain" 'A plug-in host loads and unloads the library: no thread, file or handler is left' as_plug_in

# in_sandbox SHELL-COMMANDS: with no memory of earlier starts.
in_sandbox() {
    rm -rf cache && says 'parent right on cpu' TRIVET_THREADS=8 sh -c "$1 && exec ./guest"
}
check_if "$is_plain" "$not_plain" 'One spare file descriptor: it works' in_sandbox 'exec 3>&- && ulimit -n 4'
check_if "$is_plain" "$not_plain" 'Too little address space for threads or drivers: it works' in_sandbox 'ulimit -v 50000'
hears_the_helper() {
    says 'right on opencl' "$fake_opencl" FAKE=gpu env --ignore-signal=CHLD ./guest &&
        says 'right on cpu' "$fake_opencl" FAKE=abort env --ignore-signal=CHLD ./guest &&
        says 'right on opencl' "$fake_opencl" FAKE=gpu sh -c 'exec ./guest <&- 2>&-'
}
with_pocl 'An application that ignores SIGCHLD, or has no standard input or error: the helper works' hears_the_helper
forgets_the_sandbox() {
    rm -rf cache && env "$fake_opencl" FAKE=gpu sh -c 'ulimit -v 50000 && exec ./guest' &&
        says 'right on opencl' "$fake_opencl" FAKE=gpu ./guest
}
check_if "${is_plain:+$has_pocl}" "$not_plain; $no_pocl" 'A sandbox kept the GPU from one start: the next start finds it' forgets_the_sandbox
without_helper() {
    cp -R "$TRIVET_TEST_LIBDIR" unable && chmod a-x unable/trivet-0/opencl-scout &&
        says 'right on opencl' "$(libraries_in "$work/unable:$work/opencl")" FAKE=gpu ./guest
}
with_pocl 'The OpenCL helper cannot be run: the drivers are listed in the application' without_helper

through_a_link() {
    mkdir links && ln -s "$TRIVET_TEST_LIBDIR"/libtrivet.so* links &&
        says 'right on cpu' "$(libraries_in "$work/links:$work/opencl")" FAKE=abort ./guest
}
with_pocl 'The library is reached through a link in another folder: its helper and module are found' through_a_link

outlasts_cancelling() {
    env TRIVET_DEVICE=cpu ./callers cancelled && rm -rf cache && env "$fake_opencl" FAKE=gpu ./callers cancelled
}
with_pocl 'A thread is cancelled during a call: the call finishes, and the thread ends afterwards' outlasts_cancelling

spreads_workers() {
    cpus=$(nproc)
    says "worker has $cpus CPUs" ./callers pinned && ! grep -v "has $cpus CPUs" said &&
        says 'worker has 1 CPUs' TRIVET_THREADS=2 taskset -c 0 ./callers pinned
}
has_two_cpus=$([ "$(nproc)" -gt 1 ] && echo yes)
check_if "$has_two_cpus" 'there is one CPU' "A thread that is pinned to one CPU makes the first call: the workers have the process's CPUs" spreads_workers
spreads_beside_openmp() {
    says "worker has $(nproc) CPUs" OMP_PROC_BIND=true ./bound first
}
has_openmp=$(build bound -I"$abs_top_srcdir" "$machines/callers.c" -Wl,--no-as-needed -fopenmp >/dev/null 2>&1 && echo yes)
check_if "${has_two_cpus:+$has_openmp}" 'there is one CPU, or no OpenMP' \
    "OpenMP binds the first thread: the workers have all of its places" spreads_beside_openmp

threads_under_quota() {
    unshare -m sh -c 'mount -t tmpfs none /sys/fs/cgroup && mkdir /sys/fs/cgroup/cpu && cd /sys/fs/cgroup &&
        echo "$1 100000" >cpu.max && echo "$1" >cpu/cpu.cfs_quota_us && echo 100000 >cpu/cpu.cfs_period_us &&
        trivet devices --device=cpu' sh "$1" | grep -A1 '^\* cpu' | grep "; $2 units"
}
follows_the_lesser() {
    threads_under_quota 50000 1 && threads_under_quota 999900000 "$(nproc)" &&
        says '; 1 units' taskset -c 0 trivet devices --device=cpu
}
can_limit=$([ "$(nproc)" -gt 1 ] && unshare -m mount -t tmpfs none /sys/fs/cgroup 2>/dev/null && echo yes)
check_if "$can_limit" 'there is one CPU, or no right to mount' \
    'A container with a CPU quota, or taskset: the number of threads follows the lesser' follows_the_lesser
finish
