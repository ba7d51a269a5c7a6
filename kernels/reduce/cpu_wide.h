/* Sums and dot products of narrow integers, in 64 bits. */

#if T_BITS == 8
#define PAIR uint16_t
#elif T_BITS == 16
#define PAIR uint32_t
#else
#define PAIR uint64_t
#endif

/* A lane holds two elements, which are made unsigned. Adding whole lanes, and their upper halves by
   themselves, leaves the sums of the lower halves as the difference. */
static void TYPED(wide_sum)(trivet_element *result, const trivet_cpu_terms *tile)
{
    typedef VECTOR_OF(PAIR) pairs;
    const size_t most = 256 * LANES; /* so that the sums of bytes fit */
    const T lowest = TYPED(identity)(OP_MAX);
    const source s = source_of(tile, false, false);
    uint64_t total = (uint64_t)lowest * tile->count;
    for (size_t i = 0; i < tile->count;) {
        const size_t end = trivet_min(i + most, tile->count);
        pairs whole = {0};
        pairs upper = {0};
#pragma GCC unroll 2
        for (; i + LANES <= end; i += LANES) {
            prefetch(s, i * sizeof(T), PREFETCH_BYTES, VECTOR_BYTES);
            const pairs both = (pairs)(TYPED(terms)(s, i) ^ lowest);
            whole += both;
            upper += both >> T_BITS;
        }
        if (i < end) {
            const pairs both = (pairs)(TYPED(few_terms)(s, i, end - i, OP_MAX) ^ lowest);
            whole += both;
            upper += both >> T_BITS;
            i = end;
        }
        const pairs lower = whole - (upper << T_BITS);
        uint64_t sum = 0;
#pragma GCC unroll 1
        for (size_t k = 0; k < LANES / 2; k++)
            sum += (uint64_t)lower[k] + upper[k];
        total += sum;
    }
    result->u64 = total;
}

#undef PAIR

/* A tile's products of bytes add up within 32 bits. */
static void TYPED(wide_dot)(trivet_element *result, const trivet_cpu_terms *tile)
{
    const T *a = tile->a;
    const T *b = tile->b;
#if T_BITS == 8
    int32_t sum = 0;
    for (size_t i = 0; i < tile->count; i++)
        sum += a[i] * b[i];
#else
    uint64_t sum = 0;
    for (size_t i = 0; i < tile->count; i++)
        sum +=
            T_SIGNED ? (uint64_t)((int64_t)a[i] * (int64_t)b[i]) : (uint64_t)a[i] * (uint64_t)b[i];
#endif
    result->u64 = (uint64_t)sum;
}
