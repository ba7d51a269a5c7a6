#!/bin/sh
# The tutorial as an outside project, through Automake, CMake and Meson.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"
unset MAKEFLAGS MFLAGS MAKELEVEL
cuda=${one_arch:+yes}

# new_project FOLDER: with a header that only the kernel includes.
new_project() {
    cp -R "$abs_top_srcdir/tests/kernels/project" "$1" && chmod -R u+w "$1" && cd "$1" &&
        extract_tutorial && echo '/* nothing yet */' >extra.h && echo '#include "extra.h"' >>wave.trv
}

# runs_and_follows_its_header BUILD-COMMAND...
runs_and_follows_its_header() {
    "$@" && same_everywhere out/wave && cp extra.h kept.h && sleep 1 &&
        echo '#error the header changed' >extra.h && fails_saying 'the header changed' "$@" &&
        cp kept.h extra.h
}

with_automake() {
    new_project automake && cp "$TRIVET_TEST_PREFIX/share/trivet/trivet-kernels.am" . &&
        ACLOCAL_PATH=$TRIVET_TEST_PREFIX/share/aclocal autoreconf --install && mkdir out &&
        (cd out && ../configure --with-cuda="${cuda:-no}" --with-cuda-archs="$one_arch") &&
        runs_and_follows_its_header "$MAKE" -j2 -C out &&
        "$MAKE" -C out distcheck DISTCHECK_CONFIGURE_FLAGS=--without-cuda &&
        tar tf out/wave-1.tar.gz >listing && ! grep 'wave\.[ch]' listing
}

with_cmake() {
    new_project 'cmake project' &&
        cmake -B out -DCMAKE_PREFIX_PATH="$TRIVET_TEST_PREFIX" -DTRIVET_WITH_CUDA="${cuda:-no}" \
            -DTRIVET_WITH_CUDA_ARCHS="$one_arch" && runs_and_follows_its_header cmake --build out &&
        { [ -z "$cuda" ] || ! grep 'trivet_cuda_image, 0,' out/wave.kernels/wave.c; }
}

with_meson() {
    new_project meson && meson setup out && runs_and_follows_its_header ninja -C out
}

for system in automake cmake meson; do
    if [ -n "$static" ] && [ $system != cmake ]; then
        skip "a project built with $system" 'this build is static'
    elif command -v $system >/dev/null; then
        check "a project built with $system" with_$system
    else
        skip "a project built with $system" "$system is not installed"
    fi
done
skip_absent_devices
finish
