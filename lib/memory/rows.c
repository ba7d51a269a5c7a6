#include "lib/memory/rows.h"

#include "lib/backend/cpu/workers.h"
#include "lib/base/sizes.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LINE_BYTES = 64,
    PREFETCH_BYTES = 2048,
    PART_BYTES = 256 << 10
};

/* The second goes past the cache where it is aligned, so that its write hides behind the read. */
static void copy_twice(char *to, char *second, const char *from, size_t bytes)
{
    size_t done = 0;
#ifdef __SSE2__
    for (; (uintptr_t)second % LINE_BYTES == 0 && done + PREFETCH_BYTES < bytes;
         done += LINE_BYTES) {
        __m128i line[LINE_BYTES / sizeof(__m128i)];
        __builtin_prefetch(from + done + PREFETCH_BYTES, 0, 2);
        memcpy(line, from + done, sizeof line);
        memcpy(to + done, line, sizeof line);
        for (size_t i = 0; i < TRIVET_COUNT_OF(line); i++)
            _mm_stream_si128((__m128i *)(second + done) + i, line[i]);
    }
    _mm_sfence();
#endif
    memcpy(to + done, from + done, bytes - done);
    memcpy(second + done, from + done, bytes - done);
}

static void copy_run(const trivet_row_copy *c, size_t row, size_t first, size_t bytes)
{
    char *to = c->to + row * c->to_stride + first;
    const char *from = c->from + row * c->from_stride + first;
    if (c->second)
        copy_twice(to, c->second + row * c->row_bytes + first, from, bytes);
    else
        memcpy(to, from, bytes);
}

/* First and end count the bytes of all the rows together. */
static void copy_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const trivet_row_copy *c = data;
    size_t column = first % c->row_bytes;
    for (size_t row = first / c->row_bytes; first < end; row++, column = 0) {
        const size_t bytes = trivet_min(c->row_bytes - column, end - first);
        copy_run(c, row, column, bytes);
        first += bytes;
    }
}

void trivet_copy_rows(const trivet_cpu *cpu, trivet_row_copy copy)
{
    const size_t bytes = copy.rows * copy.row_bytes;
    trivet_parallel(trivet_threads_for(cpu, bytes), bytes, PART_BYTES, copy_part, &copy);
}
