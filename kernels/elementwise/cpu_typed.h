/* The loops of one type. */
#include "kernels/common/combine.h"

#define OUT_K ((T *)out)[k]
#define A_K ((const T *)a)[k]
#define B_K ((const T *)b)[k]

#if !T_FLOAT
#include "kernels/elementwise/cpu_divide.h"
#endif

static void TYPED(binary)(char *out, const char *a, const char *b, size_t blocks,
                          const trivet_loop_call *call)
{
    switch (call->how) {
    case OP_ADD:
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = TYPED(add)(A_K, B_K);
        break;
    case OP_SUB:
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = TYPED(subtract)(A_K, B_K);
        break;
    case OP_MUL:
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = TYPED(multiply)(A_K, B_K);
        break;
    case OP_MIN:
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = TYPED(min)(A_K, B_K);
        break;
    case OP_MAX:
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = TYPED(max)(A_K, B_K);
        break;
    default:
#if T_FLOAT
        EACH_OF_BLOCK (k, sizeof(T))
            OUT_K = TYPED(divide)(A_K, B_K);
#else
        (call->b.size == 0 ? TYPED(divide_by_one) : TYPED(divide_each))(out, a, b, blocks, call);
#endif
    }
}

#if T_FLOAT
static void TYPED(axpy)(char *out, const char *a, const char *b, size_t blocks,
                        const trivet_loop_call *call)
{
    const T alpha = (T)((const double *)call->details)[0];
    EACH_OF_BLOCK (k, sizeof(T))
        OUT_K = alpha * A_K + B_K;
}
#endif

#undef A_K
#undef B_K
#undef OUT_K
