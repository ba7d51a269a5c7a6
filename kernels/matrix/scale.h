/* The last step of every product. A beta of 0 never reads the old value. */
HELPER T TYPED(scale)(T alpha, T sum, T beta, GLOBAL const T *old)
{
    return beta == 0 ? alpha * sum : alpha * sum + beta * *old;
}
