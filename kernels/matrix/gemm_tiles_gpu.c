/* Chooses the tiles with which a product will finish soonest, and shares them out. */
#include "kernels/common/lookback.h"
#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/large_kernels.h"
#include "kernels/matrix/medium_kernels.h"
#include "kernels/matrix/mma_f64_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/small_kernels.h"
#include "kernels/matrix/tall_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    /* Starting a tile and storing it take about as long as so many terms, and so does handing it
     * on. */
    OVERHEAD_TERMS = 64
};

typedef trivet_status launcher(trivet_context *ctx, trivet_type type, trivet_grid grid,
                               trivet_array c, int64_t c_stride, trivet_array a, int64_t a_stride,
                               int64_t a_step, trivet_array b, int64_t b_stride, int64_t b_step,
                               int transposes, int64_t m, int64_t n, int64_t k, int slice_length,
                               uint32_t slices, trivet_element alpha, trivet_element beta,
                               uint32_t whole_tiles, int shared_length, int share_length,
                               trivet_array handed, trivet_array flags);

/* For each term, a multiprocessor works for each of its groups, and waits once for all that are
   resident together. Those times are in nanoseconds on an H200. */
typedef struct tiling {
    launcher *launch;
    size_t rows;
    size_t columns;
    size_t group_size;
    size_t resident;
    double work;
    double wait;
    bool can_be_shared;
} tiling;

static const tiling tilings[] = {
    {launch_multiply_small, SMALL_ROWS, SMALL_COLUMNS, SMALL_GROUP, SMALL_RESIDENT, 6.5, 13.5},
    {launch_multiply_medium, MEDIUM_ROWS, MEDIUM_COLUMNS, MEDIUM_GROUP, MEDIUM_RESIDENT(4), 20.3,
     13, true},
    {launch_multiply_tall, TALL_ROWS, TALL_COLUMNS, TALL_GROUP, TALL_RESIDENT, 37.2, 17, true},
    {launch_multiply_large, LARGE_ROWS, LARGE_COLUMNS, LARGE_GROUP, LARGE_RESIDENT, 62, 44, true},
    {launch_multiply_mma_small, MMA_SMALL_SIDE, MMA_SMALL_SIDE, MMA_SMALL_GROUP, MMA_SMALL_RESIDENT,
     4.5, 13.5},
    {launch_multiply_mma_medium, MMA_MEDIUM_SIDE, MMA_MEDIUM_SIDE, MMA_SMALL_GROUP,
     MMA_MEDIUM_RESIDENT, 15.5, 13.4, true},
    {launch_multiply_mma_large, MMA_LARGE_SIDE, MMA_LARGE_SIDE, MMA_LARGE_GROUP, MMA_LARGE_RESIDENT,
     74, 1, true},
};

/* The last tiles go to so many groups in equal shares: see gpu_stream_k.h. */
typedef struct plan {
    const tiling *t;
    size_t tiles;
    size_t sharers;
    double cost; /* of the busiest multiprocessor */
} plan;

static size_t resident_of(const tiling *t, const trivet_product *p)
{
    return t == &tilings[TRIVET_MEDIUM_TILES] ? MEDIUM_RESIDENT(trivet_type_size(p->c.type))
                                              : t->resident;
}

static plan whole_plan(const tiling *t, const trivet_product *p, size_t units)
{
    const size_t tiles =
        trivet_divide_up(p->m, t->rows) * trivet_divide_up(p->n, t->columns) * p->slices * p->count;
    const size_t each = trivet_divide_up(tiles, units);
    const double per_term =
        (double)each * t->work + (double)trivet_divide_up(each, resident_of(t, p)) * t->wait;
    return (plan){t, tiles, 0,
                  per_term * (double)(trivet_min(p->k, p->slice_length) + OVERHEAD_TERMS)};
}

static plan plan_for(const trivet_context *ctx, const tiling *t, const trivet_product *p)
{
    const size_t units = trivet_max(trivet_abilities_of(ctx)->units, 1);
    const plan whole = whole_plan(t, p, units);
    const size_t resident = trivet_min(whole.tiles / units, resident_of(t, p));
    const size_t sharers = resident * units;
    if (!t->can_be_shared || resident == 0 || !trivet_can_look_back(ctx) ||
        2 * sharers * (p->slice_length / SLICE_GRAIN) > INT32_MAX)
        return whole;
    const double per_term = (double)resident * t->work + t->wait;
    const double rounds = (double)whole.tiles / (double)sharers;
    const double terms = (double)(trivet_min(p->k, p->slice_length) + OVERHEAD_TERMS);
    const plan shared = {t, whole.tiles, sharers, per_term * (rounds * terms + OVERHEAD_TERMS)};
    return shared.cost < whole.cost ? shared : whole;
}

static trivet_status borrow_for_sharing(trivet_context *ctx, trivet_array *handed,
                                        trivet_array *flags, trivet_type type, const plan *how)
{
    TRIVET_TRY(trivet_scratch(ctx, handed, type, how->sharers * how->t->rows * how->t->columns));
    return trivet_borrow_zeros(ctx, flags, how->sharers);
}

/* Whole tiles need no memory, so they serve where there is none. */
static trivet_status launch_tiles(trivet_context *ctx, const trivet_product *p, plan how)
{
    const trivet_type type = trivet_unsigned_type(p->c.type);
    const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
    trivet_array handed = {0};
    trivet_array flags = {0};
    const trivet_status borrowing =
        how.sharers ? borrow_for_sharing(ctx, &handed, &flags, type, &how) : TRIVET_OK;
    if (borrowing == TRIVET_ERROR_MEMORY)
        how.sharers = 0;
    else
        TRIVET_TRY(borrowing);
    const size_t whole = how.sharers ? (how.tiles / how.sharers - 1) * how.sharers : how.tiles;
    const size_t shared_length = (how.tiles - whole) * (p->slice_length / SLICE_GRAIN);
    const size_t share_length = how.sharers ? trivet_divide_up(shared_length, how.sharers) : 1;
    const trivet_grid grid = {whole + trivet_divide_up(shared_length, share_length),
                              (uint32_t)how.t->group_size};
    TRIVET_TRY(how.t->launch(ctx, type, grid, PRODUCT_ARGUMENTS(p), (uint32_t)whole,
                             (int)shared_length, (int)share_length, handed, flags));
    trivet_release_scratch(ctx, mark);
    return TRIVET_OK;
}

bool trivet_suits_large_tiles(const trivet_abilities *can)
{
    return can->registers >= LARGE_REGISTERS;
}

trivet_status trivet_gemm_in_tiles(trivet_context *ctx, const trivet_product *p,
                                   trivet_tiling tiles, size_t sharers)
{
    plan how = whole_plan(&tilings[tiles], p, 1);
    how.sharers = how.t->can_be_shared && trivet_can_look_back(ctx) ? sharers : 0;
    return launch_tiles(ctx, p, how);
}

trivet_status trivet_gemm_in_best_tiles(trivet_context *ctx, const trivet_product *p)
{
    const trivet_abilities *can = trivet_abilities_of(ctx);
    bool uses_mma = false;
    if (p->c.type == TRIVET_F64 && can->has_f64_matrix_unit)
        TRIVET_TRY(trivet_prove_once(ctx, &uses_mma, TRIVET_PROOF_OF_F64_MATRIX_UNIT,
                                     trivet_prove_f64_matrix_unit));
    const trivet_tiling smallest = uses_mma ? TRIVET_SMALL_MMA_TILES : TRIVET_SMALL_TILES;
    const trivet_tiling largest = uses_mma ? TRIVET_LARGE_MMA_TILES
                                  : p->c.type == TRIVET_F32 && trivet_suits_large_tiles(can)
                                      ? TRIVET_LARGE_TILES
                                      : TRIVET_MEDIUM_TILES;
    plan best = plan_for(ctx, &tilings[smallest], p);
    for (trivet_tiling i = smallest + 1; i <= largest; i++) {
        const plan next = plan_for(ctx, &tilings[i], p);
        best = next.cost < best.cost ? next : best;
    }
    return launch_tiles(ctx, p, best);
}
