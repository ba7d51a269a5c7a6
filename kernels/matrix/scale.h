/* The steps of every product on a GPU. An unsigned T stands for i32, and wraps. */

#if T_FLOAT && T_BITS == 32
#define MULTIPLY_ADD trivet_fma_f32
#elif T_FLOAT
#define MULTIPLY_ADD trivet_fma_f64
#else
#define MULTIPLY_ADD(a, b, sum) ((a) * (b) + (sum))
#endif

/* Adding it changes nothing, not even the sign of a zero. */
#define NEUTRAL_SUM ((T)-0.0f)

/* The last step. Callers load all their old values before they store any result, since a load after
   a store would wait for it, and load none if beta is 0. */
HELPER T TYPED(scale)(T alpha, T sum, T beta, T old)
{
    return beta == 0 ? alpha * sum : alpha * sum + beta * old;
}
