/* GEMV's innermost loops along rows, for one float type T. */

/* The chains of order.h fill this many vectors. */
#define CHAIN_VECTORS (DOT_LANE_BYTES / VECTOR_BYTES)
/* Rows that share each load of x. That pays even where some of their chains spill. */
#define ROWS_AT_ONCE (VECTOR_BYTES > 16 ? 4 : 1)
#define GROUPS_AHEAD_BYTES 2048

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
#define FOLDED(a, b, n)                                                                            \
    ((TYPED(vector))SHUFFLE(a, b, STAYING, n) + (TYPED(vector))SHUFFLE(a, b, CROSSING, n))
#define FOLD_PAIRS(v, n, widest)                                                                   \
    if ((n) <= (widest) && (n) * sizeof(uint32_t) >= sizeof(T)) {                                  \
        const size_t apart = (n) * sizeof(uint32_t) / sizeof(T);                                   \
        EACH_OF (r, apart)                                                                         \
            (v)[r] = FOLDED((v)[r], (v)[r + apart], n);                                            \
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

/* Short rows go a vector of them at a time, which share the work of folding. The last group
   overlaps the one before. */
#define EACH_GROUP(top, a)                                                                         \
    for (size_t next = 0, top; (top) = trivet_min(next, (a).count - LANES), next < (a).count;      \
         next += LANES)

/* Masked loads do not set off every processor's own prefetching. */
HELPER void TYPED(fetch_group)(const T *row, size_t stride, size_t vectors)
{
    EACH_OF (v, vectors)
        trivet_prefetch(row + v * (LANES / vectors) * stride, GROUPS_AHEAD_BYTES, 1);
}

HELPER void TYPED(dot_groups)(T *sums, trivet_rows a, const T *x, size_t vectors)
{
    const TYPED(band) one_row = {T_TYPE, 1, vectors};
    const TYPED(tail) tail = TYPED(tail_of)(x, a.length);
    EACH_GROUP (top, a) {
        const T *row = (const T *)a.first + top * a.stride;
        TYPED(vector) rows[VECTOR_WORDS];
        if (vectors == 1)
            TYPED(fetch_group)(row, a.stride, LANES * VECTOR_BYTES / TRIVET_CACHE_LINE);
        EACH_OF (r, LANES)
            TYPED(chains_of)(rows + r, one_row, row + r * a.stride, x, tail);
        store_words(sums + top, (words)(TYPED(fold_rows)(rows, VECTOR_WORDS / 2) + 0));
    }
}

#if VECTOR_BYTES > 16

#define LOWER_HALVES(i, n) ((i) + ((i) < VECTOR_WORDS / 2 ? 0 : VECTOR_WORDS / 2))

/* Rows that fill at most half a vector go two to each, as the first fold would leave them. */
HELPER void TYPED(dot_paired_rows)(T *sums, trivet_rows a, const T *x)
{
    const TYPED(tail) tail = TYPED(tail_of)(x, a.length);
    const TYPED(vector) twice = (TYPED(vector))SHUFFLE(tail.x, tail.x, LOWER_HALVES, 0);
    EACH_GROUP (top, a) {
        const T *row = (const T *)a.first + top * a.stride;
        TYPED(vector) rows[VECTOR_WORDS];
        TYPED(fetch_group)(row, a.stride, LANES * VECTOR_BYTES / 2 / TRIVET_CACHE_LINE);
        EACH_OF (r, LANES / 2) {
            const words pair = SHUFFLE(
                load_short_part(row + r * a.stride, tail.part, VECTOR_BYTES / 2),
                load_short_part(row + (r + LANES / 2) * a.stride, tail.part, VECTOR_BYTES / 2),
                LOWER_HALVES, 0);
            rows[r] = TYPED(extend)((TYPED(vector))pair, twice, (TYPED(vector)){0});
        }
        store_words(sums + top, (words)(TYPED(fold_rows)(rows, VECTOR_WORDS / 4) + 0));
    }
}

#endif
#if VECTOR_BYTES == 64

/* Rows that are at most a slot of so many lanes apart are loaded several at once, and then each is
   moved to a slot of its own. The slot is a constant. */
HELPER void TYPED(dot_crowded_rows)(T *sums, trivet_rows a, const T *x, size_t slot)
{
    const uint32_t size = T_BITS / 32;
    const uint32_t slot_words = (uint32_t)slot * size;
    const uint32_t at_once = VECTOR_WORDS / slot_words;
    const words numbers = {EACH_WORD(WORD_NUMBER, 0)};
    const words is_term = (words)(numbers % slot_words < (uint32_t)a.length * size);
    const words places = numbers / slot_words * ((uint32_t)a.stride * size) + numbers % slot_words;
    const words in_order =
        numbers / size % at_once * slot_words + numbers / size / at_once * size + numbers % size;
    words wanted = {0};
    EACH_OF (r, at_once)
        wanted |= words_below((r * a.stride + a.length) * size) & ~words_below(r * a.stride * size);
    const TYPED(vector) factors =
        (TYPED(vector))permute((words)TYPED(tail_of)(x, a.length).x, numbers % slot_words);
    EACH_GROUP (top, a) {
        const T *row = (const T *)a.first + top * a.stride;
        TYPED(vector) rows[VECTOR_WORDS];
        TYPED(fetch_group)(row, a.stride, slot * VECTOR_BYTES / TRIVET_CACHE_LINE);
        EACH_OF (i, slot) {
            const words terms = permute(load_where(row + i * at_once * a.stride, wanted), places);
            rows[i] = TYPED(extend)((TYPED(vector))(terms & is_term), factors, (TYPED(vector)){0});
        }
        const TYPED(vector) folded = TYPED(fold_rows)(rows, slot_words / 2) + 0;
        store_words(sums + top, permute((words)folded, in_order));
    }
}

#endif

/* Of at least a vector of rows, of at most two vectors. */
static void TYPED(dot_shortest_rows)(T *sums, trivet_rows a, const T *x)
{
    if (a.length == 1 && a.stride == 1) {
        const TYPED(vector) factor = TYPED(splat)(*x);
        EACH_GROUP (top, a) {
            const TYPED(vector) terms = TYPED(load)((const T *)a.first + top);
            store_words(sums + top, (words)(TYPED(extend)(terms, factor, (TYPED(vector)){0}) + 0));
        }
#if VECTOR_BYTES == 64
    } else if (a.stride <= 2) {
        TYPED(dot_crowded_rows)(sums, a, x, 2);
    } else if (a.stride <= 4) {
        TYPED(dot_crowded_rows)(sums, a, x, 4);
#endif
#if VECTOR_BYTES > 16
    } else if (a.length <= LANES / 2) {
        TYPED(dot_paired_rows)(sums, a, x);
#endif
    } else if (a.length <= LANES) {
        TYPED(dot_groups)(sums, a, x, 1);
    } else {
        TYPED(dot_groups)(sums, a, x, 2);
    }
}

#define QUAD (LANES > 2 ? 4 : 2)
#define FIRST_OF_EACH_ROW(i, n) ((i) / (n) % QUAD * (VECTOR_WORDS / QUAD) + (i) % (n))

/* The sum of the chains in vector v and of those half the chains further on, for each row. */
HELPER void TYPED(two_chains_of)(TYPED(vector) * sums, const T *const *rows, const T *x,
                                 TYPED(tail) tail, size_t v)
{
    const size_t half = CHAIN_VECTORS / 2 * LANES;
    TYPED(vector) upper[QUAD];
    EACH_OF (r, QUAD)
        sums[r] = upper[r] = (TYPED(vector)){0};
    size_t t = v * LANES;
    for (; t + half < tail.first; t += 2 * half) {
        EACH_OF (r, QUAD) {
            sums[r] = TYPED(extend)(TYPED(load)(rows[r] + t), TYPED(load)(x + t), sums[r]);
            upper[r] =
                TYPED(extend)(TYPED(load)(rows[r] + t + half), TYPED(load)(x + t + half), upper[r]);
        }
    }
    if (t < tail.first) {
        EACH_OF (r, QUAD)
            sums[r] = TYPED(extend)(TYPED(load)(rows[r] + t), TYPED(load)(x + t), sums[r]);
    }
    if (t == tail.first) {
        EACH_OF (r, QUAD)
            sums[r] =
                TYPED(extend)((TYPED(vector))load_part(rows[r] + t, tail.part), tail.x, sums[r]);
    } else if (t + half == tail.first) {
        EACH_OF (r, QUAD)
            upper[r] = TYPED(extend)((TYPED(vector))load_part(rows[r] + t + half, tail.part),
                                     tail.x, upper[r]);
    }
    EACH_OF (r, QUAD)
        sums[r] += upper[r];
}

/* The first lanes become the sums of the vectors, folded by halves. */
HELPER words TYPED(fold_quad)(const TYPED(vector) * rows)
{
    TYPED(vector) v = FOLDED(rows[0], rows[QUAD / 2], VECTOR_WORDS / 2);
    if (QUAD == 4)
        v = FOLDED(v, FOLDED(rows[1], rows[QUAD - 1], VECTOR_WORDS / 2), VECTOR_WORDS / 4);
    if (VECTOR_WORDS / QUAD > 2)
        v += (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 2);
    if (VECTOR_WORDS / QUAD > 1 && T_BITS == 32)
        v += (TYPED(vector))SHUFFLE(v, v, NEIGHBOURS, 1);
    return SHUFFLE(v, v, FIRST_OF_EACH_ROW, T_BITS / 32);
}

/* Rows that stay in the first-level cache are read in passes, each of which makes as many chains
   as the registers hold. Where rows run out, the last is repeated. */
static void TYPED(dot_short_rows)(T *sums, trivet_rows a, const T *x)
{
    const TYPED(tail) tail = TYPED(tail_of)(x, a.length);
    /* The processor does not foresee such an order. */
    const bool prefetches = a.length * sizeof(T) > DOT_LANE_BYTES && a.count * a.length >= 1 << 16;
    const size_t ahead = a.stride * sizeof(T) * 2 * QUAD;
    for (size_t top = 0; top < a.count; top += QUAD) {
        const T *rows[QUAD];
        TYPED(vector) passes[CHAIN_VECTORS / 2][QUAD];
        EACH_OF (r, QUAD)
            rows[r] = (const T *)a.first + trivet_min(top + r, a.count - 1) * a.stride;
        for (size_t r = 0; r < QUAD && prefetches; r++)
            trivet_prefetch(rows[r], ahead, a.length * sizeof(T));
        EACH_OF (v, CHAIN_VECTORS / 2)
            TYPED(two_chains_of)(passes[v], rows, x, tail, v);
        EACH_OF (round, (size_t)__builtin_ctzll(CHAIN_VECTORS / 2)) {
            const size_t half = CHAIN_VECTORS / 4 >> round;
            EACH_OF (v, half)
                EACH_OF (r, QUAD)
                    passes[v][r] += passes[v + half][r];
        }
        const words folded = TYPED(fold_quad)(passes[0]);
        if (a.count - top >= QUAD)
            memcpy(sums + top, &folded, QUAD * sizeof(T));
        else
            store_part(sums + top, part_of((a.count - top) * sizeof(T)), folded);
    }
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
    if (HAS_FMA && a.length <= 2 * LANES && a.count >= LANES) {
        TYPED(dot_shortest_rows)(sums, a, x);
        return;
    }
    if (HAS_FMA && a.length * sizeof(T) <= 6 * (size_t)DOT_LANE_BYTES) {
        TYPED(dot_short_rows)(sums, a, x);
        return;
    }
    const size_t done = ROWS_AT_ONCE > 1 ? a.count - a.count % ROWS_AT_ONCE : 0;
    if (done > 0)
        TYPED(dot_bands)(sums, sums_step, a, x, slice_length, T_TYPE, ROWS_AT_ONCE);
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
#undef EACH_GROUP
#undef FIRST_OF_EACH_ROW
#undef FOLDED
#undef FOLD_PAIRS
#undef GROUPS_AHEAD_BYTES
#undef LOWER_HALVES
#undef QUAD
#undef ROWS_AT_ONCE
#undef STAYING
