/* The comparisons of one type. */

#if defined(STORE_64_BYTES) && T_BITS >= 32
#define COMPARE(relation)                                                                          \
    EACH_BLOCK (1)                                                                                 \
    STORE_64_BYTES(out, k, T_WORD, true, ((const T *)a)[k] relation((const T *)b)[k])
#else
#define COMPARE(relation)                                                                          \
    EACH_OF_BLOCK (k, 1)                                                                           \
    ((uint8_t *)out)[k] = ((const T *)a)[k] relation((const T *)b)[k]
#endif

static void TYPED(compare)(char *out, const char *a, const char *b, size_t blocks,
                           const trivet_loop_call *call)
{
    if (call->how == TRIVET_LESS) {
        COMPARE(<);
    } else if (call->how == TRIVET_LESS_EQUAL) {
        COMPARE(<=);
    } else if (call->how == TRIVET_EQUAL) {
        COMPARE(==);
    } else {
        COMPARE(!=);
    }
}

#undef COMPARE
