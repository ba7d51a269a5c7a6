/* On the CPU a map goes strip by strip where that gains something: a broadcast element is spread
   over one strip, so that the loop stays plain, and a large output is streamed out from one. */
#include "kernels/common/map.h"

#include "kernels/common/stream.h"

enum {
    STRIP_BYTES = 1024,
    PREFETCH_BYTES = 4 * STRIP_BYTES,
    PART_BYTES = 256 << 10
};

typedef struct map {
    trivet_cpu_code *code;
    trivet_streamer *stream; /* NULL to store directly */
    const void *const *arguments;
    size_t parameter_count;
    uint8_t
        sizes[TRIVET_MAX_PARAMETERS]; /* of an element of each array that items follow; else 0 */
    size_t count;
    size_t strip; /* items */
} map;

/* One thread's arguments. */
typedef struct window {
    _Alignas(TRIVET_CACHE_LINE) char strips[TRIVET_MAX_PARAMETERS][STRIP_BYTES];
    trivet_array arrays[TRIVET_MAX_PARAMETERS];
    const void *arguments[TRIVET_MAX_PARAMETERS];
} window;

static const trivet_array *array_of(const map *m, size_t i)
{
    return m->arguments[i];
}

static bool is_spread(const map *m, size_t i)
{
    return m->sizes[i] && array_of(m, i)->count != m->count;
}

static void open_window(window *w, const map *m, size_t items)
{
    for (size_t i = 0; i < m->parameter_count; i++) {
        w->arguments[i] = m->sizes[i] ? &w->arrays[i] : m->arguments[i];
        w->arrays[i] = (trivet_array){.data = w->strips[i]};
        if (!is_spread(m, i))
            continue;
        const size_t bytes = trivet_min(items, m->strip) * m->sizes[i];
        memcpy(w->strips[i], array_of(m, i)->data, m->sizes[i]);
        for (size_t done = m->sizes[i]; done < bytes; done *= 2)
            memcpy(w->strips[i] + done, w->strips[i], trivet_min(done, bytes - done));
    }
}

static void run_strip(window *w, const map *m, size_t first, size_t count)
{
    for (size_t i = m->stream ? 1 : 0; i < m->parameter_count; i++) {
        if (!m->sizes[i] || is_spread(m, i))
            continue;
        w->arrays[i].data = (char *)array_of(m, i)->data + first * m->sizes[i];
        if (m->stream)
            trivet_prefetch(w->arrays[i].data, PREFETCH_BYTES, count * m->sizes[i]);
    }
    const trivet_share share = {.size = {count, 1, 1}, .end = {count, 1, 1}};
    m->code(&share, w->arguments);
    if (m->stream)
        m->stream((char *)array_of(m, 0)->data + first * m->sizes[0], w->strips[0],
                  count * m->sizes[0]);
}

static void run_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const map *m = data;
    window w;
    open_window(&w, m, end - first);
    while (first < end) {
        /* A short first strip brings the rest to whole cache lines. */
        const char *out = (const char *)array_of(m, 0)->data + first * m->sizes[0];
        const size_t lead = m->stream ? trivet_bytes_to_line(out) / m->sizes[0] : 0;
        const size_t count = trivet_min(lead ? lead : m->strip, end - first);
        run_strip(&w, m, first, count);
        first += count;
    }
    if (m->stream)
        trivet_end_streaming();
}

static void map_on_cpu(const trivet_cpu *cpu, const trivet_kernel *kernel, unsigned whole_arrays,
                       const void *const *arguments)
{
    const trivet_array *out = arguments[0];
    map m = {.code = trivet_cpu_code_of(cpu, kernel),
             .arguments = arguments,
             .parameter_count = kernel->parameter_count,
             .count = out->count};
    bool streams = kernel->parameters[0].passing == TRIVET_PASS_OUT &&
                   trivet_bytes_of(*out) >= TRIVET_MIN_STREAMED_BYTES;
    bool spreads = false;
    size_t widest = 1;
    size_t bytes = 0;
    for (size_t i = 0; i < m.parameter_count; i++) {
        if (kernel->parameters[i].passing == TRIVET_PASS_VALUE || (whole_arrays >> i & 1))
            continue;
        m.sizes[i] = (uint8_t)kernel->parameters[i].size;
        widest = trivet_max(widest, m.sizes[i]);
        bytes += trivet_bytes_of(*array_of(&m, i));
        spreads |= is_spread(&m, i);
        /* In place, the line has been read anyway. */
        streams &= i == 0 || array_of(&m, i)->data != out->data;
    }
    m.stream = streams ? TRIVET_FOR_ISA(cpu, trivet_stream_cpu)->stream : NULL;
    m.strip = streams || spreads ? STRIP_BYTES / widest : m.count;
    trivet_parallel(trivet_threads_for(cpu, bytes), m.count, PART_BYTES / widest, run_part, &m);
}

trivet_status trivet_map(trivet_context *ctx, const trivet_kernel *kernel, unsigned whole_arrays,
                         const void *const *arguments)
{
    const trivet_array *out = arguments[0];
    if (!trivet_is_cpu(ctx))
        return trivet_dispatch_elements(ctx, kernel, out->count, arguments);
    map_on_cpu(trivet_cpu_of(ctx), kernel, whole_arrays, arguments);
    return TRIVET_OK;
}
