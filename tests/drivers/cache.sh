#!/bin/sh
# The cache of OpenCL programs. Each name with a colon is a row of docs/faults.md.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck disable=SC2016 # inner shells expand it
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
build guest -I"$abs_top_srcdir" "$machines/guest.c"
export TRIVET_PREFER_DEVICE=1

# compiles COUNT [VARIABLE=VALUE]... [WRAPPER]...: a sum does, and only ever in the helper.
compiles() {
    count=$1
    shift
    : >builds
    says 'right on opencl' "$fake_opencl" FAKE=gpu BUILD_LOG=builds "$@" ./guest &&
        [ "$(wc -l <builds)" = "$count" ] && ! grep -vx opencl-scout builds
}

compiles_once() {
    compiles 1 && compiles 0
}
with_pocl 'a first call builds only what it needs, and a second process nothing' compiles_once

# is_rebuilt_after COMMAND...: which is given the entry.
is_rebuilt_after() {
    "$@" cache/trivet/program-* && compiles_once
}
change_a_byte() {
    printf '\377\0' | dd of="$1" bs=1 seek=$(($(wc -c <"$1") - 100)) conv=notrunc
}
make_a_pipe() {
    rm "$1" && mkfifo "$1"
}
survives_damage() {
    env "$fake_opencl" FAKE='gpu loose' XDG_CACHE_HOME="$work/other" ./guest &&
        is_rebuilt_after truncate -s 0 && is_rebuilt_after truncate -s -1 && is_rebuilt_after change_a_byte &&
        is_rebuilt_after cp guest && is_rebuilt_after make_a_pipe && is_rebuilt_after cp other/trivet/program-*
}
with_pocl "A cached program is cut short, changed or replaced by another's: it is built again" survives_damage

believes_only_its_own() {
    is_rebuilt_after chmod a+w && { [ "$(id -u)" != 0 ] || is_rebuilt_after chown 65534; } &&
        chmod a+w cache/trivet && compiles 1 && chmod go-w cache/trivet && compiles 0
}
with_pocl 'Another user could have written a cached program: it is not believed' believes_only_its_own
with_pocl 'The device has other abilities than before: its programs are built again' compiles 1 FAKE='gpu cramped'

on_a_full_disk() {
    rm -rf cache && mkdir cache && compiles 1 unshare -m sh -c \
        'mount -t tmpfs -o size=8k none cache && head -c 4k guest >cache/filler && exec "$@"' sh
}
can_mount=$(unshare -m mount -t tmpfs none "$work" 2>/dev/null && echo "$has_pocl")
check_if "$can_mount" "$no_pocl; this needs the right to mount" 'The disk of the cache is full: the GPU is used' on_a_full_disk

twenty_at_once() {
    rm -rf cache builds
    for process in $(seq 20); do
        env "$fake_opencl" FAKE=gpu BUILD_LOG=builds ./guest >"said-$process" 2>&1 &
    done
    wait
    cat said-* && [ "$(cat said-* | grep -cx 'parent right on opencl')" = 20 ] && [ "$(wc -l <builds)" = 1 ]
}
with_pocl 'Twenty processes start at once: each program is built once' twenty_at_once
finish
