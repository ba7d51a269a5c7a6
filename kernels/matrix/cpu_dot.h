/* GEMV's innermost loops, for one float type T. */

/* Along rows, the chains of order.h fill this many vectors. */
#define CHAIN_VECTORS (DOT_LANE_BYTES / VECTOR_BYTES)
/* Rows that share each load of x. That pays even where some of their chains spill. */
#define ROWS_AT_ONCE (VECTOR_BYTES > 16 ? 4 : 1)

/* The last vector of a row's terms. Its other lanes multiply 0 by -0, which changes no sum. */
typedef struct TYPED(tail) {
    size_t first;
    part part;
    TYPED(vector) x;
} TYPED(tail);

HELPER TYPED(tail) TYPED(tail_of)(const T *x, size_t terms)
{
    const size_t first = (terms - 1) / LANES * LANES;
    const part p = part_of((terms - first) * sizeof(T));
    const words padding = (words)TYPED(splat)((T)-0.0) & ~words_below(p.count);
    return (TYPED(tail)){first, p, (TYPED(vector))(load_part(x + first, p) | padding)};
}

/* Folds the chains of so many rows, each down to one vector. Both counts are constants. Vectors is
   CHAIN_VECTORS, or a smaller power of two that holds a row; the chains that are then left out are
   +0, and the caller adds that. */
HELPER void TYPED(chains_of)(TYPED(vector) * folded, const T *first, size_t stride, size_t rows,
                             const T *x, TYPED(tail) tail, size_t vectors)
{
    TYPED(vector) chains[ROWS_AT_ONCE][CHAIN_VECTORS];
    EACH_OF (v, vectors)
        EACH_OF (r, rows)
            chains[r][v] = (TYPED(vector)){0};
    size_t t = 0;
    for (; vectors == CHAIN_VECTORS && tail.first - t >= vectors * LANES; t += vectors * LANES) {
        EACH_OF (v, vectors)
            EACH_OF (r, rows)
                chains[r][v] = TYPED(extend)(TYPED(load)(first + r * stride + t + v * LANES),
                                             TYPED(load)(x + t + v * LANES), chains[r][v]);
    }
    EACH_OF (v, vectors) {
        if (v + 1 == vectors || t + v * LANES == tail.first) {
            EACH_OF (r, rows)
                chains[r][v] = TYPED(extend)(
                    (TYPED(vector))load_part(first + r * stride + tail.first, tail.part), tail.x,
                    chains[r][v]);
            break;
        }
        EACH_OF (r, rows)
            chains[r][v] = TYPED(extend)(TYPED(load)(first + r * stride + t + v * LANES),
                                         TYPED(load)(x + t + v * LANES), chains[r][v]);
    }
    EACH_OF (r, rows) {
        EACH_OF (round, (size_t)__builtin_ctzll(vectors)) {
            const size_t half = vectors / 2 >> round;
            EACH_OF (v, half)
                chains[r][v] += chains[r][v + half];
        }
        folded[r] = chains[r][0];
    }
}

/* Adds lanes that are n words apart: those of a into the lower places, and of b into the upper. */
#define STAYING(i, n) ((i) + ((i) & (n) ? VECTOR_WORDS : 0))
#define CROSSING(i, n) ((((i) ^ (n)) + ((i) & (n) ? VECTOR_WORDS : 0)) % (2 * VECTOR_WORDS))
#define FOLD_PAIRS(v, n, widest)                                                                   \
    if ((n) <= (widest) && (n) * sizeof(uint32_t) >= sizeof(T)) {                                  \
        const size_t apart = (n) * sizeof(uint32_t) / sizeof(T);                                   \
        EACH_OF (r, apart)                                                                         \
            (v)[r] = (TYPED(vector))SHUFFLE((v)[r], (v)[r + apart], STAYING, n) +                  \
                     (TYPED(vector))SHUFFLE((v)[r], (v)[r + apart], CROSSING, n);                  \
    }

/* Lane r becomes the sum of vector r, folded by halves. The first fold may be done already. */
HELPER TYPED(vector) TYPED(fold_rows)(TYPED(vector) * rows, size_t widest_fold)
{
    FOLD_PAIRS(rows, 8, widest_fold)
    FOLD_PAIRS(rows, 4, widest_fold)
    FOLD_PAIRS(rows, 2, widest_fold)
    FOLD_PAIRS(rows, 1, widest_fold)
    return rows[0];
}

HELPER T TYPED(fold_row)(TYPED(vector) v)
{
    if (VECTOR_WORDS > 8)
        v += (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 8);
    if (VECTOR_WORDS > 4)
        v += (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 4);
    v += (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 2);
    if (T_BITS == 32)
        v += (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 1);
    return v[0];
}

/* A vector of rows at a time, which share the work of folding. */
HELPER void TYPED(dot_groups)(T *sums, trivet_rows a, const T *x, size_t vectors)
{
    const TYPED(tail) tail = TYPED(tail_of)(x, a.length);
    for (size_t top = 0; top < a.count; top += LANES) {
        const T *row = (const T *)a.first + top * a.stride;
        TYPED(vector) rows[VECTOR_WORDS];
        if (vectors <= 2) {
            EACH_OF (r, LANES)
                TYPED(chains_of)(rows + r, row + r * a.stride, 0, 1, x, tail, vectors);
        } else {
#pragma GCC unroll 1
            for (size_t r = 0; r < LANES; r++)
                TYPED(chains_of)(rows + r, row + r * a.stride, 0, 1, x, tail, vectors);
        }
        const TYPED(vector) folded = TYPED(fold_rows)(rows, VECTOR_WORDS / 2);
        store_words(sums + top, (words)(vectors < CHAIN_VECTORS ? folded + 0 : folded));
    }
}

#if VECTOR_BYTES > 16

#define LOWER_HALF(i, n) ((i) % (VECTOR_WORDS / 2))

/* Rows that fill at most half a vector go two to each, as the first fold would leave them. */
HELPER void TYPED(dot_paired_rows)(T *sums, trivet_rows a, const T *x)
{
    const TYPED(tail) tail = TYPED(tail_of)(x, a.length);
    const TYPED(vector) twice = (TYPED(vector))SHUFFLE(tail.x, tail.x, LOWER_HALF, 0);
    for (size_t top = 0; top < a.count; top += LANES) {
        const T *row = (const T *)a.first + top * a.stride;
        TYPED(vector) rows[VECTOR_WORDS];
        EACH_OF (r, LANES / 2) {
            const words pair =
                load_two_parts(row + r * a.stride, row + (r + LANES / 2) * a.stride, tail.part);
            rows[r] = TYPED(extend)((TYPED(vector))pair, twice, (TYPED(vector)){0});
        }
        store_words(sums + top, (words)(TYPED(fold_rows)(rows, VECTOR_WORDS / 4) + 0));
    }
}

#endif

static void TYPED(dot_short_rows)(T *sums, trivet_rows a, const T *x)
{
#if VECTOR_BYTES > 16
    if (a.length <= LANES / 2) {
        TYPED(dot_paired_rows)(sums, a, x);
        return;
    }
#endif
    if (a.length <= LANES)
        TYPED(dot_groups)(sums, a, x, 1);
    else if (a.length <= 2 * LANES)
        TYPED(dot_groups)(sums, a, x, 2);
    else if (a.length <= 4 * LANES && CHAIN_VECTORS > 4)
        TYPED(dot_groups)(sums, a, x, 4);
    else
        TYPED(dot_groups)(sums, a, x, CHAIN_VECTORS);
}

/* So many rows, which is a constant, and which are so many apart. */
HELPER void TYPED(dot_long_rows)(T *sums, size_t sums_step, trivet_rows a, size_t rows,
                                 size_t apart, const T *x, size_t slice_length)
{
    for (size_t t = 0; t < a.length; t += slice_length, sums += sums_step) {
        TYPED(vector) folded[ROWS_AT_ONCE];
        TYPED(chains_of)
        (folded, (const T *)a.first + t, apart * a.stride, rows, x + t,
         TYPED(tail_of)(x + t, trivet_min(a.length - t, slice_length)), CHAIN_VECTORS);
        EACH_OF (r, rows)
            sums[r * apart] = TYPED(fold_row)(folded[r]);
    }
}

static void TYPED(dot_rows)(void *results, size_t sums_step, const trivet_rows *matrix,
                            const void *x, size_t slice_length)
{
    trivet_rows a = *matrix;
    T *sums = results;
    size_t done = 0;
    if (HAS_FMA && a.length * sizeof(T) <= 6 * (size_t)DOT_LANE_BYTES) {
        done = a.count - a.count % LANES;
        TYPED(dot_short_rows)(sums, (trivet_rows){a.first, done, a.length, a.stride}, x);
    } else {
        /* Rows from different parts of the block are streams of their own, which memory serves at
         * once. */
        const size_t apart = ROWS_AT_ONCE > 1 ? a.count / ROWS_AT_ONCE : 0;
        for (size_t r = 0; r < apart; r++) {
            a.first = (const T *)matrix->first + r * a.stride;
            TYPED(dot_long_rows)(sums + r, sums_step, a, ROWS_AT_ONCE, apart, x, slice_length);
        }
        done = apart * ROWS_AT_ONCE;
    }
    for (size_t r = done; r < a.count; r++) {
        a.first = (const T *)matrix->first + r * a.stride;
        TYPED(dot_long_rows)(sums + r, sums_step, a, 1, 0, x, slice_length);
    }
}

/* Carries so many vectors of columns on through some rows. The count is a constant. */
HELPER void TYPED(extend_columns)(T *sums, const T *a, size_t stride, const T *x, size_t terms,
                                  bool has_begun, size_t vectors)
{
    TYPED(vector) held[8];
    EACH_OF (v, vectors)
        held[v] = has_begun ? TYPED(load)(sums + v * LANES) : (TYPED(vector)){0};
    for (size_t t = 0; t < terms; t++, a += stride) {
        EACH_OF (v, vectors)
            held[v] = TYPED(extend)(TYPED(splat)(x[t]), TYPED(load)(a + v * LANES), held[v]);
    }
    EACH_OF (v, vectors)
        store_words(sums + v * LANES, (words)held[v]);
}

static void TYPED(dot_wide_columns)(T *sums, trivet_rows a, const T *x)
{
    /* Memory is quickest with a few long streams. Short rows make only one. */
    const size_t at_once = a.stride * sizeof(T) > 1024 ? 4 : 32;
    const size_t whole = a.length - a.length % LANES;
    const part last = part_of(a.length % LANES * sizeof(T));
    TYPED(vector) of_last = {0};
    for (size_t top = 0; top < a.count; top += at_once) {
        const size_t terms = trivet_min(a.count - top, at_once);
        const T *row = (const T *)a.first + top * a.stride;
        size_t c = 0;
        for (; whole - c >= 8 * LANES; c += 8 * LANES)
            TYPED(extend_columns)(sums + c, row + c, a.stride, x + top, terms, top > 0, 8);
        EACH_OF (halvings, 3) {
            const size_t vectors = (size_t)4 >> halvings;
            if (whole - c < vectors * LANES)
                continue;
            TYPED(extend_columns)(sums + c, row + c, a.stride, x + top, terms, top > 0, vectors);
            c += vectors * LANES;
        }
        for (size_t t = 0; t < terms && whole < a.length; t++)
            of_last =
                TYPED(extend)(TYPED(splat)(x[top + t]),
                              (TYPED(vector))load_part(row + t * a.stride + c, last), of_last);
    }
    if (whole < a.length)
        store_part(sums + whole, last, (words)of_last);
}

#define SLICES_AT_ONCE 4

/* A few columns have too few chains to keep the multipliers busy, so slices go side by side. They
   are so many rows apart. */
HELPER void TYPED(dot_narrow_columns)(T *sums, size_t sums_step, trivet_rows a, size_t apart,
                                      const T *x, size_t vectors)
{
    const size_t whole = (vectors - 1) * LANES;
    const part last = part_of((a.length - whole) * sizeof(T));
    TYPED(vector) held[SLICES_AT_ONCE][3];
    EACH_OF (s, SLICES_AT_ONCE)
        EACH_OF (v, vectors)
            held[s][v] = (TYPED(vector)){0};
    for (size_t t = 0; t < a.count; t++) {
        EACH_OF (s, SLICES_AT_ONCE)
            EACH_OF (v, vectors) {
                const T *from = (const T *)a.first + (s * apart + t) * a.stride + v * LANES;
                const words term = v + 1 < vectors ? load_words(from) : load_part(from, last);
                held[s][v] =
                    TYPED(extend)(TYPED(splat)(x[s * apart + t]), (TYPED(vector))term, held[s][v]);
            }
    }
    EACH_OF (s, SLICES_AT_ONCE) {
        EACH_OF (v, whole / LANES)
            store_words(sums + s * sums_step + v * LANES, (words)held[s][v]);
        store_part(sums + s * sums_step + whole, last, (words)held[s][vectors - 1]);
    }
}

static void TYPED(dot_columns)(void *results, size_t sums_step, const trivet_rows *a,
                               const void *vector, size_t slice_length)
{
    const bool is_narrow =
        HAS_FMA && a->length <= 3 * LANES && a->count >= SLICES_AT_ONCE * slice_length;
    const size_t rounds = is_narrow ? a->count / (SLICES_AT_ONCE * slice_length) : 0;
    const size_t apart = rounds * slice_length;
    for (size_t i = 0; i < rounds; i++) {
        T *sums = (T *)results + i * sums_step;
        const T *x = (const T *)vector + i * slice_length;
        const trivet_rows slice = {(const T *)a->first + i * slice_length * a->stride, slice_length,
                                   a->length, a->stride};
        if (a->length <= LANES) {
            TYPED(dot_narrow_columns)(sums, rounds * sums_step, slice, apart, x, 1);
        } else if (a->length <= 2 * LANES) {
            TYPED(dot_narrow_columns)(sums, rounds * sums_step, slice, apart, x, 2);
        } else {
            TYPED(dot_narrow_columns)(sums, rounds * sums_step, slice, apart, x, 3);
        }
    }
    for (size_t i = SLICES_AT_ONCE * rounds; i * slice_length < a->count; i++) {
        const size_t top = i * slice_length;
        const trivet_rows slice = {(const T *)a->first + top * a->stride,
                                   trivet_min(a->count - top, slice_length), a->length, a->stride};
        TYPED(dot_wide_columns)((T *)results + i * sums_step, slice, (const T *)vector + top);
    }
}

#undef CHAIN_VECTORS
#undef CROSSING
#undef FOLD_PAIRS
#undef LOWER_HALF
#undef ROWS_AT_ONCE
#undef SLICES_AT_ONCE
#undef STAYING
