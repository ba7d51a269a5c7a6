/* GEMV on the CPU. The product is x times b, so a plain a is a transposed b. */
#include "kernels/common/stream.h"
#include "kernels/matrix/cpu.h"

enum {
    /* The sums that a thread makes at once stay in the first-level cache. */
    SUMS_BYTES = 16 << 10,
    /* What a thread takes at once, and what it widens or reads twice. */
    BLOCK_BYTES = 256 << 10,
    REREAD_BYTES = 16 << 10,
    LINE_GRAIN = 16,
    SLICES_AT_ONCE = 4,
    /* Rows of i8 that are shorter than the widest vector are left to GEMM. */
    SHORTEST_INT8_ROW = 64
};

typedef struct sharing {
    const trivet_product *p;
    const trivet_cpu *cpu;
    const trivet_matrix_steps *steps;
    const char *x; /* recoded; if complex, it is two vectors */
    size_t lines;  /* of a block */
    size_t slices;
    size_t blocks_across;
    char *room; /* for each thread's widened block */
    size_t thread_room;
} sharing;

/* One slice, whose real parts and imaginary parts each come from a vector of their own. */
static void dot_complex_rows(const sharing *s, void *results, trivet_rows a, size_t term)
{
    const size_t size = s->steps->word_size;
    _Alignas(TRIVET_CACHE_LINE) char parts[SUMS_BYTES];
    a.length *= 2;
    a.stride *= 2;
    for (size_t i = 0; i < 2; i++)
        s->steps->dot_rows(parts + i * a.count * size, 0, &a,
                           s->x + 2 * (i * s->p->k + term) * size, a.length);
    trivet_transposer_for(s->cpu, size)(results, 2, &(trivet_rows){parts, 2, a.count, a.count});
}

static void make_block(const sharing *s, size_t line, size_t slice, size_t thread)
{
    const trivet_product *p = s->p;
    const trivet_matrix_steps *steps = s->steps;
    const size_t lines = trivet_min(p->n - line, s->lines);
    const size_t term = slice * p->slice_length;
    const size_t terms = trivet_min(p->k - term, s->slices * p->slice_length);
    const size_t stride = p->b.stride;
    const size_t first = p->b.is_transposed ? line * stride + term : term * stride + line;
    trivet_rows a = {(const char *)p->b.array.data + first * trivet_type_size(p->b.array.type),
                     p->b.is_transposed ? lines : terms, p->b.is_transposed ? terms : lines,
                     stride};
    if (s->room) {
        char *wide = s->room + thread * s->thread_room;
        steps->recode(wide, &a, &(trivet_recoding){p->b.array.type});
        a = (trivet_rows){wide, a.count, a.length, a.length};
    }
    const size_t size = trivet_type_size(p->c.type);
    char *y = (char *)p->c.data + (slice * p->n + line) * size;
    _Alignas(TRIVET_CACHE_LINE) char unscaled[SUMS_BYTES];
    const bool is_scaled = p->alpha != 1 || p->beta != 0; /* and so has one slice */
    char *sums = is_scaled ? unscaled : y;
    if (size > steps->word_size)
        dot_complex_rows(s, sums, a, term);
    else
        (p->b.is_transposed ? steps->dot_rows : steps->dot_columns)(
            sums, p->n, &a, s->x + term * size / steps->terms_per_word, p->slice_length);
    const size_t words = size > steps->word_size ? 2 * lines : lines;
    if (is_scaled)
        trivet_finish_steps_for(s->cpu, p->c.type)
            ->scale(y, words, &(trivet_rows){sums, 1, words, words}, p->alpha, p->beta);
}

/* In the order of memory. */
static void make_blocks(void *data, size_t first, size_t end, size_t thread)
{
    const sharing *s = data;
    for (size_t block = first; block < end; block++) {
        const size_t down = block ? block / s->blocks_across : 0;
        const size_t across = block - down * s->blocks_across;
        const bool is_along_rows = s->p->b.is_transposed;
        make_block(s, (is_along_rows ? down : across) * s->lines,
                   (is_along_rows ? across : down) * s->slices, thread);
    }
}

static size_t in_grains(size_t count, size_t grain)
{
    return trivet_divide_up(trivet_max(count, 1), grain) * grain;
}

/* Returns the number of blocks. */
static size_t cut(sharing *s, size_t threads, bool is_reread)
{
    const trivet_product *p = s->p;
    const size_t size = trivet_type_size(p->c.type);
    s->lines = p->n;
    s->slices = p->slices;
    s->blocks_across = 1;
    if (threads == 1 && !is_reread && p->n * size <= SUMS_BYTES)
        return 1;
    const size_t most_lines = SUMS_BYTES / size;
    const size_t block = (is_reread ? REREAD_BYTES : BLOCK_BYTES) / size;
    if (p->b.is_transposed) {
        s->slices = is_reread ? 1 : trivet_min(trivet_divide_up(block, p->slice_length), p->slices);
        const size_t terms = trivet_min(s->slices * p->slice_length, p->k);
        const size_t fitting = trivet_max(block / terms, is_reread ? 1 : LINE_GRAIN);
        s->lines =
            trivet_min(fitting < LINE_GRAIN ? fitting : in_grains(fitting, LINE_GRAIN), most_lines);
    } else {
        const size_t parts =
            trivet_max(trivet_divide_up(p->n, most_lines), trivet_divide_up(threads, p->slices));
        s->lines = trivet_min(in_grains(trivet_divide_up(p->n, parts), LINE_GRAIN), p->n);
        const size_t fitting = trivet_max(block / (s->lines * p->slice_length), 1);
        s->slices =
            s->lines > 4 * (size_t)LINE_GRAIN ? fitting : in_grains(fitting, SLICES_AT_ONCE);
    }
    const size_t of_lines = trivet_divide_up(p->n, s->lines);
    const size_t of_slices = trivet_divide_up(p->slices, s->slices);
    s->blocks_across = p->b.is_transposed ? of_slices : of_lines;
    return of_lines * of_slices;
}

/* A complex x is expanded as a right factor, which gives the same chains but for the order of the
   two that are added last. */
static trivet_status recode_x(trivet_context *ctx, sharing *s)
{
    const trivet_product *p = s->p;
    const trivet_factor column = {p->a.array, .is_transposed = true};
    const trivet_recoding how = trivet_is_complex(p->c.type) ? trivet_right_recoding(&p->b, &column)
                                                             : trivet_left_recoding(&p->a);
    if (!trivet_needs_recoding(&how))
        return TRIVET_OK;
    trivet_array x;
    TRIVET_TRY(
        trivet_host_scratch(ctx, &x, p->c.type, trivet_is_complex(p->c.type) ? 2 * p->k : p->k));
    s->steps->recode(x.data, &(trivet_rows){p->a.array.data, 1, p->k, p->k}, &how);
    s->x = x.data;
    return TRIVET_OK;
}

trivet_status trivet_gemv_on_cpu(trivet_context *ctx, const trivet_product *p)
{
    const trivet_type type = p->b.array.type;
    /* Down columns, each slice is one chain, as it is in GEMM. */
    if (p->b.is_transposed ? type == TRIVET_I8 && p->k < SHORTEST_INT8_ROW
                           : !trivet_is_among(type, TRIVET_FLOAT_TYPES))
        return trivet_gemm_on_cpu(ctx, p);
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    sharing s = {p, cpu, trivet_matrix_steps_for(cpu, p->c.type), p->a.array.data};
    if (!trivet_is_among(p->a.array.type, TRIVET_FLOAT_TYPES))
        TRIVET_TRY(recode_x(ctx, &s));
    const size_t threads = trivet_threads_for(cpu, p->n * p->k * trivet_type_size(type));
    const size_t blocks = cut(&s, threads, trivet_is_half(type) || trivet_is_complex(type));
    if (trivet_is_half(type)) {
        trivet_array room;
        s.thread_room = in_grains(s.lines * trivet_min(p->k, p->slice_length) * sizeof(float),
                                  TRIVET_CACHE_LINE);
        TRIVET_TRY(trivet_host_scratch(ctx, &room, TRIVET_U8, threads * s.thread_room));
        s.room = room.data;
    }
    trivet_parallel(threads, blocks, threads == 1 ? blocks : trivet_divide_up(blocks, 16 * threads),
                    make_blocks, &s);
    return TRIVET_OK;
}
