/* Each family's cpu.c is compiled once per instruction set, and exports one table each time. */
#ifndef TRIVET_KERNELS_ISA_H
#define TRIVET_KERNELS_ISA_H

#include "lib/family.h"

#include <math.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "-ffast-math would change Trivet's results; take it out of CFLAGS"
#endif

/* Without optimisation, MinGW's gcc crashes as it puts our unaligned AVX vectors on the stack. */
#if defined(__MINGW32__) && defined(__AVX2__) && !defined(__OPTIMIZE__) && !defined(__clang__)
#pragma GCC optimize("O1", "fp-contract=off")
#endif

#define TRIVET_DECLARE_PER_ISA(type, name)                                                         \
    extern const type name##_baseline, name##_avx2, name##_avx512

/* The name of the table that this compilation defines. */
#if defined(TRIVET_BUILDING_AVX512)
#define TRIVET_THIS_ISA(name) name##_avx512
#elif defined(TRIVET_BUILDING_AVX2)
#define TRIVET_THIS_ISA(name) name##_avx2
#else
#define TRIVET_THIS_ISA(name) name##_baseline
#endif

/* The address of the table for a trivet_cpu. */
#ifdef __x86_64__
#define TRIVET_FOR_ISA(cpu, name)                                                                  \
    ((cpu)->isa == TRIVET_ISA_AVX512 ? &name##_avx512                                              \
     : (cpu)->isa == TRIVET_ISA_AVX2 ? &name##_avx2                                                \
                                     : &name##_baseline)
#else
#define TRIVET_FOR_ISA(cpu, name) ((void)(cpu), &name##_baseline)
#endif

/* For the headers that .trv files share with CPU code. */
#define GLOBAL
#define HELPER static inline __attribute__((always_inline, unused))

#endif
