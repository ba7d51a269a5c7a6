#!/bin/sh
# The trivet command, from the moved SDK.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"

# json_has EXPRESSION ARGUMENT...: a Python test on d, the devices that the arguments list.
json_has() {
    expression=$1
    shift
    trivet "${command:-devices}" --json "$@" >"$work/devices.json"
    python3 -c "import json, sys
d = json.load(open(sys.argv[1], encoding='utf-8'))['devices']
sys.exit(not ($expression))" "$work/devices.json"
}

chooses_the_cpu_and_explains_the_rest() {
    TRIVET_DEVICE=' CPU ' trivet devices >"$work/out" &&
        grep '^\* cpu ' "$work/out" && grep '^  cuda' "$work/out" && grep '^  opencl' "$work/out"
}

falls_back_with_no_gpu_visible() {
    mkdir "$work/no-vendors"
    CUDA_VISIBLE_DEVICES='' OCL_ICD_VENDORS=$work/no-vendors trivet devices | grep '^\* cpu '
}

check 'devices marks the choice and lists every back end' chooses_the_cpu_and_explains_the_rest
check 'auto falls back to the CPU' falls_back_with_no_gpu_visible
check 'a bad selector lists the valid forms' fails_saying 'cuda:N' trivet devices --device=metal
check 'an absent device is a failure' fails_saying 'no usable' trivet devices --device=cuda:99
check 'an unknown command is named' fails_saying '"device" is not a command' trivet device
is_refused_with() {
    fails_saying "$2" env "$1" trivet devices
}
accepts_sizes() {
    for size in 4096 512m ' 2 GiB ' 1Tb 0 "$(printf '64K\r')"; do
        TRIVET_MEMORY_LIMIT=$size trivet devices --device=cpu || return
    done
}
check 'a memory limit is read as people write it' accepts_sizes
check 'a bad memory limit lists the valid forms' is_refused_with TRIVET_MEMORY_LIMIT=1.5G 'such as 512M'
check 'a memory limit that overflows is refused' is_refused_with TRIVET_MEMORY_LIMIT=99999999T 'not valid'
check 'a bad log level lists the valid forms' is_refused_with TRIVET_LOG=loud '2 or calls'
check 'a bad switch lists the valid forms' is_refused_with TRIVET_PREFER_DEVICE=maybe '1 or 0'

passes_selftest() {
    trivet SelfTest --only=Sum >"$work/out" && grep -c 'sum  *passed$' "$work/out" | grep -x "$(trivet devices | grep -c -e chosen -e 'passed over')"
}
check 'selftest passes on every usable device' passes_selftest
check 'selftest fails with no device' fails_saying FAILED trivet selftest --device=cuda:99
shows_speeds() {
    trivet bench --device=cpu >"$work/out" 2>"$work/progress" &&
        grep 'timing sort on cpu' "$work/progress" && grep -E '^cpu( +[0-9.]+){7} ' "$work/out"
}
check 'bench shows progress and a table' shows_speeds
if command -v python3 >/dev/null; then
    check 'JSON has one chosen device, and reasons for the rest' json_has \
        "sum(x['chosen'] for x in d) == 1 and all(x['chosen'] != bool(x['reason']) for x in d)"
    check 'quotes and tabs in a reason stay text in JSON' json_has \
        "'\"cuda:98,\\tcuda:99\"' in d[-1]['reason']" --device="$(printf 'cuda:98,\tcuda:99')"
    command=selftest
    check "selftest's JSON has each check" json_has \
        "d[0]['passed'] and {c['result'] for c in d[0]['checks']} == {'passed'}" --device=cpu
    command=bench
    check "bench's JSON has each speed" json_has \
        "len(d) == 1 and [s['speed'] > 0 for s in d[0]['speeds']] == [True] * 7" --device=cpu
else
    skip 'JSON output' 'python3 is not installed'
fi
finish
