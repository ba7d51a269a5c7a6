/* Plans the launches of spmv.trv and spmm.trv. */
#include "kernels/common/lookback.h"
#include "kernels/sparse/order.h"
#include "kernels/sparse/product.h"
#include "kernels/sparse/spmm_kernels.h"
#include "kernels/sparse/spmv_kernels.h"
#include "kernels/sparse/tuning.h"

enum {
    ITEM_BYTES = 16
};

_Static_assert(SPMV_MAX_SHARE <= (CHAIN - 1) * BLOCK && SPMM_MAX_SHARE(1) <= (CHAIN - 1) * BLOCK,
               "a row inside one share must have fewer blocks than a chain");

typedef struct plan {
    bool is_by_vector;
    size_t item_columns;
    int team_bits;
    size_t shares;
    size_t share_length;
    trivet_array nodes;
    trivet_array notes; /* the groups' progress, or else the shares' heads */
    uint32_t tag;
    trivet_array fault;
} plan;

static size_t panel_of(const plan *how)
{
    return how->item_columns << how->team_bits;
}

/* The groups fill the device a whole number of times, or nearly. */
static size_t share_length(size_t positions, size_t at_once, size_t shortest, size_t longest)
{
    const size_t waves = trivet_divide_up(positions, at_once * longest);
    return trivet_max(trivet_divide_up(positions, at_once * waves), shortest);
}

static plan plan_of(const trivet_context *ctx, const trivet_sparse_product *p)
{
    const size_t units = trivet_max(trivet_abilities_of(ctx)->units, 1);
    const size_t positions = trivet_positions_of(p);
    plan how = {trivet_is_by_vector(p), 1};
    if (how.is_by_vector) {
        how.share_length = share_length(positions, units * SPMV_RESIDENT(trivet_element_bytes(p)),
                                        SPMV_MIN_SHARE, SPMV_MAX_SHARE);
    } else {
        how.item_columns = ITEM_BYTES / trivet_element_bytes(p);
        while (1 << how.team_bits < SPMM_MAX_TEAM && panel_of(&how) < p->c.columns)
            how.team_bits++;
        const size_t panels = trivet_divide_up(p->c.columns, panel_of(&how));
        how.share_length = share_length(positions, trivet_max(units * SPMM_RESIDENT / panels, 1),
                                        SPMM_MIN_SHARE, SPMM_MAX_SHARE(1U << how.team_bits));
    }
    how.shares = trivet_divide_up(positions, how.share_length);
    return how;
}

static trivet_status walk(trivet_context *ctx, const trivet_sparse_product *p, const plan *how,
                          size_t panels)
{
    const trivet_type type = p->c.array.type;
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    const trivet_grid grid = {how->shares * panels, SPARSE_GROUP};
    const trivet_csr *a = &p->a;
    if (how->is_by_vector)
        return launch_spmv(ctx, type, grid, p->c.array, alpha, beta, a->row_starts,
                           trivet_size_of(a->row_starts), (int64_t)p->entries, a->values,
                           a->indices, trivet_size_of(a->indices), p->last_index, p->b.array,
                           (int)how->share_length, how->nodes, how->notes, how->tag, how->fault);
    return launch_spmm(ctx, type, grid, p->c.array, (int64_t)p->c.row_stride, (int64_t)a->rows,
                       (int)p->c.columns, alpha, beta, a->row_starts, trivet_size_of(a->row_starts),
                       (int64_t)p->entries, a->values, a->indices, trivet_size_of(a->indices),
                       p->last_index, p->b.array, (int64_t)p->b.row_stride, how->team_bits,
                       (int)panels, (int64_t)how->shares, (int)how->share_length, how->nodes,
                       how->notes, how->tag, how->fault);
}

static trivet_status finish_level(trivet_context *ctx, const trivet_sparse_product *p,
                                  const plan *how, size_t panels, int shift)
{
    const trivet_type type = p->c.array.type;
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    const size_t across = panels << how->team_bits;
    const trivet_grid grid = {trivet_divide_up(how->shares * across, SPARSE_GROUP), SPARSE_GROUP};
    const trivet_array starts = p->a.row_starts;
    if (how->is_by_vector)
        return launch_finish_spmv(ctx, type, grid, p->c.array, alpha, beta, starts,
                                  trivet_size_of(starts), (int64_t)p->entries,
                                  (int)how->share_length, how->nodes, how->notes, shift);
    return launch_finish_spmm(ctx, type, grid, p->c.array, (int64_t)p->c.row_stride,
                              (int64_t)p->a.rows, (int)p->c.columns, alpha, beta, starts,
                              trivet_size_of(starts), (int64_t)p->entries, (int)across,
                              (int)how->share_length, how->nodes, how->notes, shift);
}

static trivet_status make_round(trivet_context *ctx, const trivet_sparse_product *p, plan *how)
{
    const size_t panels = trivet_divide_up(p->c.columns, panel_of(how));
    if (p->entries < BLOCK)
        return walk(ctx, p, how, panels);
    if (trivet_can_look_back(ctx)) {
        TRIVET_TRY(trivet_lookback_words(ctx, &how->notes, &how->tag, how->shares * panels));
        return walk(ctx, p, how, panels);
    }
    TRIVET_TRY(walk(ctx, p, how, panels));
    for (int shift = BLOCK_BITS + CHAIN_BITS; (uint64_t)p->entries >> shift > 0;
         shift += CHAIN_BITS)
        TRIVET_TRY(finish_level(ctx, p, how, panels, shift));
    return finish_level(ctx, p, how, panels, 0);
}

trivet_status trivet_sparse_product_on_gpu(trivet_context *ctx, const trivet_sparse_product *p)
{
    plan how = plan_of(ctx, p);
    const size_t nodes = how.shares + p->entries / (BLOCK - BLOCK / CHAIN);
    const size_t per_round = trivet_columns_per_round(p, nodes, panel_of(&how));
    if (p->entries >= BLOCK) {
        TRIVET_TRY(trivet_scratch(ctx, &how.nodes, p->c.array.type, nodes * per_round));
        if (!trivet_can_look_back(ctx))
            TRIVET_TRY(trivet_scratch(ctx, &how.notes, TRIVET_I64, how.shares));
    }
    TRIVET_TRY(trivet_watch_indices(ctx, &how.fault));
    for (size_t done = 0; done < p->c.columns; done += per_round) {
        const trivet_sparse_product round = trivet_some_columns(p, done, per_round);
        TRIVET_TRY(make_round(ctx, &round, &how));
    }
    return TRIVET_OK;
}
