#!/bin/sh
# trivet-bundle --check, on a good bundle and on spoilt copies of it.
# shellcheck disable=SC2154,SC2317,SC2016 # make check sets the variables; check calls the functions; $ORIGIN
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
skip_all_without_bundling

make_library libs/libinner.so.1 inner 'return 42;'
make_program answer inner libs/libinner.so.1 -Wl,-rpath,"$work/libs"
trivet-bundle answer -o good >/dev/null 2>&1

# finds TEXT COMMAND...: after the command has spoilt a copy.
finds() {
    text=$1
    shift
    rm -rf spoilt && cp -R good spoilt && (cd spoilt && "$@") &&
        fails_saying "$text" trivet-bundle --check spoilt/
}

finds_run_path() {
    finds "bin/answer: $1" patchelf --set-rpath "$2" bin/answer
}

# objdump lists the versions by symbol, and the tool reads them by library.
reports_the_oldest_glibc() {
    oldest=$(objdump -T answer libs/libinner.so.1 | sed -n 's/.*GLIBC_\([0-9][0-9.]*\).*/\1/p' | sort -V | tail -n 1)
    trivet-bundle --check good >report && grep -x "glibc: *$oldest or later" report &&
        grep 'no CUDA code' report
}

finds_a_lost_part_of_trivet() {
    build vector-add "$vector_add" && trivet-bundle vector-add -o sum && rm "sum/lib/trivet-0/$1" &&
        fails_saying "needs trivet-0/$1 beside it" trivet-bundle --check sum
}

refuses_what_is_no_bundle() {
    fails_saying 'no bundle absent' trivet-bundle --check absent &&
        fails_saying 'no bin folder' trivet-bundle --check libs &&
        fails_saying 'nor a whole tarball' trivet-bundle --check answer
}

finds_a_module_of_another_release() {
    release=$(pkg-config --modversion trivet) && trivet-bundle "$TRIVET_TEST_PREFIX/bin/trivet" -o mixed &&
        LC_ALL=C sed -i "s/$(echo "$release" | sed 's/\./[.]/g')/$(echo "$release" | tr 0-9 9)/g" mixed/lib/trivet-0/cuda.so &&
        env -u LD_LIBRARY_PATH mixed/bin/trivet devices | grep 'from another release' &&
        fails_saying 'cuda.so: is from another release' trivet-bundle --check mixed
}

all_of_an_archive_is_checked() {
    mkdir -p several/beside && cp -R good several/one && trivet-bundle answer -o several/two --exclude libinner &&
        tar -c -f two.tar -C several one two && trivet-bundle --check two.tar &&
        cp answer several/beside && tar -c -f stray.tar -C several one beside &&
        fails_saying 'beside/answer: the run path' trivet-bundle --check stray.tar
}

check 'a good bundle passes, with its oldest glibc' reports_the_oldest_glibc
check 'a missing library' finds 'needs libinner.so.1, which is missing' rm lib/libinner.so.1
check 'a damaged library' finds 'cut short' truncate -s 2000 lib/libinner.so.1
check 'a library outside the bundle' finds_run_path 'needs libinner.so.1, which is found only outside' "$work/libs"
check 'a link out of the bundle' finds 'does not move' ln -sf "$work/libs/libinner.so.1" lib
check 'an absolute run path' finds_run_path 'the run path /opt/lib is absolute' '$ORIGIN/../lib:/opt/lib'
check 'a stub run path' finds_run_path 'the run path /cuda/stubs holds stubs' '$ORIGIN/../lib:/cuda/stubs'
check 'a run path that leaves' finds_run_path 'the run path $ORIGIN/../.. leaves' '$ORIGIN/../lib:$ORIGIN/../..'
check 'an empty run path entry' finds_run_path 'the run path . depends on the working' '$ORIGIN/../lib:'
check 'a bundled driver' finds 'part of the NVIDIA driver' make_library lib/libcuda.so.1 cuInit 'return 0;'
check 'a bundled OpenCL loader' finds 'the OpenCL loader' make_library lib/libOpenCL.so.1 clFlush 'return 0;'
for part in cuda.so opencl-scout; do
    if [ -e "$modules/$part" ]; then
        check "a lost $part" finds_a_lost_part_of_trivet $part
        rm -rf sum
    else
        skip "a lost $part" 'this build has none'
    fi
done
check 'what is no bundle is refused' refuses_what_is_no_bundle
no_module=
[ -e "$modules/cuda.so" ] || no_module='this build has no CUDA module'
check_unless "$no_module" 'a CUDA module of another release' finds_a_module_of_another_release
check 'a fault beside the bundle in an archive' all_of_an_archive_is_checked
finish
