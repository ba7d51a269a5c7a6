/* The steps of every product on a GPU. An unsigned T stands for i32, and wraps. */

#if T_FLOAT && T_BITS == 32
#define MULTIPLY_ADD trivet_fma_f32
#elif T_FLOAT
#define MULTIPLY_ADD trivet_fma_f64
#else
#define MULTIPLY_ADD(a, b, sum) ((a) * (b) + (sum))
#endif

/* The last step. A beta of 0 never reads the old value. */
HELPER T TYPED(scale)(T alpha, T sum, T beta, GLOBAL const T *old)
{
    return beta == 0 ? alpha * sum : alpha * sum + beta * *old;
}
