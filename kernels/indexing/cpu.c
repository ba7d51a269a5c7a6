#include "kernels/indexing/cpu.h"

#include "kernels/common/stream.h"

#define FOR_UNROLLED _Pragma("GCC unroll 8") for

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

enum {
    ELEMENTS_AHEAD = 64,
    ROWS_AHEAD = 16,
    MAX_PREFETCHED_BYTES = 256,
    MAX_INLINE_BYTES = 32 * VECTOR_BYTES /* memcpy is quicker for longer rows */
};

typedef char vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

HELPER size_t less_by(size_t count, size_t less)
{
    return count - trivet_min(count, less);
}

/* Bytes is a constant. */
HELPER void copy_piece(char *to, const char *from, size_t bytes)
{
    typedef char half __attribute__((vector_size(VECTOR_BYTES / 2), aligned(1), may_alias));
    if (bytes == sizeof(half))
        *(half *)to = *(const half *)from;
    else if (bytes < VECTOR_BYTES)
        memcpy(to, from, bytes);
    for (size_t i = 0; i + VECTOR_BYTES <= bytes; i += VECTOR_BYTES)
        *(vector *)(to + i) = *(const vector *)(from + i);
}

/* In two pieces that may overlap; or if piece is 0, in as many aligned vectors as it takes. */
HELPER void copy_row(char *to, const char *from, size_t length, size_t piece)
{
    if (piece > 0) {
        copy_piece(to, from, piece);
        if (piece > 1)
            copy_piece(to + length - piece, from + length - piece, piece);
    } else if (length > MAX_INLINE_BYTES) {
        memcpy(to, from, length);
    } else {
        const size_t last = length - VECTOR_BYTES;
        copy_piece(to, from, VECTOR_BYTES);
        for (size_t i = VECTOR_BYTES - (uintptr_t)to % VECTOR_BYTES; i < last; i += VECTOR_BYTES)
            copy_piece(to + i, from + i, VECTOR_BYTES);
        copy_piece(to + last, from + last, VECTOR_BYTES);
    }
}

#define TYPED_SET TRIVET_UNSIGNED_TYPES
#define TYPED_FILE "kernels/indexing/cpu_typed.h"
#include "kernels/common/each_type.h"

const trivet_indexing_code TRIVET_THIS_ISA(trivet_indexing_cpu) = {TYPED_TABLE(&steps)};
