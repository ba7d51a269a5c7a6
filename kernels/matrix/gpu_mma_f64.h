/* One group makes one square tile of f64 on the matrix unit, whose instruction takes 16 x 8 results
   four terms further, with the bits of four fused multiply-adds in ascending order.

   Three stages of local memory each hold a panel of both factors: one in use, and two on their way.
   Registers hold the next four terms. */
#include "kernels/matrix/gpu_async.h"
#include "kernels/matrix/gpu_place.h"
#include "kernels/matrix/scale.h"

#define STAGES 3
#define PANEL_LENGTH 1024
#define STAGE_LENGTH (2 * PANEL_LENGTH)
#define STEP_TERMS 4
#define MAX_FETCHES 8
#define MAX_ROW_EIGHTS 8
#define MAX_COLUMN_EIGHTS 4

/* All constants. A subgroup has half the tile's rows. */
typedef struct {
    int side;
    int group_size;
} tile_shape;

#define DEPTH(s) (PANEL_LENGTH / (s).side)
#define FETCHES(s) (PANEL_LENGTH / (s).group_size)
#define SUBGROUPS_ACROSS(s) ((s).group_size / SUBGROUP_WIDTH / 2)
#define ROW_EIGHTS(s) ((s).side / 2 / 8)
#define COLUMN_EIGHTS(s) ((s).side / SUBGROUPS_ACROSS(s) / 8)

/* A line's four terms of one step lie together. The two permutations spread a copy over every bank,
   whichever way the factor lies. Each bit of the result is a parity of the arguments' bits. */
HELPER uint32_t place_in_panel(const tile_shape s, uint32_t line, uint32_t term)
{
    const uint32_t step = term / STEP_TERMS;
    const uint32_t turned = line ^ ((step & 1) << 1 | (step >> 1 & 1));
    return (step * s.side + turned) * STEP_TERMS + ((term ^ line >> 2) & 3);
}

/* One item's part in moving a factor. */
typedef struct {
    const T *next;
    trivet_index fetch_step;
    trivet_index panel_step;
    uint32_t place; /* of its first element */
    int term;
    int lines_left;
    bool along_depth;
} mover;

HELPER mover new_mover(const tile_shape s, const T *factor, trivet_index stride, bool along_depth,
                       trivet_index first_line, trivet_index lines, trivet_index first_term)
{
    const int line = along_depth ? ITEM / DEPTH(s) : ITEM % s.side;
    mover m;
    m.term = along_depth ? ITEM % DEPTH(s) : ITEM / s.side;
    m.next = along_depth ? factor + (first_line + line) * stride + first_term + m.term
                         : factor + (first_term + m.term) * stride + first_line + line;
    m.fetch_step = stride * (s.group_size / (along_depth ? DEPTH(s) : s.side));
    m.panel_step = along_depth ? DEPTH(s) : DEPTH(s) * stride;
    m.place = place_in_panel(s, line, m.term);
    m.lines_left = (int)min(lines - first_line, (trivet_index)s.side) - line;
    m.along_depth = along_depth;
    return m;
}

HELPER uint32_t place_of_fetch(const tile_shape s, const mover *m, int f)
{
    return m->place ^ (m->along_depth ? place_in_panel(s, f * (s.group_size / DEPTH(s)), 0)
                                      : place_in_panel(s, 0, f * (s.group_size / s.side)));
}

/* A missing line may hold anything, since its results are dropped. */
HELPER void start_panel(const tile_shape s, T *panel, mover *m, int terms_left, T padding)
{
    const int apart = s.group_size / (m->along_depth ? DEPTH(s) : s.side);
    const int own_terms = terms_left - m->term;
    const int left = min(own_terms, m->lines_left) <= 0 ? 0 : m->along_depth ? m->lines_left : own_terms;
    const T *from = m->next;
    FOR_UNROLLED (int f = 0; f < FETCHES(s); f++, from += m->fetch_step)
        start_copying_8(local_address_of(panel + place_of_fetch(s, m, f)), from, f * apart < left);
    m->next += m->panel_step;
    if (terms_left > 0 && terms_left < DEPTH(s)) {
        FOR_ROLLED (int i = ITEM + terms_left * s.side; i < PANEL_LENGTH; i += s.group_size)
            panel[place_in_panel(s, i % s.side, i / s.side)] = padding;
    }
}

/* Missing terms are -0 times +0, which changes no sum, not even the sign of a zero. */
HELPER void start_stage(const tile_shape s, T *stage, mover *a, mover *b, int terms_left)
{
    start_panel(s, stage, a, terms_left, -0.0);
    start_panel(s, stage + PANEL_LENGTH, b, terms_left, 0);
    end_batch();
}

/* A lane has one term of one in every eight lines. */
typedef struct {
    T of_a[MAX_ROW_EIGHTS];
    T of_b[MAX_COLUMN_EIGHTS];
} one_step;

HELPER int first_row(const tile_shape s)
{
    return ITEM / SUBGROUP_WIDTH / SUBGROUPS_ACROSS(s) * (8 * ROW_EIGHTS(s));
}

HELPER int first_column(const tile_shape s)
{
    return ITEM / SUBGROUP_WIDTH % SUBGROUPS_ACROSS(s) * (8 * COLUMN_EIGHTS(s));
}

HELPER T read_line(const tile_shape s, const T *panel, int first, int eight, int step)
{
    const uint32_t own = place_in_panel(s, first + SUBGROUP_LANE / 4, SUBGROUP_LANE % 4);
    const uint32_t offset = place_in_panel(s, 8 * eight, STEP_TERMS * step);
    return panel[(own ^ (offset % 16)) + offset / 16 * 16];
}

HELPER void read_step(const tile_shape s, one_step *t, const T *stage, int step)
{
    FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r++)
        t->of_a[r] = read_line(s, stage, first_row(s), r, step);
    FOR_UNROLLED (int c = 0; c < COLUMN_EIGHTS(s); c++)
        t->of_b[c] = read_line(s, stage + PANEL_LENGTH, first_column(s), c, step);
}

/* A lane has two neighbouring results in each square of 8 x 8. */
typedef struct {
    T at[MAX_ROW_EIGHTS][MAX_COLUMN_EIGHTS][2];
} lane_sums;

HELPER void add_step(const tile_shape s, lane_sums *sums, const one_step *t)
{
    FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r += 2) {
        FOR_UNROLLED (int c = 0; c < COLUMN_EIGHTS(s); c++)
            asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                         "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                         : "+d"(sums->at[r][c][0]), "+d"(sums->at[r][c][1]),
                           "+d"(sums->at[r + 1][c][0]), "+d"(sums->at[r + 1][c][1])
                         : "d"(t->of_a[r]), "d"(t->of_a[r + 1]), "d"(t->of_b[c]));
    }
}

HELPER void sum_terms(const tile_shape s, lane_sums *sums, T *stages, mover a, mover b, int terms)
{
    const int steps = DEPTH(s) / STEP_TERMS;
    one_step pair[2];
    FOR_ROLLED (int i = 0; i < STAGES - 1; i++)
        start_stage(s, stages + i * STAGE_LENGTH, &a, &b, terms - i * DEPTH(s));
    AWAIT_BATCHES_BUT(STAGES - 2);
    BARRIER();
    read_step(s, &pair[0], stages, 0);
    FOR_ROLLED (int stage = 0, spare = (STAGES - 1) * STAGE_LENGTH; terms > 0; terms -= DEPTH(s)) {
        FOR_UNROLLED (int step = 0; step < steps; step++) {
            if (step == steps - 1) {
                spare = stage;
                stage = stage == (STAGES - 1) * STAGE_LENGTH ? 0 : stage + STAGE_LENGTH;
                AWAIT_BATCHES_BUT(STAGES - 2);
                BARRIER();
            }
            read_step(s, &pair[(step + 1) % 2], stages + stage, (step + 1) % steps);
            add_step(s, sums, &pair[step % 2]);
            if (step == 0)
                start_stage(s, stages + spare, &a, &b, terms - (STAGES - 1) * DEPTH(s));
        }
    }
}

HELPER void store_sums(const tile_shape s, T *tile, trivet_index stride, trivet_index rows_left,
                       trivet_index columns_left, const lane_sums *sums, T alpha, T beta)
{
    const int row = first_row(s) + SUBGROUP_LANE / 4;
    const int column = first_column(s) + SUBGROUP_LANE % 4 * 2;
    const int rows = (int)min(rows_left, (trivet_index)s.side) - row;
    const int columns = (int)min(columns_left, (trivet_index)s.side) - column;
    const bool is_whole = columns_left >= s.side && IS_ALIGNED(tile) && stride % 2 == 0;
    FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r++) {
        T *line = tile + (row + 8 * r) * stride + column;
        T results[MAX_COLUMN_EIGHTS][2];
        FOR_UNROLLED (int i = 0; i < 2 * COLUMN_EIGHTS(s); i++) {
            const int place = i / 2 * 8 + i % 2;
            const T old = beta != 0 && 8 * r < rows && place < columns ? line[place] : 0;
            results[i / 2][i % 2] = TYPED(scale)(alpha, sums->at[r][i / 2][i % 2], beta, &old);
        }
        FOR_UNROLLED (int c = 0; c < COLUMN_EIGHTS(s); c++) {
            if (8 * r < rows && is_whole)
                *(double2 *)(line + 8 * c) = make_double2(results[c][0], results[c][1]);
            FOR_UNROLLED (int i = 0; i < 2; i++) {
                if (8 * r < rows && !is_whole && 8 * c + i < columns)
                    line[8 * c + i] = results[c][i];
            }
        }
    }
}

HELPER void multiply_tile(const tile_shape s, uint32_t group, T *c, trivet_index c_stride,
                          const T *a, trivet_index a_stride, trivet_index a_step, const T *b,
                          trivet_index b_stride, trivet_index b_step, int transposes,
                          trivet_index m, trivet_index n, trivet_index k, int slice_length,
                          uint32_t slices, T alpha, T beta)
{
    LOCAL T stages[STAGES * STAGE_LENGTH];
    const tile_place at = place_tile(group, s.side, s.side, m, n, k, slice_length, slices);
    lane_sums sums = {};
    sum_terms(s, &sums, stages,
              new_mover(s, a + at.product * a_step, a_stride, !(transposes & 1), at.row, m, at.term),
              new_mover(s, b + at.product * b_step, b_stride, transposes & 2, at.column, n, at.term),
              at.terms);
    store_sums(s, c + at.c_row * c_stride + at.column, c_stride, m - at.row, n - at.column, &sums,
               alpha, beta);
}
