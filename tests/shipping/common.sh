# shellcheck shell=sh disable=SC2154,SC2034 # make check sets the variables, and the tests use these
# Sourced by the tests of what is shipped.
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
here=$abs_top_srcdir/tests/shipping
vector_add=$abs_top_srcdir/examples/vector-add/vector-add.c
modules=$TRIVET_TEST_LIBDIR/trivet-0

no_isolation=
bwrap --dev-bind / / true 2>/dev/null || no_isolation='bwrap cannot run here'
no_bundling=
command -v patchelf >/dev/null || no_bundling='patchelf is not installed'
command -v trivet-bundle >/dev/null || no_bundling='trivet-bundle is only for ELF systems'
is_unsanitized || no_bundling='this build has sanitizers'

skip_all_without_bundling() {
    [ -z "$no_bundling" ] || { skip trivet-bundle "$no_bundling" && finish && exit; }
}

# Prints lines such as "RUNPATH $ORIGIN".
run_paths() {
    readelf -d "$@" 2>/dev/null | sed -n 's/.*(\(R[UN]*PATH\)).*\[\(.*\)\]/\1 \2/p'
}

# on_bare_machine FOLDER COMMAND...: with that folder as /app, and nothing else but the C library.
on_bare_machine() (
    folder=$1
    shift
    libc=$(ldd /bin/sh | sed -n 's|.*=> \(.*\)/libc\.so\.6 .*|\1|p')
    linker=$(readelf -l /bin/sh | sed -n 's/.*interpreter: \(.*\)\]/\1/p')
    for file in "$linker" "$libc/libc.so.6" "$libc/libm.so.6" "$libc/libdl.so.2" \
        "$libc/libpthread.so.0" "$libc/librt.so.1"; do
        set -- --ro-bind "$file" "$file" "$@"
    done
    unset LD_LIBRARY_PATH
    bwrap --ro-bind "$folder" /app --ro-bind /proc /proc --dev /dev "$@"
)

# make_library FOLDER/NAME FUNCTION BODY [FLAG]...
make_library() (
    file=$1 function=$2 body=$3
    shift 3
    mkdir -p "${file%/*}"
    echo "int $function(void) { $body }" |
        $CC -shared -fPIC -x c - -x none -o "$file" -Wl,-soname,"${file##*/}" "$@"
)

# make_program FILE FUNCTION [FLAG]...: it prints what the function returns.
make_program() (
    file=$1 function=$2
    shift 2
    printf '#include <stdio.h>\nint %s(void);\nint main(void) { printf("%%d\\n", %s()); }\n' \
        "$function" "$function" | $CC -x c - -x none -o "$file" "$@"
)

# make_opener FILE [FLAG]...: it opens its argument with dlopen, and prints what answer() returns.
make_opener() (
    file=$1
    shift
    mkdir -p "$(dirname "$file")"
    $CC "$here/opener.c" -o "$file" "$@" -ldl
)

# prints TEXT COMMAND...: with no help from LD_LIBRARY_PATH.
prints() {
    text=$1
    shift
    said=$(env -u LD_LIBRARY_PATH "$@") && echo "$said" && [ "$said" = "$text" ]
}

# Prints a folder's files and links on one line, without share/.
layout() {
    (cd "$1" && find . -path ./share -prune -o ! -type d -printf '%P\n' | LC_ALL=C sort | paste -s -d ' ')
}
