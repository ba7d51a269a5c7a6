/* The tables of a recipe. They are made on the host, so every device has the same ones. */
#include "kernels/fft/lines.h"
#include "kernels/fft/roots.h"

enum {
    ROOTS_PER_PART = 4096,
    BYTES_PER_ROOT = 128 /* that a pass over memory would get through in the time of one */
};

/* Entry i is the root of this order to the power (i mod period) * step, or to the power i^2. */
typedef struct powers {
    trivet_array table;
    size_t first;
    size_t order;
    size_t step; /* 0 for squares */
    size_t period;
} powers;

static void set_entry(trivet_array table, size_t i, trivet_cf64 value)
{
    if (table.type == TRIVET_F64)
        ((trivet_cf64 *)table.data)[i] = value;
    else
        ((trivet_cf32 *)table.data)[i] = (trivet_cf32){(float)value.re, (float)value.im};
}

static trivet_cf64 entry_of(trivet_array table, size_t i)
{
    if (table.type == TRIVET_F64)
        return ((const trivet_cf64 *)table.data)[i];
    const trivet_cf32 value = ((const trivet_cf32 *)table.data)[i];
    return (trivet_cf64){value.re, value.im};
}

static void write_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const powers *p = data;
    for (uint64_t i = first; i < end; i++) {
        const uint64_t power = p->step ? (i < p->period ? i : i - p->period) * p->step : i * i;
        set_entry(p->table, p->first + i,
                  trivet_root_of_unity(power < p->order ? power : power % p->order, p->order));
    }
}

static void write_powers(const trivet_cpu *cpu, powers p, size_t count)
{
    trivet_parallel(trivet_threads_for(cpu, count * BYTES_PER_ROOT), count, ROOTS_PER_PART,
                    write_part, &p);
}

static void write_twiddles(const trivet_cpu *cpu, trivet_array table, trivet_twiddles at,
                           size_t rows, size_t order)
{
    for (size_t k = 1; k <= rows; k++) {
        const size_t first = at.first + (k - 1) * at.pitch;
        const size_t period = at.low_bits ? (size_t)1 << at.low_bits : SIZE_MAX;
        write_powers(cpu, (powers){table, first, order, k, period},
                     at.low_bits ? at.high_offset : at.pitch);
        if (at.low_bits)
            write_powers(cpu, (powers){table, first + at.high_offset, order, k * period, SIZE_MAX},
                         at.pitch - at.high_offset);
    }
}

static void write_plan(const trivet_cpu *cpu, trivet_array table, const trivet_fft_plan *plan)
{
    for (const trivet_fft_stage *s = plan->stages; s + 1 < plan->stages + plan->stage_count; s++)
        write_twiddles(cpu, table, s->twiddles, s->radix - 1, s->radix * s->columns);
}

/* The filter is the transform of the chirp's conjugate, wrapped round, over the padded length. */
static trivet_status write_filter(trivet_context *ctx, trivet_array table,
                                  const trivet_fft_recipe *r)
{
    const size_t padded = r->plan.length;
    const size_t filter = trivet_place_of_filter(r);
    for (size_t i = 0; i < padded + FFT_OVERHANG; i++) {
        const size_t distance = i < padded ? trivet_min(i, padded - i) : padded;
        const trivet_cf64 chirp = distance < r->core_length
                                      ? entry_of(table, trivet_place_of_chirp(r) + distance)
                                      : (trivet_cf64){0, 0};
        set_entry(table, filter + i, (trivet_cf64){chirp.re, 0 - chirp.im});
    }
    trivet_fft_recipe inner;
    trivet_write_recipe(&inner, r->type, TRIVET_FFT_FORWARD, padded, 1 / (double)padded);
    inner.table = table;
    const trivet_fft_side side = {table, 2 * (ptrdiff_t)filter, 2, 1, padded};
    return trivet_transform_lines(ctx, &trivet_fft_on_cpu, &inner,
                                  &(trivet_fft_lines){side, side, 1, {{1}}});
}

static trivet_status borrow_draft(trivet_context *ctx, trivet_array *draft, trivet_array table)
{
    *draft = table;
    return trivet_is_cpu(ctx) ? TRIVET_OK
                              : trivet_host_scratch(ctx, draft, table.type, table.count);
}

/* The key of each is a length. */

static trivet_status fill_core(trivet_context *ctx, trivet_array table, const void *key)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    trivet_fft_recipe r;
    trivet_array draft;
    trivet_write_recipe(&r, table.type, TRIVET_FFT_FORWARD, *(const size_t *)key, 1);
    TRIVET_TRY(borrow_draft(ctx, &draft, table));
    write_plan(cpu, draft, &r.plan);
    if (trivet_is_padded(&r)) {
        write_plan(cpu, draft, &r.reversed);
        write_powers(cpu, (powers){draft, trivet_place_of_chirp(&r), 2 * r.length}, r.length);
        TRIVET_TRY(write_filter(ctx, draft, &r));
    }
    return trivet_is_cpu(ctx) ? TRIVET_OK : trivet_upload(ctx, table, draft);
}

static trivet_status fill_pairs(trivet_context *ctx, trivet_array table, const void *key)
{
    const size_t length = *(const size_t *)key;
    trivet_array draft;
    TRIVET_TRY(borrow_draft(ctx, &draft, table));
    write_twiddles(trivet_cpu_of(ctx), draft, trivet_place_twiddles(0, length, length / 4 + 1), 1,
                   length);
    return trivet_is_cpu(ctx) ? TRIVET_OK : trivet_upload(ctx, table, draft);
}

trivet_status trivet_borrow_fft_tables(trivet_context *ctx, trivet_fft_recipe *r)
{
    const size_t count = trivet_is_padded(r)
                             ? trivet_place_of_filter(r) + r->plan.length + FFT_OVERHANG
                             : r->plan.table_end;
    r->table = r->pair_table = (trivet_array){0};
    if (count > 0)
        TRIVET_TRY(
            trivet_borrow_table(ctx, &r->table,
                                &(trivet_table_request){fill_core, r->type, 2 * count,
                                                        &r->core_length, sizeof r->core_length}));
    if (r->core_length == r->length)
        return TRIVET_OK;
    return trivet_borrow_table(ctx, &r->pair_table,
                               &(trivet_table_request){fill_pairs, r->type,
                                                       2 * (size_t)r->pair_twiddles.pitch,
                                                       &r->length, sizeof r->length});
}
