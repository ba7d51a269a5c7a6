/* A group makes a square tile of f64 on the matrix unit, whose instruction takes 16 x 8 results
   four terms further, with the bits of four fused multiply-adds in ascending order.

   Three stages of local memory each hold a panel of both factors: one in use, and two on their way.
   Registers hold the next four terms. */
#include "kernels/matrix/gpu_async.h"
#include "kernels/matrix/gpu_place.h"
#include "kernels/matrix/gpu_source.h"
#include "kernels/matrix/gpu_stream_k.h"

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
    bool by_vectors; /* an item copies two elements at a time */
} tile_shape;

#define DEPTH(s) (PANEL_LENGTH / (s).side)
#define LEAD(s) ((STAGES - 1) * DEPTH(s))
#define RUN(s) ((s).by_vectors ? VECTOR_LENGTH : 1)
#define FETCHES(s) (PANEL_LENGTH / (s).group_size / RUN(s))
#define SUBGROUPS_ACROSS(s) ((s).group_size / SUBGROUP_WIDTH / 2)
#define ROW_EIGHTS(s) ((s).side / 2 / 8)
#define COLUMN_EIGHTS(s) ((s).side / SUBGROUPS_ACROSS(s) / 8)

/* Each 16 lines are a block, whose rows are as the factor stores them, since a copy that scatters a
   row takes several times as long. The permutations spread a read over every bank. Each bit of the
   result is a parity of the arguments' bits. */
HELPER uint32_t place_in_panel(const tile_shape s, bool along_depth, uint32_t line, uint32_t term)
{
    const uint32_t turn = DEPTH(s) < 16 ? line / 2 % 2 : line % 4;
    return along_depth
               ? line * DEPTH(s) + (term ^ turn * STEP_TERMS)
               : line / 16 * 16 * DEPTH(s) + term * 16 + (line % 16 ^ term % STEP_TERMS * 4);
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
    bool along_depth;
} mover;

/* A missing line may hold anything, since its results are dropped. */
HELPER mover new_mover(const tile_shape s, const T *panel, const source from)
{
    const uint32_t item = unhoisted(ITEM);
    const bool along_depth = from.along_depth;
    const trivet_index stride = from.stride;
    const int line = along_depth ? item * RUN(s) / DEPTH(s) : item * RUN(s) % s.side;
    const int lines_apart = along_depth ? s.group_size * RUN(s) / DEPTH(s) : 0;
    mover m;
    m.along_depth = along_depth;
    m.term = along_depth ? item * RUN(s) % DEPTH(s) : item * RUN(s) / s.side;
    m.terms_apart = along_depth ? 0 : s.group_size * RUN(s) / s.side;
    m.next = (const char *)(from.first +
                            (along_depth ? line * stride + m.term : m.term * stride + line));
    m.fetch_step = stride * (lines_apart + m.terms_apart) * sizeof(T);
    m.panel_step =
        (along_depth ? DEPTH(s) : DEPTH(s) * stride) * sizeof(T) - FETCHES(s) * m.fetch_step;
    m.fetches = 0;
    FOR_UNROLLED (int f = 0; f < FETCHES(s); f++) {
        m.places[f] =
            local_address_of(panel + place_in_panel(s, along_depth, line + f * lines_apart,
                                                    m.term + f * m.terms_apart));
        m.fetches += line + f * lines_apart < from.lines;
        /* Or nvcc would work it out again for every panel. */
        asm volatile("" : "+r"(m.places[f]));
    }
    return m;
}

HELPER void start_fetch(const tile_shape s, mover *m, int f, int stage, int terms_left,
                        bool is_whole)
{
    const bool is_wanted =
        f < m->fetches && (is_whole || m->term + f * m->terms_apart < terms_left);
    (s.by_vectors ? start_copying_vector : start_copying_element)(m->places[f] + stage * sizeof(T),
                                                                  m->next, is_wanted);
    m->next += m->fetch_step;
    if (f == FETCHES(s) - 1)
        m->next += m->panel_step;
}

/* Missing terms are -0 times +0, which changes no sum, not even the sign of a zero. */
HELPER void start_stage(const tile_shape s, T *stages, int stage, mover *a, mover *b,
                        int terms_left)
{
    if (terms_left <= 0)
        return;
    FOR_UNROLLED (int f = 0; f < FETCHES(s); f++) {
        start_fetch(s, a, f, stage, terms_left, false);
        start_fetch(s, b, f, stage, terms_left, false);
    }
    const uint32_t padded = terms_left < DEPTH(s) ? -terms_left & (2 * STEP_TERMS - 1) : 0;
    FOR_ROLLED (uint32_t j = ITEM; j < padded * s.side; j += s.group_size) {
        const uint32_t i = terms_left * s.side + j;
        stages[stage + place_in_panel(s, a->along_depth, i % s.side, i / s.side)] = -0.0;
        stages[stage + PANEL_LENGTH + place_in_panel(s, b->along_depth, i % s.side, i / s.side)] =
            0;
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

HELPER T read_line(const tile_shape s, const T *panel, bool along_depth, int first, int eight,
                   int step)
{
    const uint32_t own =
        place_in_panel(s, along_depth, first + SUBGROUP_LANE / 4, SUBGROUP_LANE % 4);
    const uint32_t in_block = place_in_panel(s, along_depth, eight % 2 * 8, STEP_TERMS * step);
    return panel[(own ^ in_block) + eight / 2 * 16 * DEPTH(s)];
}

HELPER void read_step(const tile_shape s, one_step *t, const T *stage, const mover *a,
                      const mover *b, int step)
{
    FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r++)
        t->of_a[r] = read_line(s, stage, a->along_depth, first_row(s), r, step);
    FOR_UNROLLED (int c = 0; c < COLUMN_EIGHTS(s); c++)
        t->of_b[c] = read_line(s, stage + PANEL_LENGTH, b->along_depth, first_column(s), c, step);
}

/* A lane has two neighbouring results in each square of 8 x 8. */
#define ROW_SUMS(s) (2 * COLUMN_EIGHTS(s))
#define LANE_SUMS(s) (ROW_EIGHTS(s) * ROW_SUMS(s))

HELPER int column_offset(int c)
{
    return c / 2 * 8 + c % 2;
}

HELPER void add_rows(const tile_shape s, T *sums, const one_step *t, int r)
{
    T *upper = sums + r * ROW_SUMS(s);
    T *lower = upper + ROW_SUMS(s);
    FOR_UNROLLED (int c = 0; c < COLUMN_EIGHTS(s); c++)
        asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+d"(upper[2 * c]), "+d"(upper[2 * c + 1]), "+d"(lower[2 * c]),
                       "+d"(lower[2 * c + 1])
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

/* Reads a stage, and adds each step while it reads the next. So the stage's last step is left in
   pair[1], and the unit has work while items pass the barrier. It idles through any stretch without
   its instructions, so a whole panel's copies start between them. */
HELPER void add_stage(const tile_shape s, T *sums, pipeline *p, int terms, bool is_whole)
{
    const int steps = DEPTH(s) / STEP_TERMS;
    const int rounds = steps * ROW_EIGHTS(s) / 2;
    AWAIT_BATCHES_BUT(STAGES - 2);
    BARRIER();
    if (!is_whole)
        start_stage(s, p->stages, p->spare, &p->a, &p->b, terms - LEAD(s));
    FOR_UNROLLED (int step = 0; step < steps; step++) {
        if (!is_whole && step % 2 == 0 && step * STEP_TERMS >= terms)
            break;
        read_step(s, &p->pair[step % 2], p->stages + p->stage, &p->a, &p->b, step);
        FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r += 2) {
            const int round = (step * ROW_EIGHTS(s) + r) / 2;
            add_rows(s, sums, &p->pair[(step + 1) % 2], r);
            FOR_UNROLLED (int f = 0; f < FETCHES(s); f++) {
                if (is_whole && f * rounds / FETCHES(s) == round) {
                    start_fetch(s, &p->a, f, p->spare, 0, true);
                    start_fetch(s, &p->b, f, p->spare, 0, true);
                }
            }
        }
    }
    end_batch();
    p->spare = p->stage;
    p->stage = p->stage == (STAGES - 1) * STAGE_LENGTH ? 0 : p->stage + STAGE_LENGTH;
}

HELPER void sum_terms(const tile_shape s, T *sums, T *stages, const source a, const source b,
                      int terms)
{
    pipeline p = {stages, 0, (STAGES - 1) * STAGE_LENGTH, new_mover(s, stages, a),
                  new_mover(s, stages + PANEL_LENGTH, b)};
    FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r++)
        p.pair[1].of_a[r] = -0.0;
    FOR_ROLLED (int i = 0; i < STAGES - 1; i++) {
        start_stage(s, stages, i * STAGE_LENGTH, &p.a, &p.b, terms - i * DEPTH(s));
        end_batch();
    }
    FOR_ROLLED (; terms - LEAD(s) >= DEPTH(s); terms -= DEPTH(s))
        add_stage(s, sums, &p, terms, true);
    FOR_ROLLED (; terms > 0; terms -= DEPTH(s))
        add_stage(s, sums, &p, terms, false);
    FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r += 2)
        add_rows(s, sums, &p.pair[1], r);
}

HELPER void store_sums(const tile_shape s, T *tile, trivet_index stride, trivet_index rows_left,
                       trivet_index columns_left, T *sums, T alpha, T beta)
{
    const int row = first_row(s) + SUBGROUP_LANE / 4;
    const int column = first_column(s) + SUBGROUP_LANE % 4 * 2;
    const int rows = (int)min(rows_left, (trivet_index)s.side) - row;
    const int columns = (int)min(columns_left, (trivet_index)s.side) - column;
    T *first = tile + row * stride + column;
    const bool is_whole = IS_ALIGNED(first) && columns % 2 == 0;
    FOR_UNROLLED (int i = 0; i < LANE_SUMS(s); i++)
        sums[i] *= alpha;
    T *line = first;
    if (beta != 0) {
        FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r++, line += 8 * stride) {
            const int present = 8 * r < rows ? columns : 0;
            FOR_UNROLLED (int c = 0; c < ROW_SUMS(s); c++)
                sums[r * ROW_SUMS(s) + c] +=
                    beta * (column_offset(c) < present ? line[column_offset(c)] : 0);
        }
    }
    line = first;
    FOR_UNROLLED (int r = 0; r < ROW_EIGHTS(s); r++, line += 8 * stride, sums += ROW_SUMS(s)) {
        const int present = 8 * r < rows ? columns : 0;
        FOR_UNROLLED (int c = 0; c < ROW_SUMS(s); c++) {
            if (column_offset(c) < present && !is_whole)
                line[column_offset(c)] = sums[c];
            else if (column_offset(c) < present && c % 2 == 0)
                *(double2 *)(line + column_offset(c)) = make_double2(sums[c], sums[c + 1]);
        }
    }
}

HELPER void multiply_tiles(const tile_shape s, uint32_t group, const products p,
                           const sharing shared)
{
    LOCAL T stages[STAGES * STAGE_LENGTH];
    FOR_ROLLED (int index = 0;; index++) {
        const tile_piece piece = piece_of(shared, group, p.slice_length, index);
        const tile_place at = place_piece(piece, s.side, s.side, p);
        T sums[2 * MAX_ROW_EIGHTS * MAX_COLUMN_EIGHTS];
        start_sums(sums, LANE_SUMS(s), s.group_size, shared, group, piece);
        const source a = source_of(p.a + at.product * p.a_step, p.a_stride, !(p.transposes & 1),
                                   at.row, p.m, at.term, s.side);
        const source b = source_of(p.b + at.product * p.b_step, p.b_stride, p.transposes & 2,
                                   at.column, p.n, at.term, s.side);
        if (has_whole_vectors(a, at.terms) && has_whole_vectors(b, at.terms))
            sum_terms(tile_shape{s.side, s.group_size, true}, sums, stages, a, b, at.terms);
        else
            sum_terms(s, sums, stages, a, b, at.terms);
        if (!hand_on(sums, LANE_SUMS(s), s.group_size, shared, group, piece, p.slice_length))
            store_sums(s, p.c + at.c_row * p.c_stride + at.column, p.c_stride, p.m - at.row,
                       p.n - at.column, sums, p.alpha, p.beta);
        if (piece.is_last)
            break;
        BARRIER();
    }
}
