/* Alpha and beta, and the types that a product takes. */
#include "kernels/matrix/scaling.h"

#include "kernels/matrix/cpu.h"
#include "kernels/matrix/recode_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    UNSCALED_SUMS_PER_ROUND = 1 << 24
};

static trivet_type_set factors_for(trivet_type result)
{
    return result == TRIVET_F32
               ? TRIVET_ONLY(TRIVET_F32) | TRIVET_ONLY(TRIVET_F16) | TRIVET_ONLY(TRIVET_BF16)
               : TRIVET_ONLY(result == TRIVET_I32 ? TRIVET_I8 : result);
}

static trivet_status check_whole(const char *name, double value)
{
    if (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value)
        return TRIVET_OK;
    return TRIVET_REFUSE("%s is %.17g, but with i32 results it must be a whole number that an i32 "
                         "holds",
                         name, value);
}

trivet_status trivet_check_product_types(const trivet_operand *operands,
                                         const trivet_scaling *scaling)
{
    const trivet_type result = operands[0].array.type;
    for (size_t i = 1; i < 3 && result != TRIVET_UNTYPED; i++) {
        const trivet_type given = operands[i].array.type;
        if (given == TRIVET_UNTYPED || trivet_is_among(given, factors_for(result)))
            continue;
        char wanted[80];
        trivet_describe_types(wanted, sizeof wanted, factors_for(result));
        return TRIVET_REFUSE("%s has type %s, but %s has type %s, so it must have %s",
                             operands[i].name, trivet_type_name(given), operands[0].name,
                             trivet_type_name(result), wanted);
    }
    if (result != TRIVET_I32)
        return TRIVET_OK;
    TRIVET_TRY(check_whole("alpha", scaling->alpha.re));
    return check_whole("beta", scaling->beta.re);
}

typedef struct complex_rows {
    const trivet_finish_steps *steps;
    const trivet_product *p;
    const trivet_cf64 *factors;
    trivet_array sums;
} complex_rows;

static void scale_rows(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const complex_rows *r = data;
    const trivet_product *p = r->p;
    const trivet_rows sums = {r->sums.count ? trivet_array_from(r->sums, first * p->n).data : NULL,
                              end - first, p->n, p->n};
    r->steps->scale_complex(trivet_array_from(p->c, first * p->c_stride).data, p->c_stride, &sums,
                            r->factors[0], r->factors[1]);
}

/* The factors are alpha and beta. With no sums, c becomes beta * c. */
static trivet_status scale(trivet_context *ctx, const trivet_product *p, trivet_array sums,
                           const trivet_cf64 *factors)
{
    const trivet_type type = trivet_part_type(p->c.type);
    const size_t rows = p->count * p->m;
    if (trivet_is_cpu(ctx)) {
        const trivet_cpu *cpu = trivet_cpu_of(ctx);
        const size_t threads =
            trivet_threads_for(cpu, 2 * rows * p->n * trivet_type_size(p->c.type));
        complex_rows r = {trivet_finish_steps_for(cpu, type), p, factors, sums};
        trivet_parallel(threads, rows, trivet_divide_up(rows, threads), scale_rows, &r);
        return TRIVET_OK;
    }
    const trivet_grid grid = {trivet_divide_up(rows * p->n, RECODE_GROUP), RECODE_GROUP};
    return launch_scale_complex(
        ctx, type, grid, trivet_parts_of(p->c), (int64_t)p->c_stride, trivet_parts_of(sums),
        (int64_t)rows, (int64_t)p->n, sums.count > 0, trivet_element_of(type, factors[0].re),
        trivet_element_of(type, factors[0].im), trivet_element_of(type, factors[1].re),
        trivet_element_of(type, factors[1].im));
}

static trivet_status make_round(trivet_context *ctx, const trivet_product *p,
                                const trivet_cf64 *factors, trivet_multiplier *multiply)
{
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    trivet_product unscaled = *p;
    unscaled.c_stride = p->n;
    unscaled.alpha = 1;
    unscaled.beta = 0;
    TRIVET_TRY(trivet_scratch(ctx, &unscaled.c, p->c.type, p->count * p->m * p->n));
    TRIVET_TRY(trivet_make_products(ctx, &unscaled, multiply));
    TRIVET_TRY(scale(ctx, p, unscaled.c, factors));
    trivet_release_scratch(ctx, mark);
    return TRIVET_OK;
}

/* The multipliers take only real factors, so the sums pass through scratch memory. */
static trivet_status make_complex(trivet_context *ctx, trivet_product *p,
                                  const trivet_cf64 *factors, trivet_multiplier *multiply)
{
    if (p->k == 0 || (factors[0].re == 0 && factors[0].im == 0))
        return scale(ctx, p, trivet_slice(p->c, 0, 0), factors);
    const size_t sums = trivet_is_cpu(ctx) ? UNSCALED_SUMS_PER_ROUND
                                           : trivet_spare_bytes(ctx) / trivet_type_size(p->c.type);
    const size_t rows = trivet_max(sums / p->n, 1);
    const size_t products = trivet_max(rows / p->m, 1);
    p->slices = 1; /* as c has them */
    for (size_t done = 0; done < p->count; done += products) {
        const trivet_product some =
            trivet_some_products(p, done, trivet_min(p->count - done, products));
        for (size_t top = 0; top < p->m; top += rows) {
            const trivet_product round = trivet_some_rows(&some, top, trivet_min(p->m - top, rows));
            TRIVET_TRY(make_round(ctx, &round, factors, multiply));
        }
    }
    return TRIVET_OK;
}

static trivet_cf64 rounded(trivet_type type, trivet_cf64 factor)
{
    return trivet_part_type(type) == TRIVET_F32 ? (trivet_cf64){(float)factor.re, (float)factor.im}
                                                : factor;
}

trivet_status trivet_make_scaled_products(trivet_context *ctx, trivet_product *p,
                                          const trivet_scaling *scaling,
                                          trivet_multiplier *multiply)
{
    const trivet_cf64 factors[] = {rounded(p->c.type, scaling->alpha),
                                   rounded(p->c.type, scaling->beta)};
    if ((factors[0].im != 0 && p->k > 0) || factors[1].im != 0)
        return make_complex(ctx, p, factors, multiply);
    p->alpha = factors[0].re;
    p->beta = factors[1].re;
    return trivet_make_products(ctx, p, multiply);
}
