/* Atomic operations on integers of 32 and 64 bits, in arrays or local memory. Each returns the
   value that was there, and orders no other memory. */

#define TRIVET_ATOMIC_ADVICE                                                                       \
    "an atomic needs a writable int32_t, uint32_t, int64_t or uint64_t; to sum floats, add "       \
    "trivet_f32_to_fixed(x, bits) to an int64_t"

#define ATOMIC_ADD(place, value) TRIVET_ATOMIC(_add, place, value)
#define ATOMIC_SUB(place, value) TRIVET_ATOMIC(_sub, place, value)
#define ATOMIC_MIN(place, value) TRIVET_ATOMIC(_min, place, value)
#define ATOMIC_MAX(place, value) TRIVET_ATOMIC(_max, place, value)
#define ATOMIC_AND(place, value) TRIVET_ATOMIC(_and, place, value)
#define ATOMIC_OR(place, value) TRIVET_ATOMIC(_or, place, value)
#define ATOMIC_XOR(place, value) TRIVET_ATOMIC(_xor, place, value)
#define ATOMIC_EXCHANGE(place, value) TRIVET_ATOMIC(_xchg, place, value)

#if TRIVET_CUDA

#define TRIVET_HAS_WIDE_ATOMICS 1
#define TRIVET_ATOMIC(operation, place, value) trivet_atomic##operation(place, value)
#define ATOMIC_COMPARE_EXCHANGE(place, expected, value)                                            \
    trivet_atomic_cmpxchg(place, expected, value)

/* CUDA's functions know long long and not long, and take signed types only where order counts. */
/* clang-format off */
template <typename Integer, typename Word, typename Ordered> struct trivet_atomic_types {
    typedef Integer value;
    typedef Word word;
    typedef Ordered ordered;
};
template <typename Other> struct trivet_atomic : trivet_atomic_types<Other, unsigned, unsigned> {
    static_assert(sizeof(Other) == 0, TRIVET_ATOMIC_ADVICE);
};
template <> struct trivet_atomic<int32_t> : trivet_atomic_types<int32_t, unsigned, int> {};
template <> struct trivet_atomic<uint32_t> : trivet_atomic_types<uint32_t, unsigned, unsigned> {};
template <> struct trivet_atomic<int64_t>
    : trivet_atomic_types<int64_t, unsigned long long, long long> {};
template <> struct trivet_atomic<uint64_t>
    : trivet_atomic_types<uint64_t, unsigned long long, unsigned long long> {};
/* clang-format on */

#define TRIVET_DEFINE_ATOMIC(name, function, kind, sign)                                           \
    template <typename Integer>                                                                    \
    TRIVET_INLINE Integer name(Integer *place, typename trivet_atomic<Integer>::value value)       \
    {                                                                                              \
        typedef typename trivet_atomic<Integer>::kind word;                                        \
        return (Integer)function((word *)place, (word)(sign) * (word)value);                       \
    }

TRIVET_DEFINE_ATOMIC(trivet_atomic_add, atomicAdd, word, 1)
TRIVET_DEFINE_ATOMIC(trivet_atomic_sub, atomicAdd, word, -1)
TRIVET_DEFINE_ATOMIC(trivet_atomic_min, atomicMin, ordered, 1)
TRIVET_DEFINE_ATOMIC(trivet_atomic_max, atomicMax, ordered, 1)
TRIVET_DEFINE_ATOMIC(trivet_atomic_and, atomicAnd, word, 1)
TRIVET_DEFINE_ATOMIC(trivet_atomic_or, atomicOr, word, 1)
TRIVET_DEFINE_ATOMIC(trivet_atomic_xor, atomicXor, word, 1)
TRIVET_DEFINE_ATOMIC(trivet_atomic_xchg, atomicExch, word, 1)

template <typename Integer>
TRIVET_INLINE Integer trivet_atomic_cmpxchg(Integer *place,
                                            typename trivet_atomic<Integer>::value expected,
                                            typename trivet_atomic<Integer>::value value)
{
    typedef typename trivet_atomic<Integer>::word word;
    return (Integer)atomicCAS((word *)place, (word)expected, (word)value);
}

#elif TRIVET_OPENCL

#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics) &&                \
    !defined(TRIVET_LACKS_WIDE_ATOMICS)

/* The functions of these extensions have one name for both sizes. */
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define TRIVET_HAS_WIDE_ATOMICS 1
#define TRIVET_ATOMIC(operation, place, value) atom##operation(place, value)
#define ATOMIC_COMPARE_EXCHANGE(place, expected, value) atom_cmpxchg(place, expected, value)

#else

#define TRIVET_HAS_WIDE_ATOMICS 0
#define TRIVET_ATOMIC(operation, place, value) atomic##operation(trivet_narrow(place), value)
#define ATOMIC_COMPARE_EXCHANGE(place, expected, value)                                            \
    atomic_cmpxchg(trivet_narrow(place), expected, value)

/* Where trivet-kernel has marked the kernels with 64-bit atomics, the library never starts them,
   and they need only compile, so that the others in their file run. Elsewhere the build must fail.
 */
#if defined(TRIVET_MARKS_WIDE_ATOMICS) && defined(TRIVET_LACKS_WIDE_ATOMICS)
#define TRIVET_WIDE_ATOMIC
#else
#define TRIVET_WIDE_ATOMIC __attribute__((unavailable("this device has no 64-bit atomics")))
#endif
#define TRIVET_DEFINE_NARROW(mark, to, from)                                                       \
    TRIVET_INLINE __attribute__((overloadable)) mark to *trivet_narrow(from *place)                \
    {                                                                                              \
        return (to *)place;                                                                        \
    }

TRIVET_DEFINE_NARROW(volatile, __global int, volatile __global int)
TRIVET_DEFINE_NARROW(volatile, __global uint, volatile __global uint)
TRIVET_DEFINE_NARROW(volatile, __local int, volatile __local int)
TRIVET_DEFINE_NARROW(volatile, __local uint, volatile __local uint)
TRIVET_DEFINE_NARROW(TRIVET_WIDE_ATOMIC, __global int, volatile __global long)
TRIVET_DEFINE_NARROW(TRIVET_WIDE_ATOMIC, __global uint, volatile __global ulong)
TRIVET_DEFINE_NARROW(TRIVET_WIDE_ATOMIC, __local int, volatile __local long)
TRIVET_DEFINE_NARROW(TRIVET_WIDE_ATOMIC, __local uint, volatile __local ulong)

#endif

#else

#ifdef TRIVET_LACKS_GENERIC
#error "this kernel uses atomics; compile this file with /std:c11"
#endif

#define TRIVET_HAS_WIDE_ATOMICS 1

/* One function serves every type. Its size and sign are constants, so one instruction is left. */
typedef struct trivet_atomic {
    void *word;
    bool is_wide;
    bool is_signed;
} trivet_atomic;

#ifdef _MSC_VER

/* Microsoft's C has no stdatomic.h. Its intrin.h would take many names from the source. */
#define TRIVET_DECLARE_INTRINSIC(name)                                                             \
    long name(volatile long *, long);                                                              \
    long long name##64(volatile long long *, long long);                                           \
    __pragma(intrinsic(name, name##64))
#define TRIVET_DEFINE_ATOMIC(name, operation)                                                      \
    TRIVET_DECLARE_INTRINSIC(operation)                                                            \
    TRIVET_INLINE uint64_t name(trivet_atomic at, uint64_t value)                                  \
    {                                                                                              \
        if (at.is_wide)                                                                            \
            return (uint64_t)operation##64((volatile long long *)at.word, (long long)value);       \
        return (uint32_t)operation((volatile long *)at.word, (long)value);                         \
    }

TRIVET_DEFINE_ATOMIC(trivet_atomic_add, _InterlockedExchangeAdd)
TRIVET_DEFINE_ATOMIC(trivet_atomic_and, _InterlockedAnd)
TRIVET_DEFINE_ATOMIC(trivet_atomic_or, _InterlockedOr)
TRIVET_DEFINE_ATOMIC(trivet_atomic_xor, _InterlockedXor)
TRIVET_DEFINE_ATOMIC(trivet_atomic_xchg, _InterlockedExchange)
#define trivet_atomic_sub(at, value) trivet_atomic_add(at, 0 - (value))
#define TRIVET_LOAD(type, word) (*(volatile type *)(word))

long _InterlockedCompareExchange(volatile long *, long, long);
long long _InterlockedCompareExchange64(volatile long long *, long long, long long);
#pragma intrinsic(_InterlockedCompareExchange, _InterlockedCompareExchange64)

TRIVET_INLINE uint64_t trivet_atomic_cmpxchg(trivet_atomic at, uint64_t expected, uint64_t value)
{
    if (at.is_wide)
        return (uint64_t)_InterlockedCompareExchange64((volatile long long *)at.word,
                                                       (long long)value, (long long)expected);
    return (uint32_t)_InterlockedCompareExchange((volatile long *)at.word, (long)value,
                                                 (long)expected);
}

#else

#include <stdatomic.h>

#define TRIVET_DEFINE_ATOMIC(name, operation)                                                      \
    TRIVET_INLINE uint64_t name(trivet_atomic at, uint64_t value)                                  \
    {                                                                                              \
        if (at.is_wide)                                                                            \
            return operation((_Atomic uint64_t *)at.word, value, memory_order_relaxed);            \
        return operation((_Atomic uint32_t *)at.word, (uint32_t)value, memory_order_relaxed);      \
    }

TRIVET_DEFINE_ATOMIC(trivet_atomic_add, atomic_fetch_add_explicit)
TRIVET_DEFINE_ATOMIC(trivet_atomic_sub, atomic_fetch_sub_explicit)
TRIVET_DEFINE_ATOMIC(trivet_atomic_and, atomic_fetch_and_explicit)
TRIVET_DEFINE_ATOMIC(trivet_atomic_or, atomic_fetch_or_explicit)
TRIVET_DEFINE_ATOMIC(trivet_atomic_xor, atomic_fetch_xor_explicit)
TRIVET_DEFINE_ATOMIC(trivet_atomic_xchg, atomic_exchange_explicit)
#define TRIVET_LOAD(type, word) atomic_load_explicit((_Atomic type *)(word), memory_order_relaxed)

TRIVET_INLINE uint64_t trivet_atomic_cmpxchg(trivet_atomic at, uint64_t expected, uint64_t value)
{
    uint32_t narrow = (uint32_t)expected;
    if (at.is_wide)
        atomic_compare_exchange_strong_explicit((_Atomic uint64_t *)at.word, &expected, value,
                                                memory_order_relaxed, memory_order_relaxed);
    else
        atomic_compare_exchange_strong_explicit((_Atomic uint32_t *)at.word, &narrow,
                                                (uint32_t)value, memory_order_relaxed,
                                                memory_order_relaxed);
    return at.is_wide ? expected : narrow;
}

#endif

/* Keeps whichever is less once xored with flip, which turns every order into the unsigned one. */
TRIVET_INLINE uint64_t trivet_keep_less(trivet_atomic at, uint64_t value, uint64_t flip)
{
    const uint64_t mask = at.is_wide ? UINT64_MAX : UINT32_MAX;
    uint64_t held = at.is_wide ? TRIVET_LOAD(uint64_t, at.word) : TRIVET_LOAD(uint32_t, at.word);
    flip ^= at.is_signed ? mask / 2 + 1 : 0;
    while (((value ^ flip) & mask) < ((held ^ flip) & mask)) {
        const uint64_t expected = held;
        held = trivet_atomic_cmpxchg(at, expected, value);
        if (held == expected)
            break;
    }
    return held;
}

#define trivet_atomic_min(at, value) trivet_keep_less(at, value, 0)
#define trivet_atomic_max(at, value) trivet_keep_less(at, value, UINT64_MAX)

/* Results pass through a call, so that ignoring one draws no warning. */
#define TRIVET_DEFINE_RESULT(type)                                                                 \
    TRIVET_INLINE type trivet_atomic_##type(uint64_t word)                                         \
    {                                                                                              \
        return (type)word;                                                                         \
    }

TRIVET_DEFINE_RESULT(int32_t)
TRIVET_DEFINE_RESULT(uint32_t)
TRIVET_DEFINE_RESULT(int64_t)
TRIVET_DEFINE_RESULT(uint64_t)

/* clang-format off */
#define TRIVET_BY_TYPE(place, i32, u32, i64, u64, other) \
    _Generic(place, int32_t *: i32, uint32_t *: u32, int64_t *: i64, uint64_t *: u64, default: other)
#define TRIVET_RESULT(place) \
    TRIVET_BY_TYPE(place, trivet_atomic_int32_t, trivet_atomic_uint32_t, trivet_atomic_int64_t, \
                   trivet_atomic_uint64_t, trivet_atomic_int32_t)
#define TRIVET_ASSERT_ATOMIC(place) (void)sizeof(struct { \
    _Static_assert(TRIVET_BY_TYPE(place, 1, 1, 1, 1, 0), TRIVET_ATOMIC_ADVICE); int trivet_member; })
#define TRIVET_PLACE(place) (TRIVET_ASSERT_ATOMIC(place), \
    (trivet_atomic){(void *)(place), sizeof *(place) == 8, TRIVET_BY_TYPE(place, 1, 0, 1, 0, 0)})
/* A negative float has no value as an unsigned integer. */
#define TRIVET_OPERAND(place, value) \
    _Generic(place, uint64_t *: (uint64_t)(value), default: (uint64_t)(int64_t)(value))
/* clang-format on */

#define TRIVET_ATOMIC(operation, place, value)                                                     \
    TRIVET_RESULT(place)                                                                           \
    (trivet_atomic##operation(TRIVET_PLACE(place), TRIVET_OPERAND(place, value)))
#define ATOMIC_COMPARE_EXCHANGE(place, expected, value)                                            \
    TRIVET_RESULT(place)                                                                           \
    (trivet_atomic_cmpxchg(TRIVET_PLACE(place), TRIVET_OPERAND(place, expected),                   \
                           TRIVET_OPERAND(place, value)))

#endif
