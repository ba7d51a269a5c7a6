/* Counting up in T, on the CPU. Integers wrap, so they need only their own bits. */

static void TYPED(count_up)(void *out, size_t count, uint64_t first, uint64_t step)
{
    T *elements = out;
#if T_FLOAT
    /* Every vector unit converts integers of 32 bits. */
    const int64_t last = (int64_t)(first + (count - 1) * step);
    if (count <= INT32_MAX && (int64_t)first == (int32_t)first && (int64_t)step == (int32_t)step &&
        last == (int32_t)last) {
        uint32_t next = (uint32_t)first;
        for (size_t i = 0; i < count; i++, next += (uint32_t)step)
            elements[i] = (T)(int32_t)next;
        return;
    }
    for (size_t i = 0; i < count; i++, first += step)
        elements[i] = (T)(int64_t)first;
#else
    T_WORD next = (T_WORD)first;
    for (size_t i = 0; i < count; i++, next += (T_WORD)step)
        elements[i] = (T)next;
#endif
}
