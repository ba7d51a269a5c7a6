/* Moves panels of a factor from global memory, through registers, to local memory.

   A panel is TILE_DEPTH terms of `width` lines: rows of a, or columns of b. In local memory each
   term's lines lie together, whichever way the factor lies in global memory. An item takes whole
   vectors if both factors are aligned, and else single elements. Its neighbours take the next ones.
 */
#include "kernels/matrix/gpu_source.h"

#define DEPTH_VECTORS (TILE_DEPTH / VECTOR_LENGTH)
#define BANK_VECTORS 8
#define SKEW (DEPTH_VECTORS < BANK_VECTORS ? BANK_VECTORS / DEPTH_VECTORS : 1)
#define PANEL_VECTORS(width) (TILE_DEPTH * ((width) / VECTOR_LENGTH + 1))
#define FETCHES(width) ((width)*DEPTH_VECTORS / TILE_GROUP)

/* Where a term starts, in vectors. The skew spreads a transposing store over every bank. */
HELPER int term_start(int term, int width, bool by_vectors)
{
    return term * (width / VECTOR_LENGTH) + (by_vectors ? term / VECTOR_LENGTH * SKEW : term);
}

/* One item's part in moving a factor. */
typedef struct {
    GLOBAL const T *next;
    trivet_index fetch_step; /* from one of its fetches to the next */
    trivet_index panel_step;
    int fetches; /* that have a line */
    int term;    /* of the first, within the panel */
    int terms_apart;
    int place; /* of the first in local memory */
    int place_step;
    bool along_depth;
} mover;

HELPER mover new_mover(const source s, int width, bool by_vectors)
{
    const uint32_t item = unhoisted(ITEM);
    const int run = by_vectors ? VECTOR_LENGTH : 1;
    const int lines_apart = TILE_GROUP * run / TILE_DEPTH;
    const int terms_apart = TILE_GROUP * run / width;
    const int line = s.along_depth ? item * run / TILE_DEPTH : item * run % width;
    mover m;
    m.term = s.along_depth ? item * run % TILE_DEPTH : item * run / width;
    m.terms_apart = s.along_depth ? 0 : terms_apart;
    m.next = s.first + (s.along_depth ? line * s.stride + m.term : m.term * s.stride + line);
    m.fetch_step = s.stride * (s.along_depth ? lines_apart : terms_apart);
    m.panel_step = s.along_depth ? TILE_DEPTH : TILE_DEPTH * s.stride;
    m.fetches = s.along_depth    ? (s.lines - line + lines_apart - 1) / lines_apart
                : line < s.lines ? TILE_DEPTH
                                 : 0;
    m.place = term_start(m.term, width, by_vectors) * VECTOR_LENGTH + line;
    m.place_step =
        s.along_depth ? lines_apart : term_start(terms_apart, width, false) * VECTOR_LENGTH;
    m.along_depth = s.along_depth;
    return m;
}

/* Takes the next panel, or if it is the first, its so many terms and then padding. A missing line
   may hold anything, since its results are dropped. */
HELPER void fetch(vector *held, mover *m, int width, bool by_vectors, bool is_first, int terms,
                  T padding)
{
    GLOBAL const T *from = m->next;
    const int fetches = terms > 0 ? m->fetches : 0;
    FOR_UNROLLED (int i = 0; i < (is_first ? FETCHES(width) * VECTOR_LENGTH : 0); i++)
        held[i / VECTOR_LENGTH].at[i % VECTOR_LENGTH] = padding;
    FOR_UNROLLED (int f = 0; f < FETCHES(width) * (by_vectors ? 1 : VECTOR_LENGTH); f++) {
        const bool is_there = f < fetches && (!is_first || m->term + f * m->terms_apart < terms);
        if (is_there && by_vectors)
            held[f].bits = *(GLOBAL const uint4 *)from;
        else if (is_there)
            held[f / VECTOR_LENGTH].at[f % VECTOR_LENGTH] = *from;
        from += m->fetch_step;
    }
    m->next += is_first ? m->panel_step / TILE_DEPTH * terms : m->panel_step;
}

HELPER void stash(IN_LOCAL vector *panel, const vector *held, const mover *m, int width,
                  bool by_vectors)
{
    IN_LOCAL T *first = (IN_LOCAL T *)panel + m->place;
    if (!by_vectors) {
        FOR_UNROLLED (int i = 0; i < FETCHES(width) * VECTOR_LENGTH; i++)
            first[i * m->place_step] = held[i / VECTOR_LENGTH].at[i % VECTOR_LENGTH];
    } else if (m->along_depth) {
        FOR_UNROLLED (int f = 0; f < FETCHES(width); f++) {
            FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
                first[f * (TILE_GROUP / DEPTH_VECTORS) + i * width] = held[f].at[i];
        }
    } else {
        /* An item's terms are either whole vectors apart, or all start in the first vector. */
        const int apart = TILE_GROUP / (width / VECTOR_LENGTH);
        FOR_UNROLLED (int f = 0; f < FETCHES(width); f++)
            ((IN_LOCAL vector *)first)[term_start(f * apart, width, true)].bits = held[f].bits;
    }
}
