/* The steps that read samples of type T. */

static void TYPED(widen)(float *restrict out, const void *in, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = ((const T *)in)[i];
}

static void TYPED(blend)(float *restrict out, const void *first, const void *second,
                         const float *weights, size_t count)
{
    const float head = weights[0];
    const float next = weights[1];
    for (size_t i = 0; i < count; i++)
        out[i] = head * (float)((const T *)first)[i] + next * (float)((const T *)second)[i];
}

static void TYPED(add)(float *restrict out, const void *in, float weight, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] += weight * (float)((const T *)in)[i];
}

#undef T
#undef TYPED
