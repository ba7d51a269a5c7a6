#!/bin/sh
# What trivet-kernel makes of parameters, and what it says of vectorisation.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"

# refuses WORDS LINE...
refuses() {
    words=$1
    shift
    printf '%s\n' "$@" >k.trv
    fails_saying "$words" without_cuda k.trv -o k.c
}

# A source may have been written before the language had these names.
keeps_its_own_names() {
    printf '%s\n' '#define ROWS 2' '#define IN(T) GLOBAL const T *' \
        'HELPER float READ_PIXEL(IN(float) p, int COLUMNS) { return p[COLUMNS]; }' \
        'HELPER float ELEMENT(float SAMPLE_BILINEAR) { return SAMPLE_BILINEAR * ROWS; }' \
        'KERNEL_2D k(OUT(float) y, IN_IMAGE(float) p)' \
        '{ EACH_2D(i, j) y[i + j] = ELEMENT(READ_PIXEL(p, 1)); }' >k.trv
    printf '%s\n' '#include "k.h"' 'int main(void) { float y = 0, p[] = {1, 4}; trivet_context *c;' \
        'trivet_open(&c, "cpu"); k(c, trivet_range2(1, 1), trivet_host(&y, 1),' \
        'trivet_as_image(trivet_host(p, 2), 2, 1, 1, 8)); trivet_close(c); return y != 8; }' >uses-k.c
    without_cuda k.trv -o k.c && build uses-k uses-k.c k.c && ./uses-k
}

# takes_structs_from_a_header COMPILER...
takes_structs_from_a_header() {
    printf '%s\n' 'typedef double real;' 'typedef struct gain gain;' 'struct gain { real by; };' >gain.h
    printf '%s\n' '#include "gain.h"' \
        'KERNEL k(IN(gain) g, real a, OUT(real) y) { EACH(i) y[i] = a * g[i].by; }' >k.trv
    printf '%s\n' '#include "k.h"' 'int main(void) { real y = 0; const gain g[] = {{7}};' \
        'trivet_context *c; trivet_open(&c, "cpu");' \
        'k(c, trivet_range1(1), trivet_host_structs(g, 1), 2, trivet_host(&y, 1));' \
        'trivet_close(c); return y != 14; }' >uses-k.c
    # shellcheck disable=SC2046 # the flags are separate words
    without_cuda k.trv -o k.c && $CC -c k.c $(pkg-config --cflags trivet) &&
        build_with "$*" uses-k uses-k.c -x none k.o && ./uses-k
}

# explains COMPILER: only the loop of unknown length is left, and with a reason.
explains() {
    cat >loops.trv <<'END'
KERNEL twice(OUT(float) y, IN(float) x) { EACH(i) y[i] = 2 * x[i]; }
KERNEL_2D edges(OUT_IMAGE(uint8_t, 1) out, IN_IMAGE(uint8_t, 1) in, trivet_border border)
{
    EACH_2D(x, y) PIXEL(out, x, y, 0) =
        READ_PIXEL(in, x + 1, y - 1, 0, border, 0) ^ READ_PIXEL(in, x - 1, y + 1, 0, border, 0);
}
KERNEL steps(OUT(uint32_t) y, IN(uint32_t) x)
{
    EACH(i) {
        uint32_t count = 0;
        for (uint32_t v = x[i]; v > 1; v = v & 1 ? 3 * v + 1 : v / 2)
            count++;
        y[i] = count;
    }
}
HELPER float last(IN(float) x) { return x[LENGTH(x) - 1]; }
KERNEL scaled(OUT(float) y, IN(float) x) { const float l = last(x); EACH(i) y[i] = l * x[i]; }
KERNEL alike(OUT(float) y, IN(float) x) { const float l = last(x); EACH(i) y[i] = l * x[i]; }
END
    without_cuda --cc="$1" --clang=no --explain-vectorisation loops.trv -o loops.c 2>said
    cat said && [ "$(wc -l <said)" -eq 1 ] &&
        grep -q '^loops.trv:9: note: this EACH of steps is not vectorised: .' said
}

has_a_header_that_compiles() {
    # shellcheck disable=SC2046 # the flags are separate words
    printf '%s\n' "$@" >k.trv && without_cuda k.trv -o k.c && $CC -fsyntax-only $(pkg-config --cflags trivet) -x c k.h
}

whole='HELPER float last(IN(float) x) { return x[LENGTH(x) - 1]; }'
check 'a typedef defined in two ways' refuses 'k.trv:4: error: a kernel takes real' \
    '#if WIDE' 'typedef double real;' '#else' 'typedef float real;' '#endif' 'KERNEL k(OUT(real) y) {}'
check 'a typedef of an array' refuses 'put the array in a struct' 'typedef float v[3];' \
    'KERNEL k(OUT(v) y) {}'
check 'a typedef of long' refuses 'use int64_t' 'typedef long n;' 'KERNEL k(OUT(n) y) {}'
check 'an image of structs' refuses 'hold numbers' 'struct s { int a; };' \
    'KERNEL k(OUT_IMAGE(struct s) y) {}'
check 'five channels' refuses '1, 2, 3 or 4' 'KERNEL k(OUT_IMAGE(float, 5) y) {}'
check 'a count of floats' refuses 'an IN_COUNT is' 'KERNEL k(INOUT(int) y, IN_COUNT(float) n) {}'
check 'a count and an OUT' refuses 'make that INOUT' 'KERNEL k(OUT(int) y, IN_COUNT(int) n) {}'
check 'a count of a plane' refuses 'one dimension' 'KERNEL_2D k(INOUT(int) y, IN_COUNT(int) n) {}'
check 'part of an array for the whole' refuses 'k.trv:3: error: last takes x whole' "$whole" \
    'KERNEL k(INOUT(float) y) {' 'EACH(i) y[i] = last(y + 1); }'
check 'local memory for the whole' refuses 'k.trv:3: error: only an array that is a parameter' "$whole" \
    'GROUP_KERNEL(4) k(INOUT(float) y) { LOCAL float t[4];' 'PHASE(j) y[j] = last(t); }'
check 'an array for an image' refuses 'k.trv:2: error: this needs an image' 'KERNEL k(INOUT(float) y) {' \
    'EACH(i) y[i] = WIDTH(y); }'
check 'a length that is the size of a struct' has_a_header_that_compiles 'typedef struct { float a; } part;' \
    'typedef struct { uint8_t raw[sizeof(part)]; } bytes;' 'KERNEL k(INOUT(bytes) p) { EACH(i) p[i].raw[0] = 1; }'
check 'part of an array through a macro' refuses 'does not compile as C' "$whole" \
    '#define LAST(a) last(a)' 'KERNEL k(INOUT(float) y) { EACH(i) y[i] = LAST(y + 1); }'
check "a source's own names" keeps_its_own_names
check 'typedefs and structs from a header' takes_structs_from_a_header "$CC"
if is_unsanitized && command -v c++ >/dev/null; then
    check 'the same from C++' takes_structs_from_a_header c++ -x c++
else
    skip 'the same from C++' 'no C++ compiler suits this build'
fi
for compiler in gcc clang; do
    if command -v $compiler >/dev/null; then
        check "what $compiler does not vectorise" explains $compiler
    else
        skip "what $compiler does not vectorise" 'it is not installed'
    fi
done
check 'vectorisation with no compiler' fails_saying 'needs gcc, clang or clang-cl' \
    without_cuda --cc=no --explain-vectorisation k.trv -o k.c
finish
