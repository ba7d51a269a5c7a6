/* Adds to a count of one or two 32-bit words. OpenCL 1.2 has no 64-bit atomics, so the carry is
   made by whichever thread wraps the low word. */
HELPER void add_to_count(GLOBAL uint32_t *counts, int count_words, int bin, uint32_t amount)
{
    if (amount == 0)
        return;
    GLOBAL uint32_t *low = counts + bin * count_words;
    if (count_words == 1)
        ATOMIC_ADD(low, amount);
    else if (ATOMIC_ADD(low, amount) + amount < amount)
        ATOMIC_ADD(low + 1, 1u);
}
