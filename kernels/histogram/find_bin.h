/* The bin of an x from lowest to highest, where edges[k] is the least element of bin k.
   The guess may differ between devices; the edges decide, so the result does not. */
HELPER int TYPED(find_bin)(GLOBAL const T *edges, int bins, T lowest, float scale, T x)
{
#if T_FLOAT
    const float position = (float)(x - lowest) * scale;
#else
    const float position = (float)(T_WORD)TYPED(subtract)(x, lowest) * scale;
#endif
    const int guess = position < (float)(bins - 1) ? (int)position : bins - 1;
    int low = guess;
    int high = guess;
    if (x < edges[guess]) {
        high = guess - 1;
        low = x >= edges[high] ? high : 0;
    } else if (guess + 1 < bins && x >= edges[guess + 1]) {
        low = guess + 1;
        high = low + 1 < bins && x < edges[low + 1] ? low : bins - 1;
    }
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (x >= edges[middle])
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
