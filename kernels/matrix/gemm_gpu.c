/* Chooses the tile with which a product will finish soonest. */
#include "kernels/matrix/gemm_gpu.h"

#include "kernels/common/lookback.h"
#include "kernels/matrix/direct_kernels.h"
#include "kernels/matrix/large_kernels.h"
#include "kernels/matrix/medium_kernels.h"
#include "kernels/matrix/mma_f64_kernels.h"
#include "kernels/matrix/order.h"
#include "kernels/matrix/small_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    /* With fewer items than this, a multiprocessor is waiting and not working. */
    BUSY_ITEMS = 256,
    /* Starting a tile and storing it take about as long as this many of its terms. */
    TILE_OVERHEAD_TERMS = 16
};

typedef trivet_status launcher(trivet_context *ctx, trivet_type type, trivet_grid grid,
                               trivet_array c, int64_t c_stride, trivet_array a, int64_t a_stride,
                               int64_t a_step, trivet_array b, int64_t b_stride, int64_t b_step,
                               int transposes, int64_t m, int64_t n, int64_t k, int slice_length,
                               uint32_t slices, trivet_element alpha, trivet_element beta,
                               uint32_t whole_tiles, int shared_length, int share_length,
                               trivet_array handed, trivet_array flags);

typedef struct tiling {
    launcher *launch;
    size_t rows;
    size_t columns;
    uint32_t group_size;
    double speed;
    double overhead_terms;
    trivet_type_set types;
} tiling;

static const tiling tilings[] = {
    {launch_multiply_small, SMALL_ROWS, SMALL_COLUMNS, SMALL_GROUP, SMALL_SPEED,
     TILE_OVERHEAD_TERMS, TRIVET_FLOAT_TYPES | TRIVET_ONLY(TRIVET_I32)},
    {launch_multiply_medium, MEDIUM_ROWS, MEDIUM_COLUMNS, MEDIUM_GROUP, MEDIUM_SPEED,
     TILE_OVERHEAD_TERMS, TRIVET_FLOAT_TYPES | TRIVET_ONLY(TRIVET_I32)},
    {launch_multiply_large, LARGE_ROWS, LARGE_COLUMNS, LARGE_GROUP, LARGE_SPEED,
     2 * TILE_OVERHEAD_TERMS, TRIVET_ONLY(TRIVET_F32)},
    {launch_multiply_mma_small, MMA_SMALL_SIDE, MMA_SMALL_SIDE, MMA_SMALL_GROUP, MMA_SMALL_SPEED,
     TILE_OVERHEAD_TERMS, TRIVET_ONLY(TRIVET_F64)},
    {launch_multiply_mma_medium, MMA_MEDIUM_SIDE, MMA_MEDIUM_SIDE, MMA_SMALL_GROUP,
     MMA_MEDIUM_SPEED, 2 * TILE_OVERHEAD_TERMS, TRIVET_ONLY(TRIVET_F64)},
    {launch_multiply_mma_large, MMA_LARGE_SIDE, MMA_LARGE_SIDE, MMA_LARGE_GROUP, MMA_LARGE_SPEED,
     4 * TILE_OVERHEAD_TERMS, TRIVET_ONLY(TRIVET_F64)},
};

static size_t groups_of(const tiling *t, const trivet_product *p)
{
    return trivet_divide_up(p->m, t->rows) * trivet_divide_up(p->n, t->columns) * p->slices *
           p->count;
}

/* The time that the busiest multiprocessor takes, in no particular unit. */
static double cost_of(const tiling *t, const trivet_product *p, size_t units)
{
    const size_t waves = trivet_divide_up(groups_of(t, p), trivet_max(units, 1));
    const double waiting = waves * t->group_size < BUSY_ITEMS ? 1.15 : 1;
    const double terms = (double)trivet_min(p->k, p->slice_length) + t->overhead_terms;
    return (double)(waves * t->rows * t->columns) * terms * waiting / t->speed;
}

bool trivet_suits_large_tiles(const trivet_abilities *can)
{
    return can->registers >= LARGE_REGISTERS;
}

trivet_status trivet_gemm_directly(trivet_context *ctx, const trivet_product *p)
{
    const trivet_type type = p->c.type;
    const size_t items = trivet_divide_up(p->m, DIRECT_ROWS) * p->n * p->count;
    const int64_t a_steps[] = {(int64_t)p->a.stride, 1};
    const int64_t b_steps[] = {1, (int64_t)p->b.stride};
    return launch_multiply_directly(
        ctx, trivet_unsigned_type(type),
        (trivet_grid){trivet_divide_up(items, DIRECT_GROUP), DIRECT_GROUP}, p->c,
        (int64_t)p->c_stride, p->a.array, a_steps[p->a.is_transposed], a_steps[!p->a.is_transposed],
        (int64_t)p->a.step, p->b.array, b_steps[p->b.is_transposed], b_steps[!p->b.is_transposed],
        (int64_t)p->b.step, (int64_t)p->m, (int64_t)p->n, (int)p->k, (int64_t)p->count,
        trivet_element_of(type, p->alpha), trivet_element_of(type, p->beta));
}

trivet_status trivet_gemm_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    const trivet_abilities *can = trivet_abilities_of(ctx);
    const int way = x_way() % 10;
    if (way == 6 && p->slices == 1)
        return trivet_gemm_directly(ctx, p);
    if ((way == 4 || way == 5) && trivet_shallow_lines(p) >= 2)
        return trivet_gemm_shallow(ctx, p, way == 5);
    if (way == 9 && trivet_min(p->m, p->n) <= 16 && p->k <= 64)
        return trivet_gemm_shallow(ctx, p, trivet_min(p->m, p->n) > 2);
    if (way == 3 || (way == 9 && trivet_min(p->m, p->n) <= 4))
        return trivet_gemm_deep(ctx, p);
    bool uses_mma = false;
#define type_is_wide (p->c.type != TRIVET_F32 && !uses_mma)
    if (p->c.type == TRIVET_F64 && can->has_f64_matrix_unit)
        TRIVET_TRY(trivet_prove_once(ctx, &uses_mma, TRIVET_PROOF_OF_F64_MATRIX_UNIT,
                                     trivet_prove_f64_matrix_unit));
    const trivet_tiling largest = uses_mma                        ? TRIVET_LARGE_MMA_TILES
                                  : trivet_suits_large_tiles(can) ? TRIVET_LARGE_TILES
                                                                  : TRIVET_MEDIUM_TILES;
    trivet_tiling best = uses_mma ? TRIVET_SMALL_MMA_TILES : TRIVET_SMALL_TILES;
    for (trivet_tiling i = best + 1; i <= largest; i++) {
        if (trivet_is_among(p->c.type, tilings[i].types) &&
            cost_of(&tilings[i], p, can->units) < cost_of(&tilings[best], p, can->units))
            best = i;
    }
    if (way < 3)
        best = trivet_min((size_t)((uses_mma ? 3 : 0) + way), type_is_wide ? 1 : largest);
    trivet_product aligned = *p;
    if (x_way() / 100 == 1 && !uses_mma) {
        TRIVET_TRY(trivet_align_factor(ctx, &aligned, false));
        TRIVET_TRY(trivet_align_factor(ctx, &aligned, true));
    }
    return trivet_gemm_in_tiles(ctx, &aligned, best);
}

trivet_status trivet_gemm_in_tiles(trivet_context *ctx, const trivet_product *p,
                                   trivet_tiling tiles)
{
    const trivet_type type = p->c.type;
    const tiling *best = &tilings[tiles];
    const trivet_element alpha = trivet_element_of(type, p->alpha);
    const trivet_element beta = trivet_element_of(type, p->beta);
    const size_t units = trivet_max(trivet_abilities_of(ctx)->units, 1);
    const size_t count = groups_of(best, p);
    const size_t resident[] = {8, type == TRIVET_F64 ? 2 : 4, 2, 4, 3, 1};
    const size_t workers = tiles % 3 == 0 ? 0 : units * trivet_min(count / units, resident[tiles]);
    size_t whole = count, length = 0, share = 1;
    trivet_array handed = {0}, flags = {0};
    if (x_way() / 10 % 10 && trivet_can_look_back(ctx) && workers > 0 && count % workers != 0) {
        whole = (count / workers - 1) * workers;
        length = (count - whole) * (p->slice_length / SLICE_GRAIN);
        share = trivet_divide_up(length, workers);
        TRIVET_TRY(trivet_scratch(ctx, &handed, trivet_unsigned_type(type),
                                  workers * best->rows * best->columns));
        TRIVET_TRY(trivet_borrow_zeros(ctx, &flags, workers));
    }
    return best->launch(ctx, trivet_unsigned_type(type),
                        (trivet_grid){whole + trivet_divide_up(length, share), best->group_size},
                        p->c, (int64_t)p->c_stride, p->a.array, (int64_t)p->a.stride,
                        (int64_t)p->a.step, p->b.array, (int64_t)p->b.stride, (int64_t)p->b.step,
                        p->a.is_transposed | p->b.is_transposed << 1, (int64_t)p->m, (int64_t)p->n,
                        (int64_t)p->k, (int)p->slice_length, (uint32_t)p->slices, alpha, beta,
                        (uint32_t)whole, (int)length, (int)share, handed, flags);
}
