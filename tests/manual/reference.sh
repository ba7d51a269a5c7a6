#!/bin/sh
# The installed manual pages describe every public function in full.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
pages=$(find "$TRIVET_TEST_PREFIX" -type d -name man3)

# A line for each: the type of its result, its name, and its parameters, with a colon after the first two.
declarations() {
    (cd "$TRIVET_TEST_PREFIX/include" && sed -n 's|^#include <\(trivet/.*\)>|\1|p' trivet.h |
        xargs cat trivet/cuda.h trivet/opencl.h) | tr -d '\n' | grep -o 'TRIVET_API [a-z][^;#]*;' |
        sed 's/^TRIVET_API \(.*[ *]\)\(trivet_[a-z0-9_]*\)(\(.*\));/\1:\2:\3/'
}

# has PAGE TEXT
has() {
    grep -q -F -e "$2" "$pages/$1.3" || { echo "$1.3 lacks $2" && return 1; }
}

every_function_is_described() {
    declarations >declared && grep ':trivet_scan:' declared || return
    while IFS=: read -r result name parameters; do
        has "$name" '.SH SYNOPSIS' || return
        [ "$result" = 'void ' ] || has "$name" 'Returns' || return
        for parameter in $(echo "$parameters" | tr , '\n' | sed 's/\[.*//; s/.*[ *]//; /^void$/d'); do
            has "$name" "\\fB$parameter\\fP" || return
        done
    done <declared
}

every_tag_is_expanded() {
    ! grep '@[a-z]' "$pages"/*.3
}

no_pages=
[ -n "$pages" ] || no_pages='this build had no Doxygen, Sphinx or Breathe'
check_unless "$no_pages" 'every function has a page, with its parameters and its result' every_function_is_described
check_unless "$no_pages" 'no tag of a comment is left in a page' every_tag_is_expanded
finish
