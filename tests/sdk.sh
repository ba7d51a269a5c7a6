# shellcheck shell=sh disable=SC2154 # make check sets the variables
# Sourced by shell tests that use the moved SDK as a user does.
# shellcheck source=tests/tap.sh
. "$abs_top_srcdir/tests/tap.sh"
cd "$work" || exit 99

PATH=$TRIVET_TEST_PREFIX/bin:$PATH
PKG_CONFIG_PATH=$TRIVET_TEST_LIBDIR/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
# An SDK configured for /usr has absolute paths and no run path.
if grep -q '^prefix=/' "$TRIVET_TEST_LIBDIR/pkgconfig/trivet.pc"; then
    sed "s|^prefix=.*|prefix=$TRIVET_TEST_PREFIX|" "$TRIVET_TEST_LIBDIR/pkgconfig/trivet.pc" >trivet.pc
    PKG_CONFIG_PATH=$work:$PKG_CONFIG_PATH
    export LD_LIBRARY_PATH="$TRIVET_TEST_LIBDIR"
fi
export PATH PKG_CONFIG_PATH
static=
[ -e "$TRIVET_TEST_LIBDIR/libtrivet.so" ] || static=--static

# build_with COMPILER PROGRAM ARGUMENT...: with pkg-config's flags and no hint of a toolkit.
build_with() (
    compiler=$1
    program=$2
    shift 2
    unset CUDA_HOME LIBRARY_PATH
    # shellcheck disable=SC2046,SC2086 # the compiler and the flags are separate words
    $compiler -Wall -Wextra -pedantic -Werror -o "$program" "$@" \
        $(pkg-config $static --cflags --libs trivet) -lm
)

build() {
    build_with "$CC -std=c11 -O2" "$@"
}

# first_block LANGUAGE PAGE: the first such code in a page of the manual.
first_block() {
    awk -v start="\`\`\`$1" 'inside && /^```$/ { exit } inside; $0 == start { inside = 1 }' "$2"
}

has_device() {
    trivet devices --device="$1" >/dev/null 2>&1
}

# A library built with sanitizers links only with the compiler that built it.
is_unsanitized() {
    [ "$CC" = "${CC%-fsanitize*}" ]
}
