/* Plans the launches of scatter.trv. */
#include "kernels/common/lookback.h"
#include "kernels/indexing/indices.h"
#include "kernels/indexing/scatter_kernels.h"
#include "kernels/indexing/tuning.h"

enum {
    MAX_BIDDERS = 1 << 30,   /* a bid is an item's number, in 32 bits */
    MAX_FUSED_GROUPS = 2048, /* with more, tickets cost more than launches do */
    BIDDING_GROUPS_PER_UNIT = 16,
    CACHED_OWNERS = 6 << 20,
    MAX_WINDOWS = 8,
    /* With more places than this for each item, only the items' own are visited. */
    MAX_PLACES_PER_ITEM = 4
};

typedef struct scatter {
    trivet_array out;
    trivet_array in;
    trivet_array indices;
    trivet_array owners;
    trivet_array fault;
    bool are_owners_kept;
} scatter;

static size_t tiles_of(size_t count)
{
    return trivet_divide_up(count, INDEX_TILE);
}

/* Narrow elements fit in the cache when their owners do not. Then reading the indices again for
   each window of the owners costs less than the misses. */
static size_t windows_for(const scatter *s)
{
    const size_t windows = trivet_divide_up(s->owners.count, CACHED_OWNERS);
    return trivet_type_size(s->out.type) < sizeof(uint32_t) && windows <= MAX_WINDOWS ? windows : 1;
}

static trivet_status bid_and_write(trivet_context *ctx, const scatter *s)
{
    const size_t tiles = tiles_of(s->in.count);
    const size_t filling = (size_t)trivet_abilities_of(ctx)->units * BIDDING_GROUPS_PER_UNIT;
    const size_t share =
        trivet_min(trivet_divide_up(tiles, filling) * INDEX_TILE, SCATTER_MAX_SHARE);
    const bool is_by_places = s->owners.count / MAX_PLACES_PER_ITEM <= s->in.count;
    const size_t bidders = trivet_divide_up(s->in.count, share);
    const size_t windows = is_by_places ? windows_for(s) : 1;
    const size_t writers = is_by_places ? tiles_of(s->owners.count) : tiles;
    const size_t steps[] = {s->are_owners_kept ? 0 : trivet_max(tiles, writers), bidders * windows,
                            writers};
    const bool is_fused =
        trivet_can_look_back(ctx) && steps[0] + steps[1] + steps[2] <= MAX_FUSED_GROUPS;
    trivet_array tickets = {0};
    if (is_fused)
        TRIVET_TRY(trivet_tickets(ctx, &tickets));
    trivet_array slopes = {0};
    uint32_t tag = 0;
    if (!s->are_owners_kept)
        TRIVET_TRY(trivet_lookback_words(ctx, &slopes, &tag, 1));
    for (size_t launch = 0; launch < (is_fused ? 1 : TRIVET_COUNT_OF(steps)); launch++) {
        size_t ends[TRIVET_COUNT_OF(steps)];
        for (size_t step = 0, end = 0; step < TRIVET_COUNT_OF(steps); step++)
            ends[step] = end += is_fused || step == launch ? steps[step] : 0;
        TRIVET_TRY(launch_scatter_in_order(
            ctx, trivet_word_type(s->out.type), (trivet_grid){ends[2], INDEX_GROUP}, s->out, s->in,
            s->indices, trivet_size_of(s->indices), s->owners, (int)ends[0], (int)ends[1],
            (int)share, (int)bidders, (int64_t)trivet_divide_up(s->owners.count, windows),
            is_by_places, slopes, tag, tickets, s->fault));
    }
    return TRIVET_OK;
}

trivet_status trivet_scatter_on_gpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                    trivet_array indices, bool are_distinct)
{
    const size_t places = trivet_last_index(indices.type, out.count) + 1;
    scatter s = {out, .are_owners_kept = places <= SCATTER_MAX_KEPT_OWNERS};
    TRIVET_TRY(trivet_watch_indices(ctx, &s.fault));
    if (are_distinct || in.count == 1)
        return launch_scatter(ctx, trivet_word_type(out.type),
                              (trivet_grid){tiles_of(indices.count), INDEX_GROUP}, out, in, indices,
                              trivet_size_of(indices), (int64_t)indices.count, places - 1, s.fault);
    const uint32_t group = SCATTER_WINDOW_GROUP(trivet_can_look_back(ctx));
    if (in.count <= (size_t)SCATTER_SCANNED * group &&
        tiles_of(places) <= trivet_abilities_of(ctx)->units)
        return launch_scatter_by_windows(ctx, trivet_word_type(out.type),
                                         (trivet_grid){tiles_of(places), group}, out, in, indices,
                                         trivet_size_of(indices), places - 1, s.fault);
    TRIVET_TRY(s.are_owners_kept ? trivet_borrow_zeros(ctx, &s.owners, places)
                                 : trivet_scratch(ctx, &s.owners, TRIVET_U32, places));
    for (size_t first = 0; first < in.count; first += MAX_BIDDERS) {
        const size_t count = trivet_min(in.count - first, MAX_BIDDERS);
        s.in = trivet_slice(in, first, count);
        s.indices = trivet_slice(indices, first, count);
        TRIVET_TRY(bid_and_write(ctx, &s));
    }
    return TRIVET_OK;
}
