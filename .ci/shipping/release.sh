# shellcheck shell=sh disable=SC2154,SC2317 # .ci/ship sets the variables, and check calls the functions
# The release archive, used on a system with glibc 2.28, and a core that takes its module.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
no_conda=
command -v micromamba >/dev/null || no_conda='micromamba is not installed'
tools=$folder/made/tools
old_cc="$tools/bin/$(uname -m)-conda-linux-gnu-gcc -specs=$folder/made/specs"

builds() {
    unpack_release source && logged build.log source/build-aux/release-archive made && mkdir sdk &&
        tar -xzf "made/trivet-sdk-$version-cuda12"-*.tar.gz -C sdk --strip-components=1
}

is_small() {
    ls -lL sdk/lib/libtrivet.so && [ "$(wc -c <sdk/lib/libtrivet.so)" -lt 6000000 ]
}

bundles() {
    flags=$(PKG_CONFIG_PATH=sdk/lib/pkgconfig pkg-config --cflags --libs trivet) || return
    # shellcheck disable=SC2086 # the flags are separate words
    sdk/bin/trivet-kernel --no-toolkit --require=cuda "$examples/n-body/gravity.trv" -o gravity.c &&
        $old_cc -O2 -I. "$examples/n-body/main.c" gravity.c -o n-body $flags &&
        sdk/bin/trivet-bundle n-body sdk/bin/trivet -o bundle >said && cat said &&
        grep 'NVIDIA 525 or later' said && grep 'capability 5.0 or later' said &&
        [ "$(du -s -b bundle | cut -f 1)" -lt 20000000 ]
}

# The sysroot's glibc is all that the root holds.
in_old_root() {
    bwrap --ro-bind "$tools/$(uname -m)-conda-linux-gnu/sysroot/lib64" /lib64 --ro-bind bundle /app \
        --proc /proc --dev /dev --tmpfs /tmp --clearenv "$@"
}

runs_on_old_glibc() {
    in_old_root /lib64/libc.so.6 | grep 'version 2\.28' && in_old_root /app/bin/n-body | grep 'bodies on' &&
        in_old_root /app/bin/trivet selftest --device=cpu && in_old_root /app/bin/trivet devices >said &&
        cat said && ! grep 'CUDA module' said
}

check_unless "$no_conda" 'release-archive builds the tarball' builds
check_unless "$no_conda" 'the core is under 6 MB' is_small
check_unless "$no_conda" 'a program and its kernel are bundled in under 20 MB, for driver 525 and Maxwell' bundles
check_unless "$no_conda" 'the bundle runs in a root that has glibc 2.28 alone' runs_on_old_glibc
finish
