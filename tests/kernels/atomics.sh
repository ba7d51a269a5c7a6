#!/bin/sh
# Atomics that cannot be had: on a float, and of 64 bits on a device without them.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"

advises_on_floats() {
    printf '\nKERNEL k(INOUT(float) y) {\nEACH(i) %s;\n}\n' "$1" >float.trv
    fails_saying 'to sum floats, add trivet_f32_to_fixed' trivet-kernel --nvcc=no float.trv -o float.c >said
    cat said && grep 'float\.trv:3:' said && grep 'error.*to sum floats' said && [ "$(grep -c error: said)" = 1 ]
}

cat >main.c <<'END'
#include "counts.h"
#include "tests/kernels/expect.h"

int main(void)
{
    trivet_context *ctx;
    int64_t wide[2] = {INT64_C(1) << 40, 0};
    uint32_t narrow[1] = {0};
    OK(trivet_open(&ctx, NULL));
    OK(COUNT(ctx, trivet_range1(1000), trivet_host(wide, 2), trivet_host(narrow, 1)));
    EXPECT(wide[0] + narrow[0] == (INT64_C(1) << 40) + INT64_C(1000) * 4000000);
    puts(trivet_context_counters(ctx)->device_calls > 0 ? "on the GPU" : "on the CPU");
    trivet_close(ctx);
    return 0;
}
END

# runs_on GPU|CPU FAKE KERNEL STATEMENT...: the statements are the items of kernels k1, k2 and so on.
runs_on() {
    place=$1 fake=$2 kernel=$3 number=0
    shift 3
    printf '%s\n' 'typedef int64_t total;' "$helper" >counts.trv
    for statement in "$@"; do
        number=$((number + 1))
        printf 'KERNEL k%s(INOUT(int64_t) wide, INOUT(uint32_t) narrow) { EACH(i) {\n%s\n} }\n' \
            $number "$statement" >>counts.trv
    done
    trivet-kernel --cc=no --nvcc=no counts.trv -o counts.c &&
        build counts -O0 -I"$abs_top_srcdir" -DCOUNT="$kernel" main.c counts.c &&
        says "on the $place" "$fake_opencl" FAKE="gpu $fake" TRIVET_PREFER_DEVICE=1 ./counts
}
helper=
adds_wide='ATOMIC_ADD(&wide[0], 4000000);'
adds_narrow='ATOMIC_ADD(narrow + wide[1], 4000000);'
adds_unseen='GLOBAL total *sum = wide; ATOMIC_ADD(sum, 4000000);'

falls_to_the_cpu() {
    runs_on GPU '' k1 "$adds_wide" && runs_on CPU narrow k1 "$adds_wide" &&
        says 'has no 64-bit atomics, which the kernel k1 needs' \
            "$fake_opencl" FAKE='gpu narrow' TRIVET_DEVICE=opencl ./counts &&
        says '64-bit atomics run on the CPU' "$fake_opencl" FAKE='gpu narrow' trivet devices
}

spares_narrow_kernels() {
    runs_on GPU narrow k2 "$adds_wide" "$adds_narrow" &&
        runs_on GPU narrow k1 'ATOMIC_ADD((GLOBAL uint32_t *)wide, 4000000);'
}

sees_through_disguises() {
    runs_on CPU narrow k1 "$adds_unseen" &&
        says 'has no 64-bit atomics' "$fake_opencl" FAKE='gpu narrow' TRIVET_DEVICE=opencl ./counts &&
        runs_on CPU narrow k2 "$adds_wide" "$adds_unseen" &&
        runs_on CPU narrow k2 "$adds_wide" 'GLOBAL total *narrow = wide; ATOMIC_ADD(narrow, 4000000);' &&
        helper='HELPER void add(GLOBAL int64_t *sum) { ATOMIC_ADD(sum, 4000000); }' &&
        runs_on CPU narrow k1 'add(wide);'
}

tells_parameters_apart() {
    helper='HELPER void add(GLOBAL uint32_t *n, INOUT(int64_t) sums) { ATOMIC_ADD(&sums[0], 4000000 + *n); }' &&
        runs_on CPU narrow k2 "$adds_wide" 'add(&narrow[0], wide);' &&
        helper='HELPER void add(INOUT(uint32_t) n) { ATOMIC_ADD(&n[0], 4000000); }' &&
        runs_on GPU narrow k2 "$adds_wide" 'add(narrow);' &&
        helper='typedef GLOBAL int64_t *place;' &&
        runs_on CPU narrow k2 "$adds_wide" 'place narrow = wide; ATOMIC_ADD(narrow, 4000000);'
}

lets_a_source_adapt() {
    runs_on GPU narrow k1 "$(printf '%s\n' '#if TRIVET_HAS_WIDE_ATOMICS' "$adds_wide" '#else' "$adds_narrow" '#endif')"
}

check 'adding to a float' advises_on_floats 'ATOMIC_ADD(&y[0], 1.5f)'
check 'exchanging a float' advises_on_floats 'y[i] = ATOMIC_COMPARE_EXCHANGE(y, 0, 1)'
with_pocl 'a GPU without 64-bit atomics leaves them to the CPU, or refuses if it was named' falls_to_the_cpu
with_pocl 'it runs kernels with 32-bit atomics' spares_narrow_kernels
with_pocl 'it never runs 64-bit ones that a typedef or a helper hides' sees_through_disguises
with_pocl "it tells a helper's parameters apart, and distrusts a typedef of a pointer" tells_parameters_apart
with_pocl 'it runs a source that has code for it' lets_a_source_adapt
finish
