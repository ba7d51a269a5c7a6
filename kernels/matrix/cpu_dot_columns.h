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

/* So many vectors, which is a constant. The upper half of them ends at the right, and so may
   overlap the lower. */
HELPER void TYPED(extend_columns)(T *sums, TYPED(strip) s, size_t left, size_t right,
                                  size_t vectors)
{
    TYPED(vector) held[8];
    size_t at[8];
    EACH_OF (v, vectors) {
        at[v] = v < vectors / 2 ? left + v * LANES : right - (vectors - v) * LANES;
        held[v] = s.has_begun ? TYPED(load)(sums + at[v]) : (TYPED(vector)){0};
    }
    for (size_t t = 0; t < s.rows; t++) {
        const char *row = s.first + t * s.stride;
        EACH_OF (v, vectors)
            held[v] = TYPED(extend_column)(s, t, TYPED(load_as)(s.type, row, at[v]), held[v]);
    }
    EACH_OF (v, vectors)
        store_words(sums + at[v], (words)held[v]);
}

/* Of at least one vector. */
HELPER void TYPED(extend_strip)(T *sums, TYPED(strip) s, size_t length)
{
    const size_t widest = !HAS_FMA ? 2 : s.type == T_TYPE ? 8 : 4;
    for (size_t left = 0, right; left < length; left = right) {
        const size_t rest = length - left;
        right = rest <= widest * LANES
                    ? length
                    : left + (rest < (widest + 1) * LANES ? widest / 2 : widest) * LANES;
        if (widest > 4 && right - left > 6 * LANES)
            TYPED(extend_columns)(sums, s, left, right, 8);
        else if (widest > 4 && right - left > 4 * LANES)
            TYPED(extend_columns)(sums, s, left, right, 6);
        else if (widest > 2 && right - left > 2 * LANES)
            TYPED(extend_columns)(sums, s, left, right, 4);
        else
            TYPED(extend_columns)(sums, s, left, right, 2);
    }
}

/* The type is a constant. */
HELPER void TYPED(dot_wide_columns)(T *sums, trivet_rows a, const T *x, trivet_type type, T sign)
{
    const size_t parts = trivet_is_complex(type) ? 2 : 1;
    const size_t length = a.length * parts;
    TYPED(strip)
    s = {type,
         a.first,
         a.stride * trivet_type_size(type),
         a.count,
         x,
         false,
         {TYPED(in_turn)(1, sign), TYPED(in_turn)(-sign, 1)}};
    if (length < LANES) {
        const part p = part_of(length * sizeof(T));
        TYPED(vector) held = {0};
        for (size_t t = 0; t < a.count; t++)
            held = TYPED(extend_column)(
                s, t, TYPED(load_part_as)(type, s.first + t * s.stride, 0, p), held);
        store_part(sums, p, (words)held);
        return;
    }
    /* Memory is quickest with a few long streams. Short rows make only one. */
    const size_t at_once = s.stride > 1024 ? 8 : 32;
    for (size_t top = 0; top < a.count; top += at_once) {
        s.first = (const char *)a.first + top * s.stride;
        s.rows = trivet_min(a.count - top, at_once);
        s.x = x + top * parts;
        s.has_begun = top > 0;
        TYPED(extend_strip)(sums, s, length);
    }
}

/* A few columns have too few chains to keep the multipliers busy, so slices go side by side. */
#define SLICES_AT_ONCE 4

/* Terms first to end of each of the slices, which may repeat. */
typedef struct TYPED(stretch) {
    size_t slices[SLICES_AT_ONCE];
    size_t first;
    size_t end;
} TYPED(stretch);

/* The most bytes that a row has is a constant. */
HELPER void TYPED(extend_slices)(const trivet_dots *d, const TYPED(stretch) * some, size_t bytes)
{
    const size_t vectors = trivet_divide_up(bytes, VECTOR_BYTES);
    const size_t last = vectors > 1 ? d->a.length - LANES : 0;
    const size_t stride = d->a.stride;
    const part p = part_of((d->a.length - last) * sizeof(T));
    const T *rows[SLICES_AT_ONCE];
    const T *x[SLICES_AT_ONCE];
    TYPED(vector) held[SLICES_AT_ONCE][3];
    EACH_OF (s, SLICES_AT_ONCE) {
        const T *sums = (const T *)d->sums + some->slices[s] * d->sums_step;
        rows[s] = (const T *)d->a.first + some->slices[s] * d->slice_length * stride;
        x[s] = (const T *)d->x + some->slices[s] * d->slice_length;
        EACH_OF (v, vectors)
            held[s][v] = (TYPED(vector))(some->first == 0  ? (words){0}
                                         : v + 1 < vectors ? load_words(sums + v * LANES)
                                                           : load_part(sums + last, p));
    }
    for (size_t t = some->first, end = some->end; t < end; t++) {
        EACH_OF (s, SLICES_AT_ONCE)
            EACH_OF (v, vectors) {
                const T *from = rows[s] + t * stride + (v + 1 < vectors ? v * LANES : last);
                const words term = vectors > 1 ? load_words(from) : load_short_part(from, p, bytes);
                held[s][v] = TYPED(extend)(TYPED(splat)(x[s][t]), (TYPED(vector))term, held[s][v]);
            }
    }
    EACH_OF (s, SLICES_AT_ONCE) {
        T *sums = (T *)d->sums + some->slices[s] * d->sums_step;
        EACH_OF (v, vectors) {
            if (vectors == 1)
                store_part(sums, p, (words)held[s][v]);
            else
                store_words(sums + (v + 1 < vectors ? v * LANES : last), (words)held[s][v]);
        }
    }
}

static __attribute__((noinline)) void TYPED(extend_narrow_slices)(const trivet_dots *d,
                                                                  const TYPED(stretch) * some)
{
    if (VECTOR_BYTES > 16 && d->a.length * sizeof(T) <= 16)
        TYPED(extend_slices)(d, some, 16);
    else if (d->a.length <= LANES)
        TYPED(extend_slices)(d, some, VECTOR_BYTES);
    else if (d->a.length <= 2 * LANES)
        TYPED(extend_slices)(d, some, 2 * (size_t)VECTOR_BYTES);
    else
        TYPED(extend_slices)(d, some, 3 * (size_t)VECTOR_BYTES);
}

/* Of two slices or more. Each side is one stream. Where the last slice ends, the first side's takes
   its place. */
HELPER void TYPED(dot_narrow_columns)(const trivet_dots *d)
{
    const size_t last = (d->a.count - 1) / d->slice_length;
    const size_t rounds = last / SLICES_AT_ONCE + 1;
    for (size_t i = 0; i < rounds; i++) {
        TYPED(stretch) some = {.end = d->slice_length};
        EACH_OF (s, SLICES_AT_ONCE)
            some.slices[s] = trivet_min(s * rounds + i, last);
        if (some.slices[SLICES_AT_ONCE - 1] == last) {
            some.end = d->a.count - last * d->slice_length;
            TYPED(extend_narrow_slices)(d, &some);
            some.first = some.end;
            some.end = d->slice_length;
            EACH_OF (s, SLICES_AT_ONCE)
                some.slices[s] = some.slices[s] == last ? i : some.slices[s];
        }
        if (some.first < some.end)
            TYPED(extend_narrow_slices)(d, &some);
    }
}

static void TYPED(dot_columns)(const trivet_dots *d)
{
    const trivet_type complex_type = T_BITS == 32 ? TRIVET_CF32 : TRIVET_CF64;
    const size_t parts = d->type == complex_type ? 2 : 1;
    if (HAS_FMA && d->type == T_TYPE && d->a.length <= 3 * LANES && d->a.count > d->slice_length) {
        TYPED(dot_narrow_columns)(d);
        return;
    }
    for (size_t i = 0; i * d->slice_length < d->a.count; i++) {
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
