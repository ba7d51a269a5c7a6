/* GEMV's innermost loops down columns, for one float type T. */

/* A few rows of a. If it is complex, its lanes and its length count parts. */
typedef struct TYPED(strip) {
    trivet_type type; /* a constant */
    const char *first;
    size_t stride; /* bytes */
    size_t rows;
    const T *x;
    bool has_begun;
    TYPED(vector) signs[2]; /* for the real part of a complex x, and for its imaginary part */
} TYPED(strip);

HELPER TYPED(vector)
    TYPED(extend_column)(TYPED(strip) s, size_t t, TYPED(vector) a, TYPED(vector) sum)
{
    if (!trivet_is_complex(s.type))
        return TYPED(extend)(TYPED(splat)(s.x[t]), a, sum);
    const TYPED(vector) swapped = (TYPED(vector))SHUFFLE(a, a, NEIGHBOURS, T_BITS / 32);
    sum = TYPED(extend)(s.x[2 * t] * s.signs[0], a, sum);
    return TYPED(extend)(s.x[2 * t + 1] * s.signs[1], swapped, sum);
}

/* The number of vectors is a constant. */
HELPER void TYPED(extend_columns)(T *sums, TYPED(strip) s, size_t left, size_t vectors)
{
    TYPED(vector) held[8];
    EACH_OF (v, vectors)
        held[v] = s.has_begun ? TYPED(load)(sums + left + v * LANES) : (TYPED(vector)){0};
    for (size_t t = 0; t < s.rows; t++) {
        const char *row = s.first + t * s.stride;
        EACH_OF (v, vectors)
            held[v] =
                TYPED(extend_column)(s, t, TYPED(load_as)(s.type, row, left + v * LANES), held[v]);
    }
    EACH_OF (v, vectors)
        store_words(sums + left + v * LANES, (words)held[v]);
}

/* The type is a constant. */
HELPER void TYPED(dot_wide_columns)(T *sums, trivet_rows a, const T *x, trivet_type type, T sign)
{
    const size_t parts = trivet_is_complex(type) ? 2 : 1;
    const size_t widest = !HAS_FMA ? 1 : type == T_TYPE ? 8 : 4;
    const size_t length = a.length * parts;
    const size_t whole = length - length % LANES;
    const part last = part_of(length % LANES * sizeof(T));
    TYPED(strip) s = {type, .stride = a.stride * trivet_type_size(type)};
    s.signs[0] = TYPED(in_turn)(1, sign);
    s.signs[1] = TYPED(in_turn)(-sign, 1);
    /* Memory is quickest with a few long streams. Short rows make only one. */
    const size_t at_once = s.stride > 1024 ? 4 : 32;
    TYPED(vector) of_last = {0};
    for (size_t top = 0; top < a.count; top += at_once) {
        s.first = (const char *)a.first + top * s.stride;
        s.rows = trivet_min(a.count - top, at_once);
        s.x = x + top * parts;
        s.has_begun = top > 0;
        size_t left = 0;
        EACH_OF (halvings, (size_t)__builtin_ctzll(widest) + 1) {
            const size_t vectors = widest >> halvings;
            for (; whole - left >= vectors * LANES; left += vectors * LANES)
                TYPED(extend_columns)(sums, s, left, vectors);
        }
        for (size_t t = 0; t < s.rows && whole < length; t++)
            of_last = TYPED(extend_column)(
                s, t, TYPED(load_part_as)(type, s.first + t * s.stride, whole, last), of_last);
    }
    if (whole < length)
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

/* Returns the number of slices that were made. */
HELPER size_t TYPED(dot_narrow_slices)(const trivet_dots *d)
{
    const size_t rounds = d->a.count / (SLICES_AT_ONCE * d->slice_length);
    const size_t apart = rounds * d->slice_length;
    const size_t sums_apart = rounds * d->sums_step;
    trivet_rows slice = {NULL, d->slice_length, d->a.length, d->a.stride};
    for (size_t i = 0; i < rounds; i++) {
        T *sums = (T *)d->sums + i * d->sums_step;
        const T *x = (const T *)d->x + i * slice.count;
        slice.first = (const T *)d->a.first + i * slice.count * slice.stride;
        if (slice.length <= LANES) {
            TYPED(dot_narrow_columns)(sums, sums_apart, slice, apart, x, 1);
        } else if (slice.length <= 2 * LANES) {
            TYPED(dot_narrow_columns)(sums, sums_apart, slice, apart, x, 2);
        } else {
            TYPED(dot_narrow_columns)(sums, sums_apart, slice, apart, x, 3);
        }
    }
    return SLICES_AT_ONCE * rounds;
}

static void TYPED(dot_columns)(const trivet_dots *d)
{
    const trivet_type complex_type = T_BITS == 32 ? TRIVET_CF32 : TRIVET_CF64;
    const size_t parts = d->type == complex_type ? 2 : 1;
    const bool is_narrow = HAS_FMA && d->type == T_TYPE && d->a.length <= 3 * LANES &&
                           d->a.count >= SLICES_AT_ONCE * d->slice_length;
    for (size_t i = is_narrow ? TYPED(dot_narrow_slices)(d) : 0; i * d->slice_length < d->a.count;
         i++) {
        const size_t top = i * d->slice_length;
        T *sums = (T *)d->sums + i * d->sums_step * parts;
        const T *x = (const T *)d->x + top * parts;
        const trivet_rows slice = {
            (const char *)d->a.first + top * d->a.stride * trivet_type_size(d->type),
            trivet_min(d->a.count - top, d->slice_length), d->a.length, d->a.stride};
        if (d->type == complex_type) {
            TYPED(dot_wide_columns)(sums, slice, x, complex_type, d->is_conjugated ? -1 : 1);
        } else if (T_BITS == 32 && d->type == TRIVET_F16) {
            TYPED(dot_wide_columns)(sums, slice, x, TRIVET_F16, 1);
        } else if (T_BITS == 32 && d->type == TRIVET_BF16) {
            TYPED(dot_wide_columns)(sums, slice, x, TRIVET_BF16, 1);
        } else {
            TYPED(dot_wide_columns)(sums, slice, x, T_TYPE, 1);
        }
    }
}

#undef SLICES_AT_ONCE
