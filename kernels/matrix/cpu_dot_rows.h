/* GEMV's innermost loops along rows, for one float type T. */

/* The chains of order.h fill this many vectors. */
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

/* The rows that are made at once. All but the stride, which is in bytes, are constants. */
typedef struct TYPED(band) {
    trivet_type type;
    size_t rows;
    /* CHAIN_VECTORS, or the least power of two that holds a row. The chains that are then left out
       are +0, and the caller adds that. */
    size_t vectors;
    size_t stride;
} TYPED(band);

/* Folds each row's chains down to one vector. */
HELPER void TYPED(chains_of)(TYPED(vector) * folded, TYPED(band) band, const void *first,
                             const T *x, TYPED(tail) tail)
{
    const size_t rows = band.rows;
    const size_t vectors = band.vectors;
    TYPED(vector) chains[ROWS_AT_ONCE][CHAIN_VECTORS];
    const char *row[ROWS_AT_ONCE];
    EACH_OF (r, rows) {
        row[r] = (const char *)first + r * band.stride;
        EACH_OF (v, vectors)
            chains[r][v] = (TYPED(vector)){0};
    }
    size_t t = 0;
    for (; vectors == CHAIN_VECTORS && tail.first - t >= vectors * LANES; t += vectors * LANES) {
        if (band.type != T_TYPE)
            trivet_prefetch(row[0], 2 * t + RECODED_AHEAD, DOT_LANE_BYTES / 2);
        EACH_OF (v, vectors)
            EACH_OF (r, rows)
                chains[r][v] = TYPED(extend)(TYPED(load_as)(band.type, row[r], t + v * LANES),
                                             TYPED(load)(x + t + v * LANES), chains[r][v]);
    }
    TYPED(vector) last[ROWS_AT_ONCE];
    EACH_OF (r, rows)
        last[r] = TYPED(load_part_as)(band.type, row[r], tail.first, tail.part);
    /* With a break in this loop, gcc would keep the chains in memory. */
    const size_t whole = (tail.first - t) / LANES;
    EACH_OF (v, vectors) {
        if ((vectors < CHAIN_VECTORS && v < vectors / 2) || (v + 1 < vectors && v < whole)) {
            EACH_OF (r, rows)
                chains[r][v] = TYPED(extend)(TYPED(load_as)(band.type, row[r], t + v * LANES),
                                             TYPED(load)(x + t + v * LANES), chains[r][v]);
        } else if (vectors <= 2 || v == whole) {
            EACH_OF (r, rows)
                chains[r][v] = TYPED(extend)(last[r], tail.x, chains[r][v]);
        }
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
    const TYPED(band) one_row = {T_TYPE, 1, vectors};
    const TYPED(tail) tail = TYPED(tail_of)(x, a.length);
    for (size_t top = 0; top < a.count; top += LANES) {
        const T *row = (const T *)a.first + top * a.stride;
        TYPED(vector) rows[VECTOR_WORDS];
        if (vectors <= 2) {
            EACH_OF (r, LANES)
                TYPED(chains_of)(rows + r, one_row, row + r * a.stride, x, tail);
        } else {
#pragma GCC unroll 1
            for (size_t r = 0; r < LANES; r++)
                TYPED(chains_of)(rows + r, one_row, row + r * a.stride, x, tail);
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
    if (a.length == 1 && a.stride == 1) {
        for (size_t r = 0; r < a.count; r += LANES) {
            const TYPED(vector) terms = TYPED(load)((const T *)a.first + r);
            const TYPED(vector) chains = TYPED(extend)(terms, TYPED(splat)(*x), (TYPED(vector)){0});
            store_words(sums + r, (words)(chains + 0));
        }
        return;
    }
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

/* Each band's rows come from different parts of a, and so are streams that memory serves at once.
   Those that are left over are not made. The type and the band's height are constants. */
HELPER void TYPED(dot_bands)(T *sums, size_t sums_step, trivet_rows a, const T *x,
                             size_t slice_length, trivet_type type, size_t rows)
{
    const size_t size = trivet_type_size(type);
    const size_t bands = a.count / rows;
    const TYPED(band) band = {type, rows, CHAIN_VECTORS, bands * a.stride * size};
    for (size_t i = 0; i < bands; i++) {
        T *sum = sums + i;
        for (size_t t = 0; t < a.length; t += slice_length, sum += sums_step) {
            const char *first = (const char *)a.first + (i * a.stride + t) * size;
            const TYPED(tail) tail = TYPED(tail_of)(x + t, trivet_min(a.length - t, slice_length));
            TYPED(vector) folded[ROWS_AT_ONCE];
            TYPED(chains_of)(folded, band, first, x + t, tail);
            EACH_OF (r, rows)
                sum[r * bands] = TYPED(fold_row)(folded[r]);
        }
    }
}

static void TYPED(dot_plain_rows)(T *sums, size_t sums_step, trivet_rows a, const T *x,
                                  size_t slice_length)
{
    size_t done = 0;
    if (HAS_FMA && a.length * sizeof(T) <= 6 * (size_t)DOT_LANE_BYTES) {
        done = a.count - a.count % LANES;
        TYPED(dot_short_rows)(sums, (trivet_rows){a.first, done, a.length, a.stride}, x);
    } else if (ROWS_AT_ONCE > 1) {
        done = a.count - a.count % ROWS_AT_ONCE;
        TYPED(dot_bands)(sums, sums_step, a, x, slice_length, T_TYPE, ROWS_AT_ONCE);
    }
    if (done == a.count)
        return;
    const trivet_rows rest = {(const T *)a.first + done * a.stride, a.count - done, a.length,
                              a.stride};
    TYPED(dot_bands)(sums + done, sums_step, rest, x, slice_length, T_TYPE, 1);
}

/* Short rows are widened first, and long ones as they are loaded. */
HELPER void TYPED(dot_half_rows)(T *sums, size_t sums_step, trivet_rows a, const T *x,
                                 size_t slice_length, trivet_type type)
{
    enum {
        WIDENED_ROWS = 32,
        SHORT_ROW = 64
    };
    if (a.length <= SHORT_ROW) {
        T wide[WIDENED_ROWS * SHORT_ROW];
        for (size_t top = 0; top < a.count; top += WIDENED_ROWS) {
            const trivet_rows some = {(const uint16_t *)a.first + top * a.stride,
                                      trivet_min(a.count - top, WIDENED_ROWS), a.length, a.stride};
            const trivet_rows widened = {wide, some.count, a.length, a.length};
            widen_rows(wide, some, type == TRIVET_BF16);
            TYPED(dot_plain_rows)(sums + top, 0, widened, x, slice_length);
        }
    } else if (type == TRIVET_F16) {
        TYPED(dot_bands)(sums, sums_step, a, x, slice_length, TRIVET_F16, 1);
    } else {
        TYPED(dot_bands)(sums, sums_step, a, x, slice_length, TRIVET_BF16, 1);
    }
}

static void TYPED(dot_rows)(const trivet_dots *d)
{
    if (T_BITS == 32 && trivet_is_half(d->type)) {
        TYPED(dot_half_rows)(d->sums, d->sums_step, d->a, d->x, d->slice_length, d->type);
    } else {
        TYPED(dot_plain_rows)(d->sums, d->sums_step, d->a, d->x, d->slice_length);
    }
}

#undef CHAIN_VECTORS
#undef CROSSING
#undef FOLD_PAIRS
#undef LOWER_HALF
#undef ROWS_AT_ONCE
#undef STAYING
