/* The loops of one unsigned type or float. */
#include "kernels/common/of_float.h"

#define OUT_K ((T *)out)[k]
#define A_K ((const T *)a)[k]

#if T_FLOAT

#define PLAIN_CASE(constant, number, single, twin, effort)                                         \
    case number:                                                                                   \
        EACH_OF_BLOCK (k, sizeof(T))                                                               \
            OUT_K = OF_TYPE(single, twin)(A_K);                                                    \
        break;

/* Short formulas keep a core busy as they are. */
#define FUNCTION_CASE(constant, number, single, twin, effort)                                      \
    case number:                                                                                   \
        if ((effort) < OF_TYPE(11, 5)) {                                                           \
            EACH_OF_BLOCK (k, sizeof(T))                                                           \
                OUT_K = OF_TYPE(single, twin)(A_K);                                                \
            break;                                                                                 \
        }                                                                                          \
        EACH_BLOCK (sizeof(T))                                                                     \
            SIDE_BY_SIDE(k, T, OUT_K = OF_TYPE(single, twin)(A_K));                                \
        break;

static void TYPED(apply)(char *out, const char *a, const char *b, size_t blocks,
                         const trivet_loop_call *call)
{
    switch (call->how) {
        EACH_ROOT_OR_ROUNDING(FUNCTION_CASE)
        EACH_EXPONENTIAL(FUNCTION_CASE)
        EACH_OF_ANGLE(PLAIN_CASE)
        EACH_ARC(PLAIN_CASE)
        EACH_HYPERBOLIC(FUNCTION_CASE)
        EACH_ERROR_FUNCTION(FUNCTION_CASE)
    default:
        break;
    }
}

#undef FUNCTION_CASE
#undef PLAIN_CASE

#else

static void TYPED(apply)(char *out, const char *a, const char *b, size_t blocks,
                         const trivet_loop_call *call)
{
    const T sign = (T)1 << (T_BITS - 1);
    const T kept = (T)(call->how == CLEARS_SIGN ? ~sign : (T)-1);
    const T flipped = (T)(call->how == FLIPS_ALL ? (T)-1 : call->how == FLIPS_SIGN ? sign : 0);
    if (call->how == NEGATES_IF_NEGATIVE) {
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = (T)(0 - A_K) < A_K ? (T)(0 - A_K) : A_K;
    } else if (call->how == NEGATES) {
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = (T)(0 - A_K);
    } else {
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = (A_K & kept) ^ flipped;
    }
}

#endif

#undef A_K
#undef OUT_K
