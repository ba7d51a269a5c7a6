/* Moves panels of a factor from global memory, through registers, to local memory.

   A panel is TILE_DEPTH terms of `width` lines: rows of a, or columns of b. In local memory each
   term's lines lie together, whichever way the factor lies in global memory. */

#define DEPTH_VECTORS (TILE_DEPTH / VECTOR_LENGTH)
#define BANK_VECTORS 8
#define SKEW (DEPTH_VECTORS < BANK_VECTORS ? BANK_VECTORS / DEPTH_VECTORS : 1)
#define PANEL_VECTORS(width) ((width)*DEPTH_VECTORS + DEPTH_VECTORS * SKEW)
#define FETCHES(width) ((width)*DEPTH_VECTORS / TILE_GROUP)

/* Where a term starts, in vectors. The skew spreads a transposing store over every bank. */
HELPER int term_start(int term, int width)
{
    return term * (width / VECTOR_LENGTH) + term / VECTOR_LENGTH * SKEW;
}

/* One item's part in moving a factor. */
typedef struct {
    GLOBAL const T *next;
    trivet_index fetch_step; /* from one of its vectors to the next */
    trivet_index panel_step;
    int term;       /* of its first element, within the panel */
    int lines_left; /* from its first element's line to the factor's edge */
    int place;      /* of that element in local memory */
    int min_terms;  /* that must be left, for it to move whole vectors */
    bool along_depth;
} mover;

HELPER mover new_mover(GLOBAL const T *factor, trivet_index stride, bool along_depth,
                       trivet_index first_line, trivet_index lines, trivet_index first_term,
                       int width)
{
    const int line_vectors = width / VECTOR_LENGTH;
    const int line = along_depth ? ITEM / DEPTH_VECTORS : ITEM % line_vectors * VECTOR_LENGTH;
    const int present = lines - first_line < width ? (int)(lines - first_line) : width;
    mover m;
    m.term = along_depth ? ITEM % DEPTH_VECTORS * VECTOR_LENGTH : ITEM / line_vectors;
    m.next = along_depth ? factor + (first_line + line) * stride + first_term + m.term
                         : factor + (first_term + m.term) * stride + first_line + line;
    m.fetch_step = stride * (along_depth ? TILE_GROUP / DEPTH_VECTORS : TILE_GROUP / line_vectors);
    m.panel_step = along_depth ? TILE_DEPTH : TILE_DEPTH * stride;
    m.lines_left = present - line;
    m.place = term_start(m.term, width) * VECTOR_LENGTH + line;
    m.along_depth = along_depth;
    /* A vector that passes the last line ends in the gap after its row, which the last row lacks.
     */
    m.min_terms = !IS_ALIGNED(factor) || stride % VECTOR_LENGTH != 0 ? INT_MAX
                  : !along_depth && lines % VECTOR_LENGTH != 0       ? TILE_DEPTH + 1
                                                                     : TILE_DEPTH;
    return m;
}

/* A missing line may hold anything, since its results are dropped. */
HELPER void fetch_vectors(vector *held, mover *m, int width)
{
    const int lines_apart = m->along_depth ? TILE_GROUP / DEPTH_VECTORS : 0;
    FOR_UNROLLED (int f = 0; f < FETCHES(width); f++) {
        if (f * lines_apart < m->lines_left)
            held[f].bits = *(GLOBAL const uint4 *)(m->next + f * m->fetch_step);
    }
    m->next += m->panel_step;
}

HELPER void fetch_with_care(vector *held, mover *m, int width, int terms_left, T padding)
{
    const int apart = TILE_GROUP / (m->along_depth ? DEPTH_VECTORS : width / VECTOR_LENGTH);
    const int vectors_left = m->along_depth ? m->lines_left : terms_left - m->term;
    const int elements_left = m->along_depth ? terms_left - m->term : m->lines_left;
    FOR_UNROLLED (int f = 0; f < FETCHES(width); f++) {
        GLOBAL const T *from = m->next + f * m->fetch_step;
        const int present = f * apart < vectors_left ? elements_left : 0;
        FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
            held[f].at[i] = i < present ? from[i] : padding;
    }
    m->next += m->panel_step;
}

HELPER void stash(IN_LOCAL vector *panel, const vector *held, const mover *m, int width)
{
    IN_LOCAL T *first = (IN_LOCAL T *)panel + m->place;
    if (m->along_depth) {
        FOR_UNROLLED (int f = 0; f < FETCHES(width); f++) {
            FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
                first[f * (TILE_GROUP / DEPTH_VECTORS) + i * width] = held[f].at[i];
        }
    } else {
        /* An item's terms are either whole vectors apart, or all start in the first vector. */
        const int apart = TILE_GROUP / (width / VECTOR_LENGTH);
        FOR_UNROLLED (int f = 0; f < FETCHES(width); f++)
            ((IN_LOCAL vector *)first)[term_start(f * apart, width)].bits = held[f].bits;
    }
}
