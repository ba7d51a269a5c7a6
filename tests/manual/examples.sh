#!/bin/sh
# The example that opens each guide. One of the C interface must print what its page says.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"

# guides PART...: the pages in those rows of the README's table.
guides() {
    for part in "$@"; do
        grep "^| $part |" "$abs_top_srcdir/README.md" | grep -o 'docs/[a-z-]*\.md'
    done
}

builds() {
    first_block c "$1" >example.c && first_block text "$1" >expected && [ -s expected ] || return
    grep -q '^int main' example.c || {
        mv example.c statements.inc && sed 's|^ */\* The example goes here.*|#include "statements.inc"|' \
            "$abs_top_srcdir/tests/manual/frame.c" >example.c
    }
    build example example.c
}

prints_what_it_says() {
    rm -f example && builds "$abs_top_srcdir/$1" || return
    for device in $devices; do
        echo "on $device" && TRIVET_DEVICE=$device ./example >printed && diff expected printed || return
    done
}

kernel_compiles() {
    first_block c "$abs_top_srcdir/$1" >opening.trv && grep KERNEL opening.trv &&
        trivet-kernel --nvcc=no opening.trv -o opening.c
}

every_guide_is_listed() {
    for page in "$abs_top_srcdir"/docs/*.md; do
        grep -q -F "(docs/${page##*/})" "$abs_top_srcdir/README.md" || { echo "$page" && return 1; }
    done
}

devices=cpu
for backend in opencl cuda; do
    if has_device $backend; then
        devices="$devices $backend"
    else
        skip "the examples on $backend" 'no such device'
    fi
done

check "the README's table lists every guide" every_guide_is_listed
for page in README.md docs/first-program.md $(guides 'Contexts and memory' Arrays Tensors Images); do
    check "the example of $page" prints_what_it_says "$page"
done
for topic in language parameters numbers math atomics; do
    check "the kernel of docs/kernel-$topic.md" kernel_compiles "docs/kernel-$topic.md"
done
finish
