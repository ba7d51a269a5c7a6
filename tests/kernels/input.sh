#!/bin/sh
# How trivet-kernel reads its input and treats its output.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"

cat >main.c <<'END'
#include "scale.h"
#include <stdio.h>
int main(void)
{
    float x[2] = {1, 2};
    trivet_context *ctx;
    if (trivet_open(&ctx, "cpu") || scale(ctx, trivet_range1(2), 3, trivet_host(x, 2)))
        return 1;
    printf("%g %g\n", x[0], x[1]);
    trivet_close(ctx);
    return 0;
}
END
scale='KERNEL scale(float a, INOUT(float) x) { EACH(i) x[i] *= a; }'

# scales FILE [OPTION]...: the kernel in it must triple two numbers.
scales() {
    without_cuda "$@" -o scale.c && build scale main.c scale.c && [ "$(./scale)" = '3 6' ]
}

reads_a_file_from_windows() {
    printf '\357\273\277KERNEL  scale ( const float a , // why\r\n\tINOUT ( float ) x )\r\n' >dos.trv
    printf '{\r\n EACH(i) x[i] *= a;\r\n}' >>dos.trv
    scales dos.trv
}

ignores_comments_and_strings() {
    printf '%s\n' '/* KERNEL a( */ // KERNEL b(' '#define TEXT "KERNEL c( /*"' "$scale" >prose.trv
    scales prose.trv
}

takes_odd_file_names() {
    # shellcheck disable=SC2016 # it must stay text
    name='a "b" ??- \c $(d).trv'
    echo "$scale" >"$name" && scales "$name"
}

follows_includes_and_lists_them() {
    mkdir -p 'my headers'
    printf '%s\n' '#pragma once' '#include <stdint.h>' '#include "times.h"' \
        'HELPER float times(float a, float b) { return a * b * UNIT; }' >'my headers/times.h'
    printf '%s\n' '#include "times.h"' '  #  include "times.h" /* again */' \
        'KERNEL scale(float a, INOUT(float) x) { EACH(i) x[i] = times(a, x[i]); }' >uses.trv
    scales uses.trv -I 'my headers/' -D UNIT=1 --depfile=scale.d &&
        grep '^scale.c: uses.trv my\\ headers/*times.h' scale.d
}

# tangle OPENING: 17 headers, each of which includes all those before it.
tangle() {
    for i in $(seq 17); do
        {
            echo "$1" | sed "s/NAME/H$i/g" | tr '|' '\n'
            seq $((i - 1)) | sort -rn | sed 's/.*/#include "h&.h"/'
            printf 'HELPER float f%s(float v) { return v; }\n#endif /* end */\n' "$i"
        } >"h$i.h"
    done
    printf '%s\n' '#if 0' '#include "h17.h"' '#else' '#include "h17.h"' '#endif' '#include "h3.h"' \
        'KERNEL scale(float a, INOUT(float) x) { EACH(i) x[i] *= f1(f17(a)); }' >tangle.trv
}

reads_guarded_headers_once() {
    for opening in '#ifndef NAME|#define NAME' '/* why */|# if !defined(NAME)|#  define NAME 1'; do
        tangle "$opening" && scales tangle.trv && [ "$(wc -c <scale.c)" -lt 1000000 ] || return
    done
}

refuses_too_many_includes() {
    tangle '#if !NAME|#define NAME 1' && fails_saying 'past the limit of 4096 includes' scales tangle.trv
}

reads_a_header_again_if_its_guard_is_undefined() {
    printf '%s\n' '#ifndef ONCE' '#define ONCE' 'x[i] += a;' '#endif' >step.h
    printf '%s\n' 'KERNEL scale(float by, INOUT(float) x) { EACH(i) { const float a = x[i];' \
        '#include "step.h"' '#include "step.h"' '#undef ONCE' '#include "step.h"' '} }' >twice.trv
    scales twice.trv
}

takes_a_struct_whose_comment_names_macros() {
    printf '%s\n' '#define GENTLE 1' "#define TWICE(x) \\" '    (2 * (x))' \
        'enum { FAST = TWICE(2) };' 'struct rule { int mode; /* GENTLE, FAST, or see TWICE */ };' "$scale" \
        'KERNEL apply(struct rule r, OUT(int) x) { EACH(i) x[i] = TWICE(r.mode); }' >named.trv
    scales named.trv && grep -x '#define GENTLE 1' scale.h && ! grep 'define TWICE' scale.h
}

# refuses TEXT SOURCE: the source stands on line 2.
refuses() {
    printf '\n%s\n' "$2" >bad.trv
    fails_saying "$1" without_cuda bad.trv -o bad.c && [ ! -e bad.c ] && [ ! -e bad.h ]
}

keeps_a_file_that_it_did_not_write() {
    echo "$scale" >mine.trv && echo 'int mine;' >mine.h &&
        fails_saying 'mine.h exists' trivet-kernel mine.trv -o mine.c && grep -x 'int mine;' mine.h
}

refuses_utf_16() {
    printf 'K\000E\000' >wide.trv && fails_saying 'UTF-16' trivet-kernel wide.trv -o wide.c
}

check 'macros that a comment in a struct names' takes_a_struct_whose_comment_names_macros
check 'a byte order mark, CRLF and odd spacing' reads_a_file_from_windows
check 'KERNEL in comments and strings' ignores_comments_and_strings
check 'quotes and trigraphs in a file name' takes_odd_file_names
check 'includes, -I, -D and --depfile' follows_includes_and_lists_them
check 'guarded headers that include each other' reads_guarded_headers_once
check 'headers that multiply' refuses_too_many_includes
check 'a guard that is undefined again' reads_a_header_again_if_its_guard_is_undefined
check 'a pointer parameter' refuses 'bad.trv:2: error: a parameter cannot be a pointer' \
    'KERNEL k(float *x) {}'
check 'a type that differs between devices' refuses 'use uint64_t' 'KERNEL k(size_t n, OUT(int) x) {}'
check 'lower-case OUT' refuses 'in capitals' 'KERNEL k(out(int) x) {}'
check 'lower-case KERNEL' refuses 'has no kernel' 'kernel k(OUT(int) x) {}'
check 'a return type' refuses 'leave out void' 'KERNEL void k(OUT(int) x) {}'
check 'no output' refuses 'no OUT or INOUT' 'KERNEL k(IN(int) x) {}'
check 'a repeated parameter' refuses 'two parameters' 'KERNEL k(int x, OUT(int) x) {}'
check 'a repeated kernel' refuses 'already a kernel' "$scale $scale"
check 'a line that stops short' refuses "expected ')'" 'KERNEL k(OUT(int) x'
check 'a missing include' refuses 'cannot find "gone.h"' '#include "gone.h"'
check 'an unknown type' refuses 'flaot is neither' 'KERNEL k(flaot a, OUT(int) x) {}'
check 'a pointer in a struct' refuses 'bad.trv:2: error: a struct that a kernel takes' \
    'struct s { float *p; }; KERNEL k(struct s a, OUT(int) x) {}'
check 'a long in a nested struct' refuses 'use int64_t' \
    'typedef struct { long n; } t; struct s { t in[2]; }; KERNEL k(struct s a, OUT(int) x) {}'
check 'a 64-bit constant as ULL' refuses 'bad.trv:2: error: long long' \
    'KERNEL k(OUT(int) x) { EACH(i) x[i] = i * 5ULL >> 32; }'
check "a struct's size that depends on #if" refuses 'uses N, so define it once' \
    "$(printf '%s\n' '#if X' '#define N 8' '#else' '#define N 2' '#endif' 'struct s { int a[N]; };' \
        'KERNEL k(struct s v, OUT(int) x) {}')"
check 'a size that a comment names first' refuses 'uses TWICE, so define it once' \
    "$(printf '%s\n' "#define TWICE(x) \\" '(2 * (x))' '#define N TWICE(2)' \
        'struct s { int n; /* at most N */ int a[N]; };' 'KERNEL k(struct s v, OUT(int) x) {}')"
check 'a system header' refuses 'can include only' '#include <stdio.h>'
check 'UTF-16' refuses_utf_16
check 'a missing file' fails_saying 'cannot read gone.trv' trivet-kernel gone.trv -o gone.c
check "someone else's file" keeps_a_file_that_it_did_not_write
finish
