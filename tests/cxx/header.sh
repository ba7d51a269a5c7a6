#!/bin/sh
# The installed C++ header, and the manual's example of it.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
headers=$TRIVET_TEST_PREFIX/include

example_prints_its_prices() {
    first_block cpp "$abs_top_srcdir/docs/c++.md" >prices.cpp &&
        build_with 'c++ -std=c++17' prices prices.cpp && [ "$(./prices | tr '\n' ' ')" = '30 20 10 ' ]
}

# Calls that make an owner have a class instead.
every_call_is_wrapped() {
    sed -n 's|^#include <\(trivet/.*\)>|\1|p' "$headers/trivet.h" | (cd "$headers" && xargs cat) | tr -d '\n' |
        grep -o 'TRIVET_API trivet_status trivet_[a-z0-9_]*( *trivet_context \*ctx' | sed 's/.*status trivet_//; s/(.*//' |
        grep -v -x -e alloc -e alloc_pinned -e make_mark -e time_between | sort >declared &&
        grep -o ' X([a-z0-9_]*)' "$headers/trivet.hpp" | sed 's/ X(//; s/)//' | sort | diff declared -
}

# does_not_compile WORDS STATEMENT
does_not_compile() {
    printf '%s\n' '#include <trivet.hpp>' "void f(trivet::context &ctx, std::vector<float> &v) { $2; }" >mistake.cpp &&
        fails_saying "$1" c++ -std=c++17 -fsyntax-only -I"$headers" mistake.cpp
}

mistakes_do_not_compile() {
    does_not_compile 'an argument is missing' 'trivet::fft(ctx, v, v, 1, TRIVET_INVERSE)' &&
        does_not_compile 'would outlive' 'trivet::as_matrix(std::vector<float>(4), 2, 2)' &&
        does_not_compile 'as trivet::scalar(x)' 'trivet::binary(ctx, v, TRIVET_MUL, v, 2.0f)' &&
        does_not_compile deleted 'trivet_close(ctx)'
}

check 'every call is wrapped' every_call_is_wrapped
if command -v c++ >/dev/null && is_unsanitized; then
    check "the manual's example works" example_prints_its_prices
    check 'common mistakes do not compile' mistakes_do_not_compile
    check 'the test of the header builds' build_with 'c++ -std=c++17' header "$abs_top_srcdir/tests/cxx/header.cxx"
    for backend in cpu opencl cuda; do
        check_unless "$(has_device $backend || echo 'no such device')" "owners, arguments and errors on $backend" \
            env TRIVET_DEVICE=$backend ./header
    done
else
    skip 'the C++ header' 'no C++ compiler to match this build'
fi
finish
