/* The loop of cpu_angles.c for one float type. */
#include "kernels/common/of_float.h"

#if T_BITS == 32
#define APPLY(single, twin)                                                                        \
    TRIVET_ITEMS_APART for (size_t k = 0; k < TRIVET_BLOCK_LENGTH; k++) results[k] =               \
        single(angles[k])
#else
#define APPLY(single, twin) SIDE_BY_SIDE(k, T, results[k] = twin(angles[k]))
#endif

HELPER bool TYPED(has_large_angle)(const T *angles)
{
    const T limit = OF_TYPE(TRIVET_SMALL_ANGLE, TRIVET_SMALL_ANGLE_F64);
    T_WORD found = 0;
    for (size_t k = 0; k < TRIVET_BLOCK_LENGTH; k++)
        found |= (T_WORD)0 - (OF_TYPE(trivet_abs, trivet_abs_f64)(angles[k]) > limit);
    return found != 0;
}

static void TYPED(apply_to_angles)(char *out, const char *a, const char *b, size_t blocks,
                                   const trivet_loop_call *call)
{
    EACH_BLOCK (sizeof(T)) {
        const T *angles = (const T *)a;
        T *results = (T *)out;
        if (TYPED(has_large_angle)(angles))
            TRIVET_THIS_ISA(trivet_function_cpu).of_type[T_TYPE](out, a, b, 1, call);
        else if (call->how == TRIVET_FN_SIN)
            APPLY(small_sinf, trivet_sin);
        else if (call->how == TRIVET_FN_COS)
            APPLY(small_cosf, trivet_cos);
        else
            APPLY(trivet_tanf, trivet_tan);
    }
}

#undef APPLY
