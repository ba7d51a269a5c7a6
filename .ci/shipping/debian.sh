# shellcheck shell=sh disable=SC2154,SC2317 # .ci/ship sets the variables, and check calls the functions
# The Debian packages, which are built with every hardening flag and LTO.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
install_packages build-essential debhelper debootstrap devscripts lintian doxygen python3-breathe

# builds FOLDER DPKG-BUILDPACKAGE-OPTION...
builds() {
    source=$1/trivet-$version
    unpack_release "$source" && rm "$source"/tests/releases/*/frozen.tar.gz &&
        cd "$source" && shift && cp -R redist/debian . && mk-origtargz --compression gzip --copy "$area/release.tar.gz" &&
        [ "$(dpkg-parsechangelog -S Version | cut -d - -f 1)" = "$version" ] || return
    # A version node that the symbols file lacks is an error.
    export DPKG_GENSYMBOLS_CHECK_LEVEL=4 DEB_BUILD_OPTIONS="nocheck parallel=$jobs"
    logged ../build.log dpkg-buildpackage --no-sign "$@"
}

# The toolkit need not come from a package here.
builds_with_cuda() {
    DEB_CONFIGURE_EXTRA_FLAGS=--with-cuda-archs=90 builds "$1" --build=binary --no-check-builddeps \
        --build-profiles=pkg.trivet.cuda
}

builds_for_main() {
    builds "$1" --build-profiles=nocheck && ! ls ../*cuda*.deb
}

# Another folder, time zone, locale and umask, and a later time.
builds_the_same_again() {
    (umask 002 && export TZ=Asia/Tokyo LC_ALL=C && $builder second/time) || return
    for package in "$first"/*.deb; do cmp "$package" "second/time/${package##*/}" || return; done
}

is_hardened_and_clean() {
    for package in "$first"/*.deb; do
        case $package in *-dbgsym_*) ;; *) dpkg-deb -x "$package" tree || return ;; esac
    done
    library=tree/usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)/libtrivet.so.0
    grep -q -e -flto "$first/build.log" && readelf -d "$library" | grep BIND_NOW &&
        nm -D "$library" | grep __stack_chk_fail && is_clean_of_paths tree
}

lto_gives_right_answers() {
    make -s -j"$jobs" -C "$tree" tests/suite/suite && "$tree/tests/suite/suite" baseline &&
        for isa in avx2 avx512; do
            ! TRIVET_CPU_ISA=$isa "$tree/trivet" devices | grep -q -i "$isa" || "$tree/tests/suite/suite" $isa || return
        done
}

installs_and_builds_examples() {
    make_root && cp main/libtrivet0_*.deb main/libtrivet-dev_*.deb main/trivet-tools_*.deb "$work/root/tmp" &&
        install_in_root '/tmp/*.deb' gcc libc6-dev pkg-config patchelf && examples_run_in_root &&
        in_root 'cd /tmp && trivet-bundle sum -o bundle && bundle/bin/sum'
}

# NVIDIA's package is imitated by one that holds this toolkit's runtime.
module_installs_and_loads() {
    runtime=$(setting CUDA_RUNTIME_SONAME)
    mkdir -p runtime/DEBIAN runtime/usr/lib && cp "$(setting CUDA_RUNTIME_FILE)" "runtime/usr/lib/$runtime" &&
        printf '%s\n' "Package: libcudart${runtime##*.}" 'Version: 1' 'Architecture: all' \
            'Maintainer: none' 'Description: for this test' >runtime/DEBIAN/control &&
        rm "$work"/root/tmp/*.deb && dpkg-deb --build runtime "$work/root/tmp/runtime.deb" &&
        cp cuda/libtrivet0-cuda_*.deb "$work/root/tmp" &&
        in_root 'dpkg -i /tmp/*.deb && trivet devices' >said && cat said && grep -i 'no NVIDIA driver' said
}

check 'by default they build without CUDA' builds_for_main main
first=main builder=builds_for_main
if [ -z "$no_cuda" ]; then
    first=cuda builder=builds_with_cuda
    check 'the packages with CUDA build' builds_with_cuda cuda
else
    skip 'the packages with CUDA' "$no_cuda"
fi
tree=$first/trivet-$version/debian/build
check 'lintian finds no error' lintian --allow-root --fail-on error ./*/*.changes
check 'they are hardened, and hold no run path, build path or NVIDIA file' is_hardened_and_clean
check 'a second build gives the same bytes' builds_the_same_again
check 'that build passes the tests of an installed tree' passes_tests "$tree" tests/installed.sh \
    tests/shipping/tree.sh tests/shipping/bundle-cuda.sh
check 'LTO changes no answer' lto_gives_right_answers
check_unless "$no_root" 'they install, and examples build and run' installs_and_builds_examples
check_unless "${no_root:-$no_cuda}" 'the CUDA module loads into the library that was built without CUDA' module_installs_and_loads
finish
