/* Results must not depend on the caller's rounding, flushing or traps, so work runs in the
   default floating-point mode. Not <fenv.h>, which would link libm and cannot name flushing. */
#ifndef TRIVET_LIB_BASE_FLOAT_MODE_H
#define TRIVET_LIB_BASE_FLOAT_MODE_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t trivet_float_mode;

/* For use before the mode is reset: the caller's may take a denormal for zero. */
static inline bool trivet_is_zero(double value)
{
    const union {
        double value;
        uint64_t bits;
    } number = {value};
    return number.bits << 1 == 0;
}

#if defined(__SSE2__)
#include <xmmintrin.h>

enum {
    TRIVET_DEFAULT_FLOAT_MODE = 0x1f80
};

static inline trivet_float_mode trivet_swap_float_mode(trivet_float_mode mode)
{
    const unsigned before = _mm_getcsr();
    if (before != mode)
        _mm_setcsr((unsigned)mode);
    return before;
}

/* The lowest bits only record exceptions. Clearing them would cost each call two slow writes. */
static inline trivet_float_mode trivet_reset_float_mode(void)
{
    const unsigned before = _mm_getcsr();
    if ((before & ~(unsigned)_MM_EXCEPT_MASK) != TRIVET_DEFAULT_FLOAT_MODE)
        _mm_setcsr(TRIVET_DEFAULT_FLOAT_MODE);
    return before;
}

#elif defined(__aarch64__)

enum {
    TRIVET_DEFAULT_FLOAT_MODE = 0
};

static inline trivet_float_mode trivet_swap_float_mode(trivet_float_mode mode)
{
    trivet_float_mode before;
    __asm__ volatile("mrs %0, fpcr" : "=r"(before));
    if (before != mode)
        __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    return before;
}

#else

/* On other CPUs the caller's mode applies. */
enum {
    TRIVET_DEFAULT_FLOAT_MODE = 0
};

static inline trivet_float_mode trivet_swap_float_mode(trivet_float_mode mode)
{
    return mode;
}

#endif

#ifndef __SSE2__
static inline trivet_float_mode trivet_reset_float_mode(void)
{
    return trivet_swap_float_mode(TRIVET_DEFAULT_FLOAT_MODE);
}
#endif

#endif
