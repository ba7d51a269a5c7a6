#!/bin/sh
# What the language forbids is an error of one line, and what only looks like it compiles.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"
map='KERNEL k(INOUT(float) y, IN(float) x, INOUT(int) n)'
group='GROUP_KERNEL(8) k(INOUT(float) y, IN(float) x, INOUT(int) n)'
tool='without_cuda --clang=no'

# compile HEAD BODY [BEFORE]: the body is on line 3.
compile() {
    printf '%s\n%s {\n%s\n}\n' "$3" "$1" "$2" >k.trv && rm -f k.c
    $tool k.trv -o k.c 2>said
    status=$?
    cat said
    return $status
}

# refuses TEXT HEAD BODY [BEFORE]: TEXT starts with the line's number.
refuses() {
    ! compile "$2" "$3" "$4" && [ "$(wc -l <said)" -eq 1 ] && grep "^k.trv:$1" said && [ ! -e k.c ]
}

# warns TEXT HEAD BODY [BEFORE]
warns() {
    compile "$2" "$3" "$4" && [ "$(wc -l <said)" -eq 1 ] && grep "^k.trv:$1" said
}

# accepts HEAD BODY [BEFORE]: quietly, and with a copy for the checking mode.
accepts() {
    compile "$@" && [ ! -s said ] && grep -q '^TRIVET_DEFINE_SEEN' k.c
}

check 'return in EACH' refuses '3: error: return inside EACH' "$map" 'EACH(i) { if (x[i] < 0) return; }'
check 'return from a macro' refuses '3: error: return inside' "$map" 'EACH(i) { GIVE_UP; }' '#define GIVE_UP return'
check 'break in EACH' refuses '3: error: break inside EACH' "$map" 'for (;;) EACH(i) if (x[i] < 0) break;'
check 'break in a phase' refuses '3: error: break inside a phase' "$group" 'PHASE(j) { do {} while (0); break; }'
check 'goto out of a phase' refuses '3: error: goto cannot' "$group" 'PHASE(j) goto out; out:;'
check 'a variable changed in a phase' refuses '3: error: a phase changes sum' "$group" 'float sum = 0; PHASE(j) sum += x[j];'
check 'an array changed in a phase' refuses '3: error: a phase changes s' "$group" \
    'struct t s[2]; PHASE(j) (s + 0, s[1]).a[0], s[1].a[j]++;' 'struct t { int a[8]; };'
check 'a counter that items share' refuses '3: error: items read and change c' "$map" 'int c = 0; EACH(i) n[i] = c++;'
check 'a maximum that items share' refuses '3: error: items read and change m' "$map" \
    'float m = 0; EACH(i) if (x[i] > m) m = x[i];'
check 'an array written outside EACH' refuses '3: error: y is written outside' "$map" '*(y + 1) = 0;'
check 'local memory written outside a phase' refuses '3: error: t is written outside' "$group" 'LOCAL int t[8]; t[0] = 0;'
check 'an atomic outside a phase' refuses '3: error: ATOMIC_ADD is outside' "$group" 'ATOMIC_ADD(&n[0], 1);'
check 'MINE outside a phase' refuses '3: error: MINE is outside' "$group" 'PRIVATE(int, p); if (MINE(p, 0)) return;'
check 'a reduction inside a phase' refuses '3: error: this is inside a phase' "$group" \
    'LOCAL int t[8]; PHASE(j) { t[j] = j; GROUP_REDUCE(GROUP_ADD, t); }'
check 'LOCAL in an inner block' refuses '3: error: declare LOCAL t' "$group" '{ LOCAL int t[8]; }'
check 'PRIVATE with a value' refuses '3: error: PRIVATE takes no initialiser' "$group" 'PRIVATE(int, p) = {7};'
check 'an atomic on a variable' refuses '3: error: ATOMIC_ADD works on an array' "$map" \
    'EACH(i) { int a[2] = {0}; ATOMIC_ADD(&a[1], 1); }'
check 'a mistake behind a test of limits' refuses '3: error: return inside' "$map" 'EACH(i) return;
#if INT_MAX < 2147483647 || UINT64_MAX < UINT32_C(1) || !defined(FLT_MAX) || LONG_MAX < 1 || !true
#error
#endif'
check 'a mistake after many branches' refuses '3: error: return inside' "$map" \
    "EACH(i) $(awk 'BEGIN { for (j = 0; j < 300; j++) printf "if (i == %d) n[i] = 1; else ", j }') return;"
check 'code that is not followed' warns '3: note: .* rules are not checked' "$map" 'EACH(i) n[i] = ({ 1; });'
check 'recursion' refuses '1: error: . would call itself' "$map" 'EACH(i) n[i] = a(1);' \
    'HELPER int b(int); HELPER int a(int v) { return b(v); } HELPER int b(int v) { return a(v); }'
check 'two changes with no order' fails_saying 'k.trv:3' compile "$map" 'EACH(i) { int j = 0; n[j] = j++; }'
check 'a misspelt exemption' refuses '1: error: this #pragma names kay' "$map" '' '#pragma trivet unchecked kay'
check 'calls with no order' warns '3: warning: one operand changes s' "$map" \
    'EACH(i) { int s = n[i]; n[i] = next(&s) - next(&s); }' 'HELPER int next(int *p) { return ++*p; }'
check 'a large item' warns '2: warning: each item of k holds 64 KiB' "$map" 'EACH(i) y[i] = big(n[i]);' \
    'enum { N = 1 << 7 }; HELPER float big(int j) { float a[N][N] = {{0}}; return a[j][j]; }'

check 'break in an inner loop or switch' accepts "$map" \
    'if (LENGTH(x) < 2) return; EACH(i) { while (n[i]) break; switch (n[i]) { case 1: break; default: goto end; } end:; }'
check 'variables declared first, as in C89' accepts "$map" \
    'int j; float t; EACH(i) { t = 0; for (j = 0; j < 3; j++) t += x[j]; y[i] = t; }'
check 'writes through pointers from outside a phase' accepts "$group" \
    'struct view v = {y}; GLOBAL float *p = y; for (int s = 0; s < 2; s++) PHASE(j) v.at[j] = p[j] = *p; ' \
    'struct view { GLOBAL float *at; };'
check 'a variable of the same name inside a phase' accepts "$group" 'int t = 1; PHASE(j) { int t = j; n[j] = ++t; }'
check 'PRIVATE zeros' accepts "$group" 'PRIVATE(int, p) = {0}; PHASE(j) n[j] = MINE(p, j);'
check 'a sum of many terms' accepts "$map" \
    "EACH(i) n[i] = $(awk 'BEGIN { for (j = 0; j < 300; j++) printf "n[i] * %d + ", j }') 1;"

tool=with_cuda
check 'ordinary C' accepts "$map" \
    '_Static_assert(sizeof(pair) == 8, "two"); EACH(i) { register _Bool b = x[i] > 0; y[i] = at(NULL, b); } }; HELPER void f(void) {' \
    'typedef struct { int a, b; } pair; _Static_assert(1, ""); HELPER float at(const float *restrict p, int j) { return p ? p[j] : 0; };'
if command -v clang >/dev/null; then
    check 'a variable named half' refuses '3: error: half is a keyword of OpenCL' "$map" 'EACH(i) { float half = x[i] / 2; y[i] = half; }'
    check 'a parameter named local' refuses '1: error: local is a keyword' "$map" '' 'HELPER int f(int local) { return local; }'
    check 'a missing GLOBAL' refuses '3: error: .* declared GLOBAL' "$map" 'EACH(i) { const float *p = x; y[i] = p[i]; }'
    check 'a missing IN_LOCAL' refuses '3: error: .* declared IN_LOCAL' "$group" 'LOCAL int t[8]; PHASE(j) f(t);' \
        'HELPER void f(int *p) { (void)p; }'
    check 'static const for CONSTANT' refuses '1: error: .* declared CONSTANT' "$map" '' 'static const int t[2] = {1, 2};'
    check 'a static in a function' refuses '3: error: .* cannot be static' "$map" 'static const int t = 1;'
else
    skip 'advice on OpenCL C' 'clang is not installed'
fi
if [ -n "$one_arch" ]; then
    check 'a variable named new' refuses '3: error: new is a keyword of CUDA' "$map" 'EACH(i) { float new = x[i]; y[i] = new; }'
    check 'a missing HELPER' refuses '3: error: .* declared HELPER' "$map" 'EACH(i) n[i] = f(1);' 'int f(int v) { return v; }'
else
    skip 'advice on CUDA' 'this build has no CUDA'
fi
finish
