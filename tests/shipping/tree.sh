#!/bin/sh
# What an installed tree may hold, and what it survives, however it was configured.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
libdir_name=${TRIVET_TEST_LIBDIR#"$TRIVET_TEST_PREFIX"/}
no_cuda='' no_module='' not_bundled='' not_system='' not_static=''
[ "$TRIVET_TEST_CUDART" != none ] || no_cuda='this build has no CUDA'
[ -z "$no_cuda$static" ] || no_module='this build has no CUDA module'
[ "$TRIVET_TEST_CUDART" = bundled ] || not_bundled='the runtime is not bundled'
[ "$TRIVET_TEST_CUDART" = system ] || not_system="the runtime is not the system's"
[ "$TRIVET_TEST_CUDART" = static ] || not_static='the runtime is not static'

run_paths_stay_inside() {
    find "$TRIVET_TEST_PREFIX" -type f -perm -100 | while read -r file; do run_paths "$file"; done >paths
    # shellcheck disable=SC2016 # the dynamic linker's variable
    ! grep -E -v '^RUNPATH \$ORIGIN[^:]*$' paths && ! grep stubs paths
}

# Every -L and -I leads into the tree, so to no toolkit and no stubs.
build_files_name_no_toolkit() {
    ! find "$TRIVET_TEST_PREFIX" -name '*.la' | grep . &&
        ! grep -E -e '-[LI][^$]|rpath,[^$]|stubs' "$TRIVET_TEST_LIBDIR/pkgconfig/trivet.pc" &&
        { [ -n "$no_cuda" ] || ! grep -F "${CUDA_RUNTIME_FILE%/*}/libcudart" -r "$TRIVET_TEST_LIBDIR/cmake"; }
}

# maps_its_own_runtime COMMAND...: the dynamic linker says which file it started.
maps_its_own_runtime() {
    [ "$(run_paths "$modules/cuda.so")" = "RUNPATH \$ORIGIN" ] &&
        cmp "$CUDA_RUNTIME_FILE" "$modules"/libcudart.so.* &&
        LD_DEBUG=libs "$@" 2>&1 | grep "calling init: $TRIVET_TEST_PREFIX/.*trivet-0/libcudart"
}

without_toolkit() {
    bwrap --dev-bind / / --ro-bind /dev/null "$CUDA_RUNTIME_FILE" "$@"
}

# Only NVIDIA's runtime, loaded and working, can pass on what this driver says.
reaches_the_driver() {
    FAKE_VERSION=11020 LD_LIBRARY_PATH=$work/driver${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@" >said
    cat said
    grep 'supports CUDA 11.2, but' said
}

# losing_costs_only_cuda FILE [WRAPPER]
losing_costs_only_cuda() {
    rm -rf copy && cp -R "$TRIVET_TEST_PREFIX" copy && rm "copy/$libdir_name/trivet-0/$1"* &&
        export LD_LIBRARY_PATH="$work/copy/$libdir_name" &&
        ${2:-env} copy/bin/trivet devices | grep "CUDA module did not load.*$1" &&
        TRIVET_PREFER_DEVICE=1 ${2:-env} ./vector-add | grep '^11 22 33 44 on '
}

exports_no_cuda_symbol() {
    nm -D --defined-only "$TRIVET_TEST_LIBDIR/libtrivet.so" "$modules/cuda.so" >symbols &&
        grep ' trivet_cuda_backend' symbols && ! grep -E -v -i '^$|:$| trivet_' symbols
}

# An older runtime, with symbol versions as NVIDIA's have, that aborts if Trivet's calls reach it.
works_beside_an_older_runtime() {
    echo 'libcudart.so.11.0 { global: *; };' >older.map &&
        nm -D --defined-only "$CUDA_RUNTIME_FILE" | sed -n 's/.* T \(cuda[A-Za-z0-9_]*\).*/\1/p' |
        awk 'BEGIN { print "#include <stdlib.h>" }
            $1 == "cudaRuntimeGetVersion" { print "int " $1 "(int *v) { *v = 11080; return 0; }"; next }
            $1 == "cudaMalloc" { print "int " $1 "(void) { return 100; }"; next }
            { print "void " $1 "(void) { abort(); }" }' >older.c &&
        $CC -shared -fPIC older.c -o libcudart.so.11.0 -Wl,-soname,libcudart.so.11.0,--version-script=older.map &&
        build with-older "$here/own-runtime.c" ./libcudart.so.11.0 -Wl,-rpath,"$work" &&
        reaches_the_driver ./with-older && grep 'own runtime 11080' said && ./with-older
}

works_beside_the_toolkits_runtime() {
    build with-same "$here/own-runtime.c" "$CUDA_RUNTIME_FILE" -Wl,-rpath,"${CUDA_RUNTIME_FILE%/*}" &&
        reaches_the_driver ./with-same && ./with-same
}

needs_no_shared_runtime() {
    { [ -n "$static" ] || readelf -d "$modules/cuda.so"; } >needed && readelf -d vector-add >>needed &&
        ! grep libcudart needed && ! ls "$modules"/libcudart.so* &&
        grep -q NVIDIA "$modules/libcudart-LICENSE.txt"
}

holds_nothing_of_nvidias() {
    [ -z "$(run_paths "$modules/cuda.so")" ] && ! find "$TRIVET_TEST_PREFIX" -name 'libcu*' | grep .
}

# A static library's hidden names still clash with the application's.
archive_keeps_to_its_prefix() {
    nm -g --defined-only "$TRIVET_TEST_LIBDIR/libtrivet.a" | awk 'NF == 3 { print $3 }' >names &&
        grep -q trivet_open names && ! grep -E -v '^(trivet_|_)' names
}

commands_have_man_pages() {
    for command in "$TRIVET_TEST_PREFIX"/bin/*; do
        page=$(find "$TRIVET_TEST_PREFIX" -name "${command##*/}.1" | grep .) || return
        for option in $("$command" --help | grep -o -e '--[a-z][-a-z]*' | grep -v -x -e --help -e --version); do
            sed 's/\\-/-/g' "$page" | grep -q -e "$option" || { echo "$page lacks $option" && return 1; }
        done
    done
}

mkdir driver
$CC -shared -fPIC "$abs_top_srcdir/tests/machines/fake-cuda.c" -o driver/libcuda.so.1
build vector-add "$vector_add"

check 'every run path starts with ORIGIN' run_paths_stay_inside
check 'no .pc, .la or CMake file names the toolkit or its stubs' build_files_name_no_toolkit
check_unless "$not_bundled" 'the moved module maps the unchanged libcudart beside it' \
    maps_its_own_runtime trivet devices
if [ -n "$not_system" ]; then
    check_unless "${no_cuda:-$no_isolation}" 'CUDA starts with the toolkit hidden' \
        reaches_the_driver without_toolkit trivet devices
fi
check_unless "$no_module" 'a deleted module costs only CUDA' losing_costs_only_cuda cuda.so
check_unless "${not_bundled:-$no_isolation}" 'a deleted libcudart costs only CUDA' \
    losing_costs_only_cuda libcudart.so without_toolkit
check_unless "$no_module" 'no CUDA symbol is exported' exports_no_cuda_symbol
check_unless "$no_module" "the application's older runtime and ours both work" works_beside_an_older_runtime
check_unless "$no_cuda" "the application can link the toolkit's runtime too" works_beside_the_toolkits_runtime
check_unless "$not_static" 'the static runtime needs no libcudart.so' needs_no_shared_runtime
check_unless "$not_system" "the system's runtime brings no run path or NVIDIA file" holds_nothing_of_nvidias
[ -z "$static" ] || check 'libtrivet.a defines only trivet_ names' archive_keeps_to_its_prefix
check 'each command has a man page with all its options' commands_have_man_pages
finish
