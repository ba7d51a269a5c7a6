#!/bin/sh
# The trivet command, from the moved SDK.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"

# json_has EXPRESSION ARGUMENT...: a Python test on d, the devices that the arguments list.
json_has() {
    expression=$1
    shift
    trivet devices --json "$@" >"$work/devices.json"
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
if command -v python3 >/dev/null; then
    check 'JSON has one chosen device, and reasons for the rest' json_has \
        "sum(x['chosen'] for x in d) == 1 and all(x['chosen'] != bool(x['reason']) for x in d)"
    check 'quotes and tabs in a reason stay text in JSON' json_has \
        "'\"cuda:98,\\tcuda:99\"' in d[-1]['reason']" --device="$(printf 'cuda:98,\tcuda:99')"
else
    skip 'JSON output' 'python3 is not installed'
fi
finish
