# shellcheck shell=sh disable=SC2154,SC2317 # .ci/ship sets the variables, and check calls the functions
# The RPM packages. Debian's rpm knows of no installed package, hence --nodeps.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
install_packages debootstrap rpm rpmlint doxygen python3-breathe
# rpm keeps a database there.
export HOME="$folder"

builds() {
    cp "$area/release.tar.gz" "trivet-$version.tar.gz" || return
    [ -n "$no_cuda" ] || set -- --with cuda --define 'configure_options --with-cuda-archs=90'
    logged build.log rpmbuild -ta "trivet-$version.tar.gz" --nodeps --nocheck "$@" \
        --define "_topdir $folder" --define "_smp_mflags -j$jobs" \
        --define 'packager The Trivet authors' --define '_build_id_links none'
}

passes_rpmlint() {
    rpmlint --rpmlintrc "$abs_top_srcdir/redist/trivet.rpmlintrc" SRPMS/*.rpm RPMS/*/*.rpm
}

unpacks_clean() {
    mkdir tree && for package in RPMS/*/*.rpm; do
        rpm2archive - <"$package" | tar -xzf - -C tree || return
    done
    [ -f tree/usr/lib64/libtrivet.so.0 ] && is_clean_of_paths tree
}

installs_and_builds_examples() {
    make_root && install_in_root gcc libc6-dev pkg-config &&
        in_root 'echo /usr/lib64 >/etc/ld.so.conf.d/lib64.conf
            ln -s /usr/lib64/pkgconfig/trivet.pc /usr/share/pkgconfig' &&
        rpm --root "$work/root" --install --nodeps RPMS/*/*.rpm && in_root ldconfig && examples_run_in_root
}

check 'rpmbuild builds the tarball' builds
check 'rpmlint finds no error' passes_rpmlint
check 'they use lib64, and hold no run path, build path or NVIDIA file' unpacks_clean
check_unless "$no_root" 'they install, and examples build and run' installs_and_builds_examples
finish
