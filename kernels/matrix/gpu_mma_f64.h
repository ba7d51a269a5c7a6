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

/* One item's part in moving a factor. Steps and places are in bytes. */
typedef struct {
    const char *next;
    trivet_index fetch_step;
    trivet_index panel_step; /* from past its last fetch */
    uint32_t places[MAX_FETCHES];
    int fetches; /* that have a line */
    int term;    /* of the first */
    int terms_apart;
} mover;

/* A missing line may hold anything, since its results are dropped. */
HELPER mover new_mover(const tile_shape s, const T *panel, const T *factor, trivet_index stride,
                       bool along_depth, trivet_index first_line, trivet_index lines,
                       trivet_index first_term)
{
    const int line = along_depth ? ITEM / DEPTH(s) : ITEM % s.side;
    const int lines_apart = along_depth ? s.group_size / DEPTH(s) : 0;
    const int lines_left = (int)min(lines - first_line, (trivet_index)s.side) - line;
    mover m;
    m.term = along_depth ? ITEM % DEPTH(s) : ITEM / s.side;
    m.terms_apart = along_depth ? 0 : s.group_size / s.side;
    m.next =
        (const char *)(along_depth ? factor + (first_line + line) * stride + first_term + m.term
                                   : factor + (first_term + m.term) * stride + first_line + line);
    m.fetch_step = stride * (lines_apart + m.terms_apart) * sizeof(T);
    m.panel_step =
        (along_depth ? DEPTH(s) : DEPTH(s) * stride) * sizeof(T) - FETCHES(s) * m.fetch_step;
    m.fetches = 0;
    FOR_UNROLLED (int f = 0; f < FETCHES(s); f++) {
        m.places[f] = local_address_of(
            panel + place_in_panel(s, line + f * lines_apart, m.term + f * m.terms_apart));
        m.fetches += f * lines_apart < lines_left;
        /* Or nvcc would work it out again for every panel. */
        asm volatile("" : "+r"(m.places[f]));
    }
    return m;
}

HELPER void start_fetch(const tile_shape s, mover *m, int f, int stage, int terms_left,
                        bool is_whole)
{
    start_copying_8(m->places[f] + stage * sizeof(T), m->next,
                    f < m->fetches && (is_whole || m->term + f * m->terms_apart < terms_left));
    m->next += m->fetch_step;
    if (f == FETCHES(s) - 1)
        m->next += m->panel_step;
}

/* Missing terms are -0 times +0, which changes no sum, not even the sign of a zero. */
HELPER void start_stage(const tile_shape s, T *stages, int stage, mover *a, mover *b,
                        int terms_left)
{
    FOR_UNROLLED (int f = 0; f < FETCHES(s); f++) {
        start_fetch(s, a, f, stage, terms_left, false);
        start_fetch(s, b, f, stage, terms_left, false);
    }
    FOR_ROLLED (uint32_t i = ITEM + terms_left * s.side;
                terms_left > 0 && terms_left < DEPTH(s) && i < PANEL_LENGTH; i += s.group_size) {
        stages[stage + place_in_panel(s, i % s.side, i / s.side)] = -0.0;
        stages[stage + PANEL_LENGTH + place_in_panel(s, i % s.side, i / s.side)] = 0;
    }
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

HELPER void add_rows(const tile_shape s, lane_sums *sums, const one_step *t, int r)
{
    FOR_UNROLLED (int c = 0; c < COLUMN_EIGHTS(s); c++)
        asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+d"(sums->at[r][c][0]), "+d"(sums->at[r][c][1]),
                       "+d"(sums->at[r + 1][c][0]), "+d"(sums->at[r + 1][c][1])
                     : "d"(t->of_a[r]), "d"(t->of_a[r + 1]), "d"(t->of_b[c]));
}

typedef struct {
    T *stages;
    int stage;
    int spare;
    mover a;
    mover b;
    one_step pair[2];
} pipeline;

/* The matrix unit idles through any stretch without it, so a whole panel's copies start between its
   instructions. */
HELPER void add_stage(const tile_shape s, lane_sums *sums, pipeline *p, int terms_to_fetch,
                      bool is_whole)
{
    const int steps = DEPTH(s) / STEP_TERMS;
    const int rounds = steps / 2 * ROW_EIGHTS(s) / 2;
    if (!is_whole)
        start_stage(s, p->stages, p->spare, &p->a, &p->b, terms_to_fetch);
    FOR_UNROLLED (int step = 0; step < steps; step++) {
        if (step == steps - 1) {
            p->spare = p->stage;
            p->stage = p->stage == (STAGES - 1) * STAGE_LENGTH ? 0 : p->stage + STAGE_LENGTH;
            end_batch();
            AWAIT_BATCHES_BUT(STAGES - 2);
            BARRIER();
        }
        read_step(s, &p->pair[(step + 1) % 2], p->stages + p->stage, (step + 1) % steps);
        FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r += 2) {
            const int round = (step * ROW_EIGHTS(s) + r) / 2;
            add_rows(s, sums, &p->pair[step % 2], r);
            FOR_UNROLLED (int f = 0; f < FETCHES(s); f++) {
                if (is_whole && f * rounds / FETCHES(s) == round) {
                    start_fetch(s, &p->a, f, p->spare, 0, true);
                    start_fetch(s, &p->b, f, p->spare, 0, true);
                }
            }
        }
    }
}

HELPER void sum_terms(const tile_shape s, lane_sums *sums, T *stages, const mover a, const mover b,
                      int terms)
{
    const int lead = (STAGES - 1) * DEPTH(s);
    pipeline p = {stages, 0, (STAGES - 1) * STAGE_LENGTH, a, b};
    FOR_ROLLED (int i = 0; i < STAGES - 1; i++) {
        start_stage(s, stages, i * STAGE_LENGTH, &p.a, &p.b, terms - i * DEPTH(s));
        end_batch();
    }
    AWAIT_BATCHES_BUT(STAGES - 2);
    BARRIER();
    read_step(s, &p.pair[0], stages, 0);
    FOR_ROLLED (; terms - lead >= DEPTH(s); terms -= DEPTH(s))
        add_stage(s, sums, &p, terms - lead, true);
    FOR_ROLLED (; terms > 0; terms -= DEPTH(s))
        add_stage(s, sums, &p, terms - lead, false);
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
              new_mover(s, stages, a + at.product * a_step, a_stride, !(transposes & 1), at.row, m,
                        at.term),
              new_mover(s, stages + PANEL_LENGTH, b + at.product * b_step, b_stride, transposes & 2,
                        at.column, n, at.term),
              at.terms);
    store_sums(s, c + at.c_row * c_stride + at.column, c_stride, m - at.row, n - at.column, &sums,
               alpha, beta);
}
