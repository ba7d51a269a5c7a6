/* Atomic operations on int32_t and uint32_t, in arrays or local memory. Each returns the value
   that was there, and orders no other memory. */

#if TRIVET_CUDA

#define ATOMIC_ADD(place, value) atomicAdd(place, value)
#define ATOMIC_SUB(place, value) atomicSub(place, value)
#define ATOMIC_MIN(place, value) atomicMin(place, value)
#define ATOMIC_MAX(place, value) atomicMax(place, value)
#define ATOMIC_AND(place, value) atomicAnd(place, value)
#define ATOMIC_OR(place, value) atomicOr(place, value)
#define ATOMIC_XOR(place, value) atomicXor(place, value)
#define ATOMIC_EXCHANGE(place, value) atomicExch(place, value)
#define ATOMIC_COMPARE_EXCHANGE(place, expected, value) atomicCAS(place, expected, value)

TRIVET_INLINE void trivet_atomic_add_u64(uint64_t *place, uint64_t value)
{
    atomicAdd((unsigned long long *)place, (unsigned long long)value);
}

#elif TRIVET_OPENCL

#define ATOMIC_ADD(place, value) atomic_add(place, value)
#define ATOMIC_SUB(place, value) atomic_sub(place, value)
#define ATOMIC_MIN(place, value) atomic_min(place, value)
#define ATOMIC_MAX(place, value) atomic_max(place, value)
#define ATOMIC_AND(place, value) atomic_and(place, value)
#define ATOMIC_OR(place, value) atomic_or(place, value)
#define ATOMIC_XOR(place, value) atomic_xor(place, value)
#define ATOMIC_EXCHANGE(place, value) atomic_xchg(place, value)
#define ATOMIC_COMPARE_EXCHANGE(place, expected, value) atomic_cmpxchg(place, expected, value)

#else

#include <stdatomic.h>

TRIVET_INLINE uint32_t trivet_swap_if(_Atomic uint32_t *word, uint32_t expected, uint32_t value)
{
    atomic_compare_exchange_strong_explicit(word, &expected, value, memory_order_relaxed,
                                            memory_order_relaxed);
    return expected;
}

/* Keeps whichever is less once xored with flip, which turns every order into the unsigned one. */
TRIVET_INLINE uint32_t trivet_keep_less(_Atomic uint32_t *word, uint32_t value, uint32_t flip)
{
    uint32_t held = atomic_load_explicit(word, memory_order_relaxed);
    while ((value ^ flip) < (held ^ flip) &&
           !atomic_compare_exchange_weak_explicit(word, &held, value, memory_order_relaxed,
                                                  memory_order_relaxed))
        continue;
    return held;
}

/* Results pass through a call, so that ignoring one draws no warning. */
TRIVET_INLINE int32_t trivet_as_signed(uint32_t word)
{
    return (int32_t)word;
}

TRIVET_INLINE uint32_t trivet_as_unsigned(uint32_t word)
{
    return word;
}

#define TRIVET_BY_SIGN(place, if_signed, if_unsigned)                                              \
    _Generic(place, int32_t * : if_signed, uint32_t * : if_unsigned)
#define TRIVET_RESULT(place, word) TRIVET_BY_SIGN(place, trivet_as_signed, trivet_as_unsigned)(word)
#define TRIVET_WORD(place) ((_Atomic uint32_t *)(place))
#define TRIVET_ATOMIC(operation, place, value)                                                     \
    TRIVET_RESULT(place, operation(TRIVET_WORD(place), (uint32_t)(value), memory_order_relaxed))
#define TRIVET_KEEP(place, value, flip)                                                            \
    TRIVET_RESULT(place, trivet_keep_less(TRIVET_WORD(place), (uint32_t)(value),                   \
                                          TRIVET_BY_SIGN(place, 0x80000000u, 0u) ^ (flip)))

#define ATOMIC_ADD(place, value) TRIVET_ATOMIC(atomic_fetch_add_explicit, place, value)
#define ATOMIC_SUB(place, value) TRIVET_ATOMIC(atomic_fetch_sub_explicit, place, value)
#define ATOMIC_MIN(place, value) TRIVET_KEEP(place, value, 0u)
#define ATOMIC_MAX(place, value) TRIVET_KEEP(place, value, ~0u)
#define ATOMIC_AND(place, value) TRIVET_ATOMIC(atomic_fetch_and_explicit, place, value)
#define ATOMIC_OR(place, value) TRIVET_ATOMIC(atomic_fetch_or_explicit, place, value)
#define ATOMIC_XOR(place, value) TRIVET_ATOMIC(atomic_fetch_xor_explicit, place, value)
#define ATOMIC_EXCHANGE(place, value) TRIVET_ATOMIC(atomic_exchange_explicit, place, value)
#define ATOMIC_COMPARE_EXCHANGE(place, expected, value)                                            \
    TRIVET_RESULT(place,                                                                           \
                  trivet_swap_if(TRIVET_WORD(place), (uint32_t)(expected), (uint32_t)(value)))

#endif
