/* What clang needs in place of the CUDA toolkit's headers. It comes before gpu.h. */
#include <stdint.h>

#define __CUDACC__ 1
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define TRIVET_INTRINSIC static __device__ __forceinline__

struct trivet_place {
    unsigned x, y, z;
};

#define TRIVET_PLACE_IN(name)                                                                      \
    (trivet_place{(unsigned)__nvvm_read_ptx_sreg_##name##_x(),                                     \
                  (unsigned)__nvvm_read_ptx_sreg_##name##_y(),                                     \
                  (unsigned)__nvvm_read_ptx_sreg_##name##_z()})
#define threadIdx TRIVET_PLACE_IN(tid)
#define blockIdx TRIVET_PLACE_IN(ctaid)

/* Each of these is one instruction, or a few. C++ overloads them for floats, as the toolkit does.
 */
#define TRIVET_UNARY(name)                                                                         \
    TRIVET_INTRINSIC float name##f(float x)                                                        \
    {                                                                                              \
        return __builtin_##name##f(x);                                                             \
    }                                                                                              \
    TRIVET_INTRINSIC float name(float x)                                                           \
    {                                                                                              \
        return __builtin_##name##f(x);                                                             \
    }                                                                                              \
    template <typename Number> TRIVET_INTRINSIC double name(Number x)                              \
    {                                                                                              \
        return __builtin_##name((double)x);                                                        \
    }
#define TRIVET_BINARY(name)                                                                        \
    TRIVET_INTRINSIC float name##f(float a, float b)                                               \
    {                                                                                              \
        return __builtin_##name##f(a, b);                                                          \
    }                                                                                              \
    TRIVET_INTRINSIC float name(float a, float b)                                                  \
    {                                                                                              \
        return __builtin_##name##f(a, b);                                                          \
    }                                                                                              \
    template <typename A, typename B> TRIVET_INTRINSIC double name(A a, B b)                       \
    {                                                                                              \
        return __builtin_##name((double)a, (double)b);                                             \
    }

TRIVET_UNARY(ceil)
TRIVET_UNARY(fabs)
TRIVET_UNARY(floor)
TRIVET_UNARY(nearbyint)
TRIVET_UNARY(rint)
TRIVET_UNARY(sqrt)
TRIVET_UNARY(trunc)
TRIVET_BINARY(copysign)
TRIVET_BINARY(fmax)
TRIVET_BINARY(fmin)

TRIVET_INTRINSIC float fmaf(float a, float b, float c)
{
    return __builtin_fmaf(a, b, c);
}

TRIVET_INTRINSIC float fma(float a, float b, float c)
{
    return __builtin_fmaf(a, b, c);
}

TRIVET_INTRINSIC double fma(double a, double b, double c)
{
    return __builtin_fma(a, b, c);
}

TRIVET_INTRINSIC int abs(int x)
{
    return (int)(x < 0 ? 0u - (unsigned)x : (unsigned)x);
}

#define TRIVET_PREDICATE(name)                                                                     \
    template <typename Real> TRIVET_INTRINSIC bool name(Real x)                                    \
    {                                                                                              \
        return __builtin_##name(x);                                                                \
    }
#define TRIVET_COMPARISON(name)                                                                    \
    template <typename A, typename B> TRIVET_INTRINSIC bool name(A a, B b)                         \
    {                                                                                              \
        return __builtin_##name(a, b);                                                             \
    }

TRIVET_PREDICATE(isfinite)
TRIVET_PREDICATE(isinf)
TRIVET_PREDICATE(isnan)
TRIVET_PREDICATE(isnormal)
TRIVET_PREDICATE(signbit)
TRIVET_COMPARISON(isgreater)
TRIVET_COMPARISON(isgreaterequal)
TRIVET_COMPARISON(isless)
TRIVET_COMPARISON(islessequal)
TRIVET_COMPARISON(islessgreater)
TRIVET_COMPARISON(isunordered)

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

#define atomicAdd(place, value) __atomic_fetch_add(place, value, __ATOMIC_RELAXED)
#define atomicMin(place, value) __atomic_fetch_min(place, value, __ATOMIC_RELAXED)
#define atomicMax(place, value) __atomic_fetch_max(place, value, __ATOMIC_RELAXED)
#define atomicAnd(place, value) __atomic_fetch_and(place, value, __ATOMIC_RELAXED)
#define atomicOr(place, value) __atomic_fetch_or(place, value, __ATOMIC_RELAXED)
#define atomicXor(place, value) __atomic_fetch_xor(place, value, __ATOMIC_RELAXED)
#define atomicExch(place, value) __atomic_exchange_n(place, value, __ATOMIC_RELAXED)

template <typename Word> TRIVET_INTRINSIC Word atomicCAS(Word *place, Word expected, Word value)
{
    __atomic_compare_exchange_n(place, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return expected;
}
