/* Stores that bypass the cache. An ordinary store first reads the line that it replaces, which
   costs a large output a quarter to a third of its speed. */
#ifndef TRIVET_KERNELS_STREAM_H
#define TRIVET_KERNELS_STREAM_H

#include "kernels/common/isa.h"

#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

enum {
    TRIVET_CACHE_LINE = 64,
    /* Smaller outputs are likely to be read again from the cache. */
    TRIVET_MIN_STREAMED_BYTES = 16 << 20
};

/* An output is no longer in the cache either after a pass over enough bytes in all. */
static inline bool trivet_streaming_pays(size_t out_bytes, size_t all_bytes)
{
    return out_bytes >= TRIVET_MIN_STREAMED_BYTES ||
           (out_bytes >= TRIVET_MIN_STREAMED_BYTES / 4 &&
            all_bytes >= TRIVET_MIN_STREAMED_BYTES * 3 / 2);
}

/* For a pass over so many bytes. A few are likely to be in a core's cache, where prefetching halves
   the speed. */
static inline bool trivet_prefetching_pays(size_t bytes)
{
    return bytes >= 2 << 20 && !trivet_cpu_reads_ahead();
}

static inline size_t trivet_bytes_to_line(const void *address)
{
    return -(uintptr_t)address % TRIVET_CACHE_LINE;
}

static inline void trivet_stream_line(char *to, const char *from)
{
#if defined(__AVX512F__)
    _mm512_stream_si512((void *)to, _mm512_loadu_si512(from));
#elif defined(__AVX__)
    for (int i = 0; i < TRIVET_CACHE_LINE; i += 32)
        _mm256_stream_si256((void *)(to + i), _mm256_loadu_si256((const void *)(from + i)));
#elif defined(__SSE2__)
    for (int i = 0; i < TRIVET_CACHE_LINE; i += 16)
        _mm_stream_si128((void *)(to + i), _mm_loadu_si128((const void *)(from + i)));
#else
    memcpy(to, from, TRIVET_CACHE_LINE);
#endif
}

/* As memcpy. Other threads see the bytes only after trivet_end_streaming. */
static inline void trivet_stream(void *to, const void *from, size_t bytes)
{
    size_t done = trivet_bytes_to_line(to) < bytes ? trivet_bytes_to_line(to) : bytes;
    if (done > 0)
        memcpy(to, from, done);
    for (; bytes - done >= TRIVET_CACHE_LINE; done += TRIVET_CACHE_LINE)
        trivet_stream_line((char *)to + done, (const char *)from + done);
    if (done < bytes)
        memcpy((char *)to + done, (const char *)from + done, bytes - done);
}

static inline void trivet_end_streaming(void)
{
#ifdef __SSE2__
    _mm_sfence();
#endif
}

/* Most hardware prefetchers stop at each page's end; this carries a stream across. */
static inline void trivet_prefetch(const void *start, size_t ahead, size_t bytes)
{
    for (size_t i = 0; i < bytes; i += TRIVET_CACHE_LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the array's end */
        __builtin_prefetch((const void *)((uintptr_t)start + ahead + i), 0, 3);
}

typedef void trivet_streamer(void *to, const void *from, size_t bytes);

typedef struct trivet_stream_code {
    trivet_streamer *stream;
} trivet_stream_code;

TRIVET_DECLARE_PER_ISA(trivet_stream_code, trivet_stream_cpu);

#endif
