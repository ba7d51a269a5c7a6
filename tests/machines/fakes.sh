# shellcheck shell=sh disable=SC2154,SC2034 # make check sets the variables, and the tests use these
# Sourced by tests of imitated machines: builds the fake drivers, and names the settings for each.
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
machines=$abs_top_srcdir/tests/machines
modules=$TRIVET_TEST_LIBDIR/trivet-0
# Trivet's cache is the test's own, but PoCL's is shared, since it builds slowly.
export POCL_CACHE_DIR="${POCL_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/pocl/kcache}"
export XDG_CACHE_HOME="$work/cache"
# A real card stays out of these tests.
export CUDA_VISIBLE_DEVICES=99
mkdir broken-cuda cuda opencl no-vendors

libraries_in() {
    echo "LD_LIBRARY_PATH=$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
}
broken_cuda=$(libraries_in "$work/broken-cuda")
fake_cuda=$(libraries_in "$work/cuda")
fake_opencl=$(libraries_in "$work/opencl")
fake_both=$(libraries_in "$work/cuda:$work/opencl")
no_opencl=OCL_ICD_VENDORS=$work/no-vendors

$CC -shared -fPIC "$machines/fake-cuda.c" -o broken-cuda/libcuda.so.1

# The name by which the module asks for the runtime; empty if it has none, or has it built in.
cudart=$(readelf -d "$modules/cuda.so" 2>/dev/null | grep -o 'libcudart\.so\.[0-9]*')
if [ -n "$cudart" ]; then
    cp broken-cuda/libcuda.so.1 cuda
    echo "$cudart { global: cuda*; };" >versions
    $CC -shared -fPIC "$machines/fake-cudart.c" -Wl,--version-script=versions,-soname,"$cudart" -o "cuda/$cudart"
fi

has_pocl=
if [ -x "$modules/opencl-scout" ] && trivet devices --device=opencl:0 | grep -A1 '^\*' | grep -q Portable; then
    has_pocl=yes
    # Under another name, so that the fake can link to it.
    sed 's/libOpenCL\.so\.1/libRealCL.so.1/g' "$($CC -print-file-name=libOpenCL.so.1)" >opencl/libRealCL.so.1
    $CC -shared -fPIC "$machines/fake-opencl.c" "$machines/saboteur.c" -Wl,--no-as-needed opencl/libRealCL.so.1 \
        -ldl -o opencl/libOpenCL.so.1
fi
no_pocl='OpenCL machines are imitated with PoCL as opencl:0, in a shared build'
no_cudart='CUDA machines are imitated in a build whose module links libcudart'

# says TEXT VARIABLE=VALUE... COMMAND...: whatever its exit status.
says() {
    text=$1
    shift
    env "$@" >said 2>&1
    cat said
    grep -q -e "$text" said
}

# check_if CONDITION REASON NAME COMMAND...: a skip for the reason if the condition is empty.
check_if() {
    if [ -n "$1" ]; then
        shift 2
        check "$@"
    else
        skip "$3" "$2"
    fi
}

with_pocl() {
    check_if "$has_pocl" "$no_pocl" "$@"
}
