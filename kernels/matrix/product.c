#include "kernels/matrix/product.h"

#include "kernels/common/stream.h"
#include "kernels/matrix/cpu.h"
#include "kernels/matrix/finish_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/tuning.h"

enum {
    /* A long batch goes in rounds, which bound its scratch memory and its number of groups. */
    SLICED_SUMS_PER_ROUND = 1 << 24,
    RESULTS_PER_ROUND = 1 << 30,
    /* The CPU's rounds are shorter, and it adds up a few rows at a time, to stay in its caches. */
    CPU_SUMS_PER_THREAD = 1 << 16,
    CPU_SUMS_AT_ONCE = 2048,
    CPU_FEW_SUMS_BYTES = 8 << 10
};

size_t trivet_slice_length(const trivet_product *p, size_t results, size_t wanted_sums,
                           size_t shortest)
{
    const unsigned doubling = trivet_is_complex(p->c.type);
    const size_t terms = trivet_max(p->k << doubling, 1);
    const size_t useful =
        terms < 2 * shortest ? 1 : trivet_min(wanted_sums / results, terms / shortest);
    const size_t slices = trivet_min(useful, MAX_SLICES);
    const size_t each = slices > 1 ? trivet_divide_up(terms, slices) : terms;
    return trivet_min(trivet_divide_up(each, SLICE_GRAIN) * SLICE_GRAIN, LONGEST_SLICE) >> doubling;
}

trivet_product trivet_some_products(const trivet_product *p, size_t first, size_t count)
{
    trivet_product piece = *p;
    piece.count = count;
    piece.c = trivet_array_from(p->c, first * p->slices * p->m * p->c_stride);
    piece.a.array = trivet_array_from(p->a.array, first * p->a.step);
    piece.b.array = trivet_array_from(p->b.array, first * p->b.step);
    return piece;
}

trivet_product trivet_some_slices(const trivet_product *p, size_t first, size_t count)
{
    const size_t term = first * p->slice_length;
    trivet_product piece = *p;
    piece.slices = count;
    piece.k = trivet_min(p->k - term, count * p->slice_length);
    piece.c = trivet_array_from(p->c, first * p->m * p->c_stride);
    piece.a.array = trivet_array_from(p->a.array, term * (p->a.is_transposed ? p->a.stride : 1));
    piece.b.array = trivet_array_from(p->b.array, term * (p->b.is_transposed ? 1 : p->b.stride));
    return piece;
}

trivet_product trivet_some_rows(const trivet_product *p, size_t first, size_t count)
{
    trivet_product piece = *p;
    piece.m = count;
    piece.c = trivet_array_from(p->c, first * p->c_stride);
    piece.a.array = trivet_array_from(p->a.array, first * (p->a.is_transposed ? 1 : p->a.stride));
    return piece;
}

trivet_product trivet_with_real_results(const trivet_product *p)
{
    trivet_product real = *p;
    if (trivet_is_complex(p->c.type)) {
        real.c = trivet_parts_of(p->c);
        real.c_stride *= 2;
        real.n *= 2;
    }
    return real;
}

typedef struct finishing {
    const trivet_finish_steps *steps;
    const trivet_product *p;
    const char *sums;
    size_t rows; /* of a block, which has whole rows or is part of one */
    size_t columns;
    size_t down;
    size_t across;
} finishing;

static void finish_blocks(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const finishing *f = data;
    const trivet_product *p = f->p;
    const size_t size = trivet_type_size(p->c.type);
    _Alignas(TRIVET_CACHE_LINE) char totals[CPU_SUMS_AT_ONCE * sizeof(double)];
    for (size_t block = first; block < end; block++) {
        const size_t product = block / (f->down * f->across);
        const size_t top = block / f->across % f->down * f->rows;
        const size_t left = block % f->across * f->columns;
        trivet_rows sums = {NULL, trivet_min(p->m - top, f->rows),
                            trivet_min(p->n - left, f->columns), p->n};
        if (p->slices > 0)
            sums.first = f->sums + ((product * p->slices * p->m + top) * p->n + left) * size;
        if (p->slices > 1) {
            f->steps->add_slices(totals, sums.first, sums.count * sums.length, p->slices,
                                 p->m * p->n);
            sums.first = totals;
        }
        f->steps->scale((char *)p->c.data + ((product * p->m + top) * p->c_stride + left) * size,
                        p->c_stride, &sums, p->alpha, p->beta);
    }
}

static void finish_on_cpu(const trivet_cpu *cpu, const trivet_product *p, trivet_array sums)
{
    const size_t bytes = (p->slices + 1) * p->count * p->m * p->n * trivet_type_size(p->c.type);
    const size_t threads = trivet_threads_for(cpu, bytes);
    finishing f = {trivet_finish_steps_for(cpu, p->c.type), p, sums.data, p->m, p->n, 1, 1};
    if (p->m * p->n > CPU_SUMS_AT_ONCE) {
        f.rows = trivet_max(CPU_SUMS_AT_ONCE / p->n, 1);
        f.columns = trivet_min(p->n, CPU_SUMS_AT_ONCE);
        f.down = trivet_divide_up(p->m, f.rows);
        f.across = trivet_divide_up(p->n, f.columns);
    }
    const size_t blocks = p->count * f.down * f.across;
    trivet_parallel(threads, blocks, trivet_divide_up(blocks, threads), finish_blocks, &f);
}

static trivet_status finish_on_gpu(trivet_context *ctx, const trivet_product *p, trivet_array sums)
{
    const trivet_type type = p->c.type;
    const size_t rows = p->count * p->m;
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    /* As many results as local memory has all the slices of, but enough to read whole sectors. */
    const size_t size = trivet_type_size(type);
    const size_t fitting =
        trivet_max(FINISH_BYTES / (p->slices + FINISH_PADDING), TRIVET_SECTOR_BYTES) / size;
    const size_t spread = trivet_max(rows * p->n / trivet_max(trivet_abilities_of(ctx)->units, 1),
                                     TRIVET_SECTOR_BYTES / size);
    const size_t width =
        trivet_min(trivet_min(trivet_min(fitting, spread), rows * p->n), FINISH_GROUP);
    const int width_bits = 63 - __builtin_clzll(width);
    const trivet_grid grid = {trivet_divide_up(rows * p->n, (size_t)1 << width_bits), FINISH_GROUP};
    return launch_finish_product(ctx, trivet_unsigned_type(type), grid, p->c, (int64_t)p->c_stride,
                                 sums, (int64_t)rows, (int64_t)p->m, (int64_t)p->n, (int)p->slices,
                                 width_bits, alpha, beta);
}

trivet_status trivet_finish_product(trivet_context *ctx, const trivet_product *p, trivet_array sums)
{
    const trivet_product real = trivet_with_real_results(p);
    if (!trivet_is_cpu(ctx))
        return finish_on_gpu(ctx, &real,
                             trivet_is_complex(sums.type) ? trivet_parts_of(sums) : sums);
    finish_on_cpu(trivet_cpu_of(ctx), &real, sums);
    return TRIVET_OK;
}

static trivet_status make_round(trivet_context *ctx, const trivet_product *p,
                                trivet_multiplier *multiply, trivet_array sums)
{
    if (p->slices == 1)
        return multiply(ctx, p);
    trivet_product sliced = *p;
    sliced.c = sums;
    sliced.c_stride = p->n;
    sliced.alpha = 1;
    sliced.beta = 0;
    TRIVET_TRY(multiply(ctx, &sliced));
    return trivet_finish_product(ctx, p, sums);
}

/* For the CPU, where borrowing memory for so few, or copying the product, would take longer than
   adding them up. */
static __attribute__((noinline)) trivet_status
make_few_sums(trivet_context *ctx, trivet_product *p, trivet_multiplier *multiply, size_t slices)
{
    _Alignas(TRIVET_CACHE_LINE) char sums[CPU_FEW_SUMS_BYTES];
    const trivet_finish_steps *steps = trivet_finish_steps_for(trivet_cpu_of(ctx), p->c.type);
    void *const c = p->c.data;
    const size_t stride = p->c_stride;
    const double alpha = p->alpha;
    const double beta = p->beta;
    p->c.data = sums;
    p->c_stride = p->n;
    p->alpha = 1;
    p->beta = 0;
    p->slices = slices;
    const trivet_status status = multiply(ctx, p);
    p->c.data = c;
    TRIVET_TRY(status);
    const size_t parts = trivet_is_complex(p->c.type) ? 2 : 1;
    const size_t columns = parts * p->n;
    steps->add_slices(sums, sums, p->m * columns, slices, p->m * columns);
    steps->scale(c, parts * stride, &(trivet_rows){sums, p->m, columns, columns}, alpha, beta);
    return TRIVET_OK;
}

static size_t sums_per_round(const trivet_context *ctx, const trivet_product *p)
{
    return p->slices == 1       ? RESULTS_PER_ROUND
           : trivet_is_cpu(ctx) ? trivet_min(trivet_cpu_of(ctx)->threads * CPU_SUMS_PER_THREAD,
                                             SLICED_SUMS_PER_ROUND)
                                : trivet_min(trivet_spare_bytes(ctx) / trivet_type_size(p->c.type),
                                             SLICED_SUMS_PER_ROUND);
}

trivet_status trivet_make_products(trivet_context *ctx, trivet_product *p,
                                   trivet_multiplier *multiply)
{
    if (p->alpha == 0 || p->k == 0) {
        p->slices = 0;
        return p->beta == 1 ? TRIVET_OK : trivet_finish_product(ctx, p, trivet_slice(p->c, 0, 0));
    }
    p->slices = 1; /* as c has them */
    if (p->k <= p->slice_length && p->count == 1)
        return multiply(ctx, p);
    const size_t slices = trivet_divide_up(p->k, p->slice_length);
    const size_t sums_each = slices * p->m * p->n;
    if (p->count == 1 && trivet_is_cpu(ctx) &&
        sums_each * trivet_type_size(p->c.type) <= CPU_FEW_SUMS_BYTES)
        return make_few_sums(ctx, p, multiply, slices);
    trivet_product round = *p;
    round.slices = slices;
    const size_t per_round =
        trivet_min(trivet_max(sums_per_round(ctx, &round) / sums_each, 1), p->count);
    trivet_array sums = {0};
    if (slices > 1)
        TRIVET_TRY(trivet_scratch(ctx, &sums, p->c.type, per_round * sums_each));
    for (size_t done = 0; done < p->count; done += per_round) {
        if (per_round < p->count)
            round = trivet_some_products(p, done, trivet_min(per_round, p->count - done));
        round.slices = slices;
        TRIVET_TRY(make_round(ctx, &round, multiply, sums));
    }
    return TRIVET_OK;
}
