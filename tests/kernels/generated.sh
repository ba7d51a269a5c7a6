#!/bin/sh
# The tutorial, the examples, and what is promised of generated code.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"
examples=$abs_top_srcdir/examples
extract_tutorial

tutorial_runs() {
    sed "s/^trivet-kernel /&$nvcc_options /; s/--cflags/$static &/" build.sh | sh -e &&
        same_everywhere ./wave
}

tutorial_mistake_is_caught() {
    mkdir mistake && cp main.c mistake/ && sed 's/samples\[i\]/samples[i + 1]/' wave.trv >mistake/wave.trv &&
        cd mistake && without_cuda wave.trv -o wave.c && build wave main.c wave.c &&
        fails_saying "$(grep '^wave: item' "$abs_top_srcdir/docs/kernel-tutorial.md")" \
            env TRIVET_CHECK=1 TRIVET_DEVICE=cpu ./wave
}

# build_example FOLDER KERNEL-FILE
build_example() {
    with_cuda "$examples/$1/$2.trv" -o "$2.c" && build "$1" -I. "$examples/$1/main.c" "$2.c"
}

pricer_meets_the_formula() {
    build_example option-pricer paths && same_everywhere ./option-pricer &&
        awk '/^price/ { exit !($2 + 0 > 8 && ($2 - $5) ^ 2 < 0.02 ^ 2) }' on-cpu &&
        grep '^price' on-cpu >price
}

bodies_fall_together() {
    build_example n-body gravity && same_everywhere ./n-body &&
        awk '/^mean/ { exit !($4 + 0 > 2.8 && $4 + 0 < 3.2 && $6 < $4 - 0.2 && $6 > 2) }' on-cpu
}

# keeps_its_bits COMPILER
keeps_its_bits() {
    build_with "$1" again -I. "$examples/option-pricer/main.c" paths.c &&
        TRIVET_DEVICE=cpu ./again | grep '^price' | cmp - price
}

rounds_pairs_of_doubles() {
    printf '%s\n' 'KERNEL narrow(INOUT(trivet_cf64) z)' \
        '{ EACH(i) z[i] = trivet_cf64_of((float)z[i].re, (float)z[i].im); }' >narrow.trv
    cat >uses-narrow.c <<'END'
#include "narrow.h"
int main(void)
{
    trivet_cf64 z[] = {{1.3, 0.7}};
    trivet_context *ctx;
    if (trivet_open(&ctx, "cpu") || narrow(ctx, trivet_range1(1), trivet_host(z, 1)))
        return 2;
    trivet_close(ctx);
    return z[0].re != 1.3f || z[0].im != 0.7f;
}
END
    without_cuda narrow.trv -o narrow.c && build_with "$CC -O2" uses-narrow uses-narrow.c narrow.c && ./uses-narrow
}

is_the_same_from_run_to_run() {
    mkdir one two && (cd one && with_cuda ../wave.trv -o wave.c) && (cd two && with_cuda ../wave.trv -o wave.c) &&
        diff -r one two
}

serves_cxx() {
    # shellcheck disable=SC2046 # the flags are separate words
    $CC -O2 -c wave.c $(pkg-config --cflags trivet) &&
        build_with c++ wave-cxx -x c++ main.c -x none wave.o && ./wave-cxx
}

# packs 0|1 MACRO STATEMENT: whether the library may close the gaps of a kernel's image.
packs() {
    printf '%s\n' "#define $2" 'KERNEL_2D k(OUT(float) out, IN_IMAGE(float) in, int pitch)' \
        "{ EACH_2D(x, y) { $3; } }" >k.trv
    printf '%s\n' '#include "k.c"' \
        "int main(void) { return k_kernel.parameters[1].takes_any_stride != $1; }" >uses-k.c
    without_cuda k.trv -o k.c && build uses-k uses-k.c && ./uses-k
}
packs_only_without_pointers() {
    packs 1 'HERE PIXEL(in, x, y, 0)' 'out[x] = x & 1 && y ? HERE : (float)(1 & WIDTH(in))' &&
        packs 0 UNUSED 'out[x] = (&(PIXEL(in, x, y, 0)))[pitch]' &&
        packs 0 'HERE PIXEL(in, x, y, 0)' 'out[x] = ((GLOBAL const float *)&HERE)[pitch]' &&
        packs 0 'ADDRESS &' 'out[x] = (ADDRESS PIXEL(in, x, y, 0))[pitch]' &&
        packs 0 UNUSED 'out[x] = ROW(in, 0)[y * pitch + x]'
}

takes_a_struct_from_a_header() {
    echo 'struct gain { double by; };' >gain.h
    printf '%s\n' '#include "gain.h"' 'KERNEL k(struct gain g, OUT(double) y) { EACH(i) y[i] = g.by; }' >k.trv
    printf '%s\n' '#include "k.h"' 'int main(void) { double y = 0; trivet_context *c; trivet_open(&c, "cpu");' \
        'k(c, trivet_range1(1), (struct gain){7}, trivet_host(&y, 1)); trivet_close(c); return y != 7; }' >uses-k.c
    without_cuda k.trv -o k.c && build uses-k uses-k.c k.c && ./uses-k
}

two_files_share_a_struct_and_a_helper() {
    printf '%s\n' '#define HALF 2' 'enum { TAPS = 2 * HALF };' 'typedef struct { int w[TAPS]; } taps;' \
        'HELPER int last(taps t) { return t.w[TAPS - 1]; }' >taps.h
    for name in one two; do
        printf '#include "taps.h"\nKERNEL %s(taps t, OUT(int) y) { EACH(i) y[i] = last(t); }\n' $name >$name.trv
        without_cuda $name.trv -o $name.c || return
    done
    printf '%s\n' '#include "one.h"' '#include "two.h"' \
        'int main(void) { int y = 0; trivet_context *c; trivet_open(&c, "cpu");' \
        'two(c, trivet_range1(1), (taps){{1, 2, 3, 4}}, trivet_host(&y, 1)); trivet_close(c); return y != 4; }' >both.c
    build both both.c one.c two.c && ./both
}

gdb_steps_through_a_kernel() {
    build_with "$CC -O0 -g" wave-debug main.c wave.c &&
        TRIVET_DEVICE=cpu TRIVET_THREADS=1 gdb -nx -batch -ex 'break wave.trv:5 if i == 7' -ex run \
            -ex next -ex 'print t' -ex 'print pitch' ./wave-debug >session 2>&1
    cat session
    grep '^6.*samples\[i\] = ' session && grep -E '= (7\.0|6\.9).*e-05' session && grep '= 500$' session
}

check 'the tutorial builds and runs' tutorial_runs
check "the checking mode catches the tutorial's mistake" tutorial_mistake_is_caught
check 'option-pricer agrees with Black and Scholes' pricer_meets_the_formula
check 'n-body contracts' bodies_fall_together
skip_absent_devices
check 'the same bits at -O0' keeps_its_bits "$CC -O0"
check "the same bits with a distribution's flags" keeps_its_bits \
    "$CC -O2 -g -flto -fstack-protector-strong -D_FORTIFY_SOURCE=2 -Werror=format-security"
if [ "$(uname -m)" = x86_64 ]; then
    check 'the same bits with -march=native' keeps_its_bits "$CC -O3 -march=native"
fi
if command -v clang >/dev/null && is_unsanitized; then
    check 'the same bits with clang' keeps_its_bits 'clang -O2 -march=native'
else
    skip 'the same bits with clang' 'no clang to match this build'
fi
check 'a pair of doubles is rounded to floats' rounds_pairs_of_doubles
check 'the same output from run to run' is_the_same_from_run_to_run
check 'two files that share a struct and a helper' two_files_share_a_struct_and_a_helper
check 'a struct defined in a header' takes_a_struct_from_a_header
check 'an image loses its gaps only if the kernel can have no pointer into it' packs_only_without_pointers
if command -v c++ >/dev/null && is_unsanitized; then
    check 'a call from C++' serves_cxx
else
    skip 'a call from C++' 'no C++ compiler to match this build'
fi
if gdb -nx -batch -ex run /bin/true 2>&1 | grep -q 'exited normally'; then
    check 'gdb steps through a kernel' gdb_steps_through_a_kernel
else
    skip 'gdb steps through a kernel' 'gdb is not installed, or may not trace here'
fi
finish
