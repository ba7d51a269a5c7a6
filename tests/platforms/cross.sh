# shellcheck shell=sh disable=SC2154 # .ci/platform sets the variables
# Sourced by the tests of an SDK that was built for another machine, and then moved.
# shellcheck source=tests/tap.sh
. "$abs_top_srcdir/tests/tap.sh"
here=$abs_top_srcdir/tests/platforms
# shellcheck source=tests/platforms/digests.sh
. "$here/digests.sh"
cd "$work" || exit 99

# build PROGRAM ARGUMENT...
build() {
    # shellcheck disable=SC2046,SC2086 # the compiler and the flags are separate words
    $CC -std=c11 -O2 -Wall -Wextra -pedantic -Werror -I. -I"$abs_top_srcdir" -o "$@" \
        $(PKG_CONFIG_LIBDIR=$TRIVET_TEST_PREFIX/lib/pkgconfig pkg-config --cflags --libs trivet)
}

# generate FILE.trv OUTPUT.c
generate() {
    "$abs_top_builddir/trivet-kernel-for-build" --cc="$CC" --clang=no --nvcc=no "$1" -o "$2"
}

# build_digests PROGRAM [FLAG]...
build_digests() {
    generate "$here/own.trv" own.c && generate "$here/product.trv" product.c &&
        build "$@" "$here/digests.c" own.c product.c
}

# exports_the_interface: the input must be the names that the headers declare, one a line.
exports_the_interface() {
    sort >exported
    grep -h '^TRIVET_API' "$abs_top_srcdir"/include/trivet/*.h | sed 's/(.*//; s/.*[ *]//' | sort | diff - exported
}

# says PATTERN COMMAND...: the command must succeed, with a line that matches in its output.
says() {
    pattern=$1
    shift
    "$@" >said 2>&1
    status=$?
    cat said
    [ $status = 0 ] && grep -q -e "$pattern" said
}
