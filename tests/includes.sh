#!/bin/sh
# The check of includes passes this tree, and notices each kind of fault in a copy of it.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/tap.sh
. "$abs_top_srcdir/tests/tap.sh"
checker=$abs_top_srcdir/build-aux/check-includes

# notices TEXT FILE HEADER
notices() {
    rm -rf "$work/tree" && mkdir "$work/tree" &&
        (cd "$abs_top_srcdir" && find tools kernels language lib -name '*.[ch]' -o -name '*.trv' | tar -cf - -T -) |
        tar -xf - -C "$work/tree" && chmod -R u+w "$work/tree" && echo "#include $3" >>"$work/tree/$2" &&
        fails_saying "$1" "$checker" "$work/tree"
}

check 'includes point down' "$checker"
check 'one that points up is noticed' notices 'above it' lib/memory/pool.c '"lib/call/job.h"'
check 'so is a way round lib/family.h' notices 'only lib/family.h' kernels/sort/gpu.c '"lib/base/types.h"'
check 'so is common/ using a family' notices 'no family' kernels/common/fill.c '"kernels/scan/scan.h"'
check 'so is the language using the library' notices 'kernels alone' language/simt.h '"lib/base/types.h"'
check 'so is a call to the system outside lib/os' notices 'operating system' lib/call/run.c '<unistd.h>'
check 'so is a context that families can see into' notices 'inside of a context' lib/call/job.h '"lib/device/context.h"'
check 'so are two files that use each other' notices 'each other' lib/memory/buffer.c '"lib/memory/pool.h"'
check 'so are two families that use each other' notices 'each other' kernels/scan/scan.c '"kernels/select/compact.h"'
check 'so is a file in no room' notices 'in no room' lib/stray.c '<stdio.h>'
finish
