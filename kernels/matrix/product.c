#include "kernels/matrix/product.h"

#include "kernels/matrix/cpu.h"
#include "kernels/matrix/finish_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/tuning.h"

enum {
    /* A long batch goes in rounds, which bound its scratch memory and its number of groups. */
    SLICED_SUMS_PER_ROUND = 1 << 24,
    RESULTS_PER_ROUND = 1 << 30
};

size_t trivet_slice_length(size_t terms, size_t results, size_t wanted_sums, size_t shortest)
{
    const size_t useful = trivet_min(wanted_sums / results, terms / shortest);
    const size_t slices = trivet_max(trivet_min(useful, MAX_SLICES), 1);
    const size_t grains = trivet_divide_up(trivet_max(terms, 1), slices * SLICE_GRAIN);
    return trivet_min(grains * SLICE_GRAIN, LONGEST_SLICE);
}

trivet_status trivet_check_one_type(const trivet_operand *operands, size_t count)
{
    for (size_t i = 1; i < count; i++)
        TRIVET_TRY(trivet_check_same_type(&operands[i], &operands[0]));
    return TRIVET_OK;
}

typedef struct finishing {
    const trivet_matrix_steps *steps;
    const trivet_product *p;
    trivet_array sums;
} finishing;

static void finish_rows(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const finishing *f = data;
    const trivet_product *p = f->p;
    for (size_t row = first; row < end; row++) {
        const size_t sum_row = p->slices ? row / p->m * p->slices * p->m + row % p->m : 0;
        f->steps->finish(trivet_slice(p->c, row * p->c_stride, 0).data,
                         trivet_slice(f->sums, sum_row * p->n, 0).data, p->n, p->slices,
                         p->m * p->n, p->alpha, p->beta);
    }
}

trivet_status trivet_finish_product(trivet_context *ctx, const trivet_product *p, trivet_array sums)
{
    const trivet_type type = p->c.type;
    const size_t rows = p->count * p->m;
    if (trivet_is_cpu(ctx)) {
        const size_t bytes = trivet_bytes_of(sums) + rows * p->n * trivet_type_size(type);
        const size_t threads = trivet_threads_for(trivet_cpu_of(ctx), bytes);
        finishing f = {trivet_matrix_steps_for(trivet_cpu_of(ctx), type), p, sums};
        trivet_parallel(threads, rows, trivet_divide_up(rows, threads), finish_rows, &f);
        return TRIVET_OK;
    }
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    const trivet_grid grid = {trivet_divide_up(rows * p->n, FINISH_GROUP), FINISH_GROUP};
    return launch_finish_product(ctx, type, grid, p->c, (int64_t)p->c_stride, sums, (int64_t)rows,
                                 (int64_t)p->m, (int64_t)p->n, (int)p->slices, alpha, beta);
}

static trivet_array from(trivet_array array, size_t first)
{
    return trivet_slice(array, first, array.count - first);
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

trivet_status trivet_make_products(trivet_context *ctx, trivet_product p,
                                   trivet_multiplier *multiply)
{
    p.alpha = trivet_value_of(p.c.type, trivet_element_of(p.c.type, p.alpha));
    p.beta = trivet_value_of(p.c.type, trivet_element_of(p.c.type, p.beta));
    p.slices = p.alpha == 0 ? 0 : trivet_divide_up(p.k, p.slice_length);
    if (p.slices == 0)
        return p.beta == 1 ? TRIVET_OK : trivet_finish_product(ctx, &p, trivet_slice(p.c, 0, 0));
    const size_t sums_each = p.slices * p.m * p.n;
    const size_t room = p.slices > 1 ? SLICED_SUMS_PER_ROUND : RESULTS_PER_ROUND;
    const size_t per_round = trivet_min(trivet_max(room / sums_each, 1), p.count);
    trivet_array sums = {0};
    if (p.slices > 1)
        TRIVET_TRY(trivet_scratch(ctx, &sums, p.c.type, per_round * sums_each));
    for (size_t done = 0; done < p.count; done += per_round) {
        trivet_product round = p;
        round.count = trivet_min(per_round, p.count - done);
        round.c = from(p.c, done * p.m * p.c_stride);
        round.a.array = from(p.a.array, done * p.a.step);
        round.b.array = from(p.b.array, done * p.b.step);
        TRIVET_TRY(make_round(ctx, &round, multiply, sums));
    }
    return TRIVET_OK;
}
