/* A scan on CPU threads, in one pass over memory.

   A thread scans each tile of a chunk into its own buffer and publishes the tiles' totals. On
   taking its next chunk it chains the totals up to the held one, and writes that out piece by
   piece while the new one comes in, so that reading and writing overlap. */
#include "kernels/scan/scan.h"

#include "kernels/common/stream.h"
#include "kernels/scan/cpu.h"
#include "kernels/scan/shape.h"
#include "lib/cpu/pool.h"
#include "lib/os.h"

enum {
    CHUNK_TILES = 4, /* 128 KiB, which stays in a core's own cache */
    TILE_PIECES = SCAN_TILE_BYTES / SCAN_PIECE_BYTES,
    CHUNK_PIECES = CHUNK_TILES * TILE_PIECES,
    PREFETCH_BYTES = 4096,
    SPINS_BEFORE_YIELD = 2000
};

typedef struct chunk_totals {
    trivet_element of_tile[CHUNK_TILES];
    _Atomic uint64_t is_ready;
} chunk_totals;

typedef struct worker {
    /* The held chunk's results within each tile. A spare line before each tile's holds the
       starting value, which an exclusive scan reads by looking one element back. */
    _Alignas(TRIVET_CACHE_LINE) char tiles[CHUNK_TILES][TRIVET_CACHE_LINE + SCAN_TILE_BYTES];
    bool holds_chunk;
    size_t held;
    size_t chained; /* chunks whose totals are in running */
    trivet_element running;
    trivet_element before_tile[CHUNK_TILES];
} worker;

typedef struct scan {
    const trivet_scan_steps *steps;
    trivet_array out;
    trivet_array in;
    trivet_scan_kind kind;
    size_t out_size;
    size_t in_size;
    bool streams;
    chunk_totals *totals;
    worker *workers;
} scan;

static char *piece_of(worker *w, size_t piece)
{
    return w->tiles[piece / TILE_PIECES] + TRIVET_CACHE_LINE +
           piece % TILE_PIECES * SCAN_PIECE_BYTES;
}

/* Earlier chunks were taken earlier, by threads that wait only for chunks earlier still. */
static void chain_through_held(const scan *s, worker *w)
{
    for (; w->chained <= w->held; w->chained++) {
        const chunk_totals *totals = &s->totals[w->chained];
        for (int spins = 0; !atomic_load_explicit(&totals->is_ready, memory_order_acquire);) {
            if (++spins % SPINS_BEFORE_YIELD == 0)
                trivet_os_yield();
        }
        for (size_t tile = 0; tile < CHUNK_TILES; tile++) {
            w->before_tile[tile] = w->running;
            s->steps->advance(&w->running, &totals->of_tile[tile], s->kind.op);
        }
    }
}

/* Sets *first to the piece's place in the arrays, and returns how many elements it has. */
static size_t locate(const scan *s, size_t chunk, size_t piece, size_t *first)
{
    const size_t start = (chunk * CHUNK_PIECES + piece) * SCAN_PIECE_BYTES;
    const size_t bytes = s->out.count * s->out_size;
    *first = start / s->out_size;
    return start < bytes ? trivet_least(bytes - start, SCAN_PIECE_BYTES) / s->out_size : 0;
}

static void write_piece(const scan *s, worker *w, size_t piece)
{
    size_t first;
    const size_t count = locate(s, w->held, piece, &first);
    if (count > 0)
        s->steps->finish((char *)s->out.data + first * s->out_size,
                         piece_of(w, piece) - (s->kind.is_exclusive ? s->out_size : 0), count,
                         &w->before_tile[piece / TILE_PIECES], s->kind.op, s->streams);
}

static void read_piece(const scan *s, worker *w, size_t chunk, size_t piece)
{
    size_t first;
    const size_t count = locate(s, chunk, piece, &first);
    if (count == 0)
        return;
    const void *in = (const char *)s->in.data + first * s->in_size;
    trivet_prefetch(in, PREFETCH_BYTES, count * s->in_size);
    if (count * s->in_size != SCAN_PIECE_BYTES) {
        s->steps->widen(piece_of(w, piece), in, s->in.type, count, s->kind.op);
        in = piece_of(w, piece);
    }
    s->steps->scan(piece_of(w, piece), in, &s->totals[chunk].of_tile[piece / TILE_PIECES],
                   s->kind.op);
}

static void take_chunk(void *data, size_t chunk, size_t end, size_t thread)
{
    (void)end;
    const scan *s = data;
    worker *w = &s->workers[thread];
    for (size_t tile = 0; tile < CHUNK_TILES; tile++)
        s->steps->start(&s->totals[chunk].of_tile[tile], s->kind.op);
    /* Writing stays a piece ahead of reading, since it may look back into the piece before. */
    if (w->holds_chunk) {
        chain_through_held(s, w);
        write_piece(s, w, 0);
    }
    for (size_t piece = 0; piece < CHUNK_PIECES; piece++) {
        if (w->holds_chunk && piece + 1 < CHUNK_PIECES)
            write_piece(s, w, piece + 1);
        read_piece(s, w, chunk, piece);
    }
    atomic_store_explicit(&s->totals[chunk].is_ready, 1, memory_order_release);
    w->holds_chunk = true;
    w->held = chunk;
    if (s->streams)
        trivet_end_streaming();
}

static void write_last_chunk(void *data, size_t index, size_t end, size_t thread)
{
    (void)end;
    (void)thread;
    const scan *s = data;
    worker *w = &s->workers[index];
    if (!w->holds_chunk)
        return;
    chain_through_held(s, w);
    for (size_t piece = 0; piece < CHUNK_PIECES; piece++)
        write_piece(s, w, piece);
    if (s->streams)
        trivet_end_streaming();
}

static void start_worker(const scan *s, worker *w)
{
    w->holds_chunk = false;
    w->chained = 0;
    s->steps->start(&w->running, s->kind.op);
    for (size_t tile = 0; tile < CHUNK_TILES; tile++)
        memcpy(piece_of(w, tile * TILE_PIECES) - s->out_size, &w->running, s->out_size);
}

trivet_status trivet_scan_on_cpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                 trivet_scan_kind kind)
{
    const size_t bytes = trivet_bytes_of(out);
    const size_t chunks = trivet_divide_up(bytes, (size_t)CHUNK_TILES * SCAN_TILE_BYTES);
    const size_t threads = trivet_threads_for(&ctx->cpu, bytes);
    trivet_array totals;
    trivet_array workers;
    TRIVET_TRY(trivet_host_scratch(ctx, &totals, TRIVET_U8, chunks * sizeof(chunk_totals)));
    TRIVET_TRY(trivet_host_scratch(ctx, &workers, TRIVET_U8, threads * sizeof(worker)));
    scan s = {.steps = TRIVET_FOR_ISA(&ctx->cpu, trivet_scan_cpu)->of_type[out.type],
              .out = out,
              .in = in,
              .kind = kind,
              .out_size = trivet_type_size(out.type),
              .in_size = trivet_type_size(in.type),
              .streams = bytes >= TRIVET_MIN_STREAMED_BYTES && out.data != in.data,
              .totals = memset(totals.data, 0, totals.count),
              .workers = workers.data};
    for (size_t i = 0; i < threads; i++)
        start_worker(&s, &s.workers[i]);
    trivet_parallel(threads, chunks, 1, take_chunk, &s);
    trivet_parallel(threads, threads, 1, write_last_chunk, &s);
    if (kind.is_exclusive) {
        const trivet_element identity = trivet_identity(out.type, kind.op);
        memcpy(out.data, &identity, s.out_size);
    }
    return TRIVET_OK;
}
