/* The steps of shallow.trv. In local memory each line's terms lie together: first the rows of a,
   then the columns of b. */
#include "kernels/matrix/gpu_copy.h"
#include "kernels/matrix/gpu_place.h"
#include "kernels/matrix/scale.h"

#if TRIVET_CUDA
#define HIGH_PRODUCT __umulhi
#else
#define HIGH_PRODUCT mul_hi
#endif

#define MAX_ITEM_ROWS 4
#define MAX_ITEM_COLUMNS VECTOR_LENGTH

/* Dividing by multiplication is exact for numbers that count the elements of local memory. */
HELPER uint32_t reciprocal_of(uint32_t divisor)
{
    return (0x80000000u + divisor - 1) / divisor;
}

HELPER uint32_t divided(uint32_t number, uint32_t reciprocal)
{
    return HIGH_PRODUCT(2 * number, reciprocal);
}

/* For every item. Neighbouring items copy neighbouring elements, however short the stored rows.
   Each address is where a dense first row would have the element, plus a jump for each row and
   layer before it. Jumps are in bytes, and wrap. */
HELPER void stage_lines(IN_LOCAL vector *to, int pitch, GLOBAL const T *factor, trivet_index stride,
                        bool along_depth, trivet_index first_line, int layers, int lines, int terms)
{
    const uint32_t size = sizeof(T);
    const uint32_t width = along_depth ? terms : lines;
    const uint32_t step = along_depth ? size : pitch * VECTOR_BYTES;
    const uint32_t row_jump = (along_depth ? pitch * VECTOR_BYTES : size) - width * step;
    const uint32_t layer_jump = along_depth ? 0 : lines * step - terms * size;
    const uint64_t gap = (uint64_t)(stride - width) * size;
    const uint32_t of_width = reciprocal_of(width);
    const uint32_t of_layer = layers > 1 && !along_depth ? reciprocal_of(lines * terms) : 0;
    const int count = layers * lines * terms;
    GLOBAL const T *from = factor + (along_depth ? first_line * stride : first_line) + ITEM;
    FOR_ROLLED (int first = ITEM; first < count; first += COPIES_AT_ONCE * STAGED_GROUP) {
        copy copies[COPIES_AT_ONCE];
        FOR_UNROLLED (int k = 0; k < COPIES_AT_ONCE; k++) {
            const uint32_t i = first + k * STAGED_GROUP;
            const uint32_t row = divided(i, of_width);
            start_copy(
                &copies[k], to, i * step + row * row_jump + divided(i, of_layer) * layer_jump,
                (GLOBAL const T *)((GLOBAL const uint8_t *)from + row * gap) + k * STAGED_GROUP,
                k * STAGED_GROUP < count - first);
        }
        end_copies(to, copies);
        from += COPIES_AT_ONCE * STAGED_GROUP;
    }
}

/* An item has item_rows x item_columns results, which are constants. Its lines start at these
   vectors. */
typedef struct {
    int of_a[MAX_ITEM_ROWS];
    int of_b[MAX_ITEM_COLUMNS];
    T sums[MAX_ITEM_ROWS][MAX_ITEM_COLUMNS];
    T old[MAX_ITEM_ROWS][MAX_ITEM_COLUMNS];
} chains;

HELPER void add_terms(chains *own, int item_rows, int item_columns, IN_LOCAL const vector *staged,
                      int first, int count)
{
    vector of_b[MAX_ITEM_COLUMNS];
    FOR_UNROLLED (int c = 0; c < item_columns; c++)
        of_b[c].bits = staged[own->of_b[c] + first].bits;
    FOR_UNROLLED (int r = 0; r < item_rows; r++) {
        vector of_a;
        of_a.bits = staged[own->of_a[r] + first].bits;
        FOR_UNROLLED (int t = 0; t < VECTOR_LENGTH; t++) {
            FOR_UNROLLED (int c = 0; c < item_columns; c++) {
                const T sum = own->sums[r][c];
                own->sums[r][c] = t < count ? MULTIPLY_ADD(of_a.at[t], of_b[c].at[t], sum) : sum;
            }
        }
    }
}

HELPER void add_vectors(chains *own, int item_rows, int item_columns, IN_LOCAL const vector *staged,
                        int count)
{
    if (item_rows == 1) {
        FOR_UNROLLED_BY_4 (int v = 0; v < count; v++)
            add_terms(own, item_rows, item_columns, staged, v, VECTOR_LENGTH);
    } else {
        FOR_ROLLED (int v = 0; v < count; v++)
            add_terms(own, item_rows, item_columns, staged, v, VECTOR_LENGTH);
    }
}

/* Where an item's results lie. They are down rows and across columns apart. */
typedef struct {
    GLOBAL T *first;
    trivet_index step;
    int down;
    uint32_t across;
    int rows_left;
    int columns_left;
} results;

HELPER bool has_result(const results at, int r, int c)
{
    return r * at.down < at.rows_left && (int)(c * at.across) < at.columns_left;
}

HELPER void load_old(chains *own, int item_rows, int item_columns, const results at)
{
    GLOBAL const T *row = at.first;
    FOR_UNROLLED (int r = 0; r < item_rows; r++, row += at.step) {
        FOR_UNROLLED (int c = 0; c < item_columns; c++)
            own->old[r][c] = has_result(at, r, c) ? row[c * at.across] : 0;
    }
}

HELPER void store_chains(const chains *own, int item_rows, int item_columns, const results at,
                         T alpha, T beta)
{
    GLOBAL T *row = at.first;
    FOR_UNROLLED (int r = 0; r < item_rows; r++, row += at.step) {
        FOR_UNROLLED (int c = 0; c < item_columns; c++) {
            if (has_result(at, r, c))
                row[c * at.across] = TYPED(scale)(alpha, own->sums[r][c], beta, own->old[r][c]);
        }
    }
}

/* A group has a tile of each of so many layers, which are products. If they are several, the tiles
   are whole. An item's results are as many lines apart as there are items, so that neighbours store
   side by side. If there are more results than the items have, they go round again. */
HELPER void multiply_layers(IN_LOCAL vector *staged, uint32_t group, const products p,
                            trivet_index count, int max_layers, int tile_rows, int tile_columns,
                            int item_rows, int item_columns)
{
    const tile_place at =
        place_tile(group * max_layers, tile_rows, tile_columns, p.m, p.n, p.k, p.slice_length, 1);
    const int layers = (int)min(count - at.product, (trivet_index)max_layers);
    const int rows = (int)min(p.m - at.row, (trivet_index)tile_rows);
    const int columns = (int)min(p.n - at.column, (trivet_index)tile_columns);
    const int pitch = STAGED_PITCH(at.terms, VECTOR_LENGTH);
    const int a_layers = p.a_step ? layers : 1;
    stage_lines(staged, pitch, p.a + at.product * p.a_step, p.a_stride, !(p.transposes & 1), at.row,
                a_layers, rows, at.terms);
    stage_lines(staged + a_layers * rows * pitch, pitch, p.b + at.product * p.b_step, p.b_stride,
                p.transposes & 2, at.column, p.b_step ? layers : 1, columns, at.terms);
    const int down = (rows + item_rows - 1) / item_rows;
    const int across = (columns + item_columns - 1) / item_columns;
    const uint32_t of_down = reciprocal_of(down);
    const uint32_t of_across = reciprocal_of(across);
    AWAIT_OWN_COPIES();
    BARRIER();
    FOR_ROLLED (int i = ITEM; i < layers * down * across; i += STAGED_GROUP) {
        const int line = divided(i, of_across);
        const int layer = divided(line, of_down);
        const int row = line - layer * down;
        const int column = i - line * across;
        const int first_of_a = p.a_step ? layer * rows : 0;
        const int first_of_b = a_layers * rows + (p.b_step ? layer * columns : 0);
        const results to = {p.c + (at.c_row + layer * rows + row) * p.c_stride + at.column + column,
                            down * p.c_stride,
                            down,
                            (uint32_t)across,
                            rows - row,
                            columns - column};
        chains own;
        FOR_UNROLLED (int r = 0; r < item_rows; r++)
            own.of_a[r] = (first_of_a + min(row + r * down, rows - 1)) * pitch;
        FOR_UNROLLED (int c = 0; c < item_columns; c++)
            own.of_b[c] = (first_of_b + min(column + c * across, columns - 1)) * pitch;
        FOR_UNROLLED (int j = 0; j < item_rows * item_columns; j++)
            own.sums[j / item_columns][j % item_columns] =
                own.old[j / item_columns][j % item_columns] = 0;
        if (p.beta != 0)
            load_old(&own, item_rows, item_columns, to);
        add_vectors(&own, item_rows, item_columns, staged, at.terms / VECTOR_LENGTH);
        if (at.terms % VECTOR_LENGTH != 0)
            add_terms(&own, item_rows, item_columns, staged, at.terms / VECTOR_LENGTH,
                      at.terms % VECTOR_LENGTH);
        store_chains(&own, item_rows, item_columns, to, p.alpha, p.beta);
    }
}
