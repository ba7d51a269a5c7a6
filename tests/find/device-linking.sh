#!/bin/sh
# Relocatable device code under Automake. TRIVET_TEST_CUDA names a CUDA toolkit to insist on.
# shellcheck disable=SC2153,SC2154 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"

PATH=$TRIVET_TEST_PREFIX/bin:$PATH
why_not=$(lacking autoreconf automake libtoolize)
if "$probe" cuda --root="${TRIVET_TEST_CUDA-}" --min-version 12.0 --components nvcc,cudart_static \
    >"$work/cuda" 2>/dev/null; then
    # shellcheck disable=SC2153 # the probe's answer sets it
    cuda_root=$(eval "$(cat "$work/cuda")" && echo "$CUDA_ROOT")
    arch=$(eval "$(cat "$work/cuda")" && echo "${CUDA_ARCHS%% *}")
else
    why_not="no CUDA toolkit"
fi

# The programs link only if each object's device code was linked. With no GPU they say so.
builds_and_runs() {
    unset TRIVET_SYSROOT NVCC
    cp "$abs_top_srcdir"/tests/find/device-link/* "$abs_top_srcdir/examples/cuda-autotools/autogen.sh" .
    sed 's/\[disable-static\]//' "$abs_top_srcdir/tests/find/library/configure.ac" >configure.ac
    mkdir parts out && cp ./*.cu parts
    ./autogen.sh
    cd out
    ../configure --with-cuda="$cuda_root" --with-cuda-archs="present,$arch"
    $MAKE
    for program in whole with-shared with-static; do
        ./$program | grep -x -E '42|cudaErrorInsufficientDriver|cudaErrorNoDevice'
    done
    $MAKE clean
    same "what is left" "$(find . -name '*dlink*')" ''
}
scene_if "$why_not" "device code is linked across files" builds_and_runs

finish
