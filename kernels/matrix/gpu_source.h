/* A group's part of a factor. */
typedef struct {
    GLOBAL const T *first;
    trivet_index stride;
    int lines;
    bool along_depth;
} source;

HELPER source source_of(GLOBAL const T *factor, trivet_index stride, bool along_depth,
                        trivet_index first_line, trivet_index lines, trivet_index first_term,
                        int width)
{
    const source s = {factor + (along_depth ? first_line * stride + first_term
                                            : first_term * stride + first_line),
                      stride, lines - first_line < width ? (int)(lines - first_line) : width,
                      along_depth};
    return s;
}

HELPER bool has_whole_vectors(const source s, int terms)
{
    return IS_ALIGNED(s.first) &&
           (s.stride | (s.along_depth ? terms : s.lines)) % VECTOR_LENGTH == 0;
}

/* Or nvcc would prepare every way of moving a factor before a group's first tile, and spill. */
HELPER int unhoisted(int value)
{
#if TRIVET_CUDA
    asm volatile("" : "+r"(value));
#endif
    return value;
}
