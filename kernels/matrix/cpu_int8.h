/* The products of i8, for words of TERMS_PER_WORD terms that DOT_WORDS multiplies. */

#define TERM_BITS (32 / TERMS_PER_WORD)
#define TERMS_PER_VECTOR ((size_t)TERMS_PER_WORD * VECTOR_WORDS)
#define RIGHT_BIAS (HAS_SEALS ? 0x80808080U : 0)

typedef words TYPED(vector);

HELPER T TYPED(scalar)(double value)
{
    return (T)(int64_t)value;
}

HELPER words TYPED(splat)(T value)
{
    return (words){0} + value;
}

HELPER words TYPED(extend)(words a, words b, words sums)
{
    return DOT_WORDS(a, b, sums);
}

HELPER words TYPED(seal)(words sums, const T *end_of_row)
{
#if VECTOR_BYTES > 16
    __asm__("" : "+v"(sums)); /* or gcc keeps two copies of each all through the loop */
#endif
    return HAS_SEALS ? sums + *end_of_row : sums;
}

#include "kernels/matrix/cpu_tile.h"

HELPER words TYPED(load_terms)(const int8_t *from)
{
    return TERMS_PER_WORD == 2 ? load_pairs(from) : load_words(from);
}

/* Terms after the first count are 0. */
HELPER T TYPED(word_of)(const int8_t *first, size_t step, size_t count)
{
    T word = 0;
    EACH_OF (i, TERMS_PER_WORD)
        word |= (i < count ? (T)first[i * step] & ((1U << TERM_BITS) - 1) : 0) << i * TERM_BITS;
    return word;
}

static void TYPED(group_along_rows)(T *out, trivet_rows in, T bias)
{
    for (size_t r = 0; r < in.count; r++) {
        const int8_t *row = (const int8_t *)in.first + r * in.stride;
        size_t t = 0;
        for (; in.length - t >= TERMS_PER_VECTOR; t += TERMS_PER_VECTOR, out += VECTOR_WORDS)
            store_words(out, TYPED(load_terms)(row + t) ^ bias);
        for (; t < in.length; t += TERMS_PER_WORD)
            *out++ = TYPED(word_of)(row + t, 1, in.length - t) ^ bias;
    }
}

static void TYPED(group_across_rows)(T *restrict out, trivet_rows in, T bias)
{
    for (size_t t = 0; t < in.count; t += TERMS_PER_WORD, out += in.length) {
        const int8_t *restrict row = (const int8_t *)in.first + t * in.stride;
        EACH_OF (i, TERMS_PER_WORD)
            trivet_prefetch(row, i * in.stride + in.length, trivet_min(in.length, RECODED_AHEAD));
        if (in.count - t >= TERMS_PER_WORD) {
            for (size_t i = 0; i < in.length; i++)
                out[i] = TYPED(word_of)(row + i, in.stride, TERMS_PER_WORD) ^ bias;
        } else {
            for (size_t i = 0; i < in.length; i++)
                out[i] = TYPED(word_of)(row + i, in.stride, in.count - t) ^ bias;
        }
    }
}

static void TYPED(recode)(void *out, const trivet_rows *in, const trivet_recoding *how)
{
    (how->is_along_rows ? TYPED(group_along_rows)
                        : TYPED(group_across_rows))(out, *in, how->is_right ? RIGHT_BIAS : 0);
}

/* What the bias adds to the sums of a row. */
HELPER T TYPED(excess_of)(const T *row, size_t terms)
{
    words sums = {0};
    size_t t = 0;
    for (; terms - t >= VECTOR_WORDS; t += VECTOR_WORDS)
        sums = DOT_WORDS(load_words(row + t), TYPED(splat)(RIGHT_BIAS), sums);
    if (t < terms)
        sums = DOT_WORDS(load_part(row + t, part_of((terms - t) * sizeof(T))),
                         TYPED(splat)(RIGHT_BIAS), sums);
    return sum_of_words(sums);
}

static void TYPED(seal_rows)(void *packed, size_t rows, size_t terms)
{
    for (T *row = packed; rows > 0; rows--, row += PACKED_STRIDE)
        row[terms] = 0 - TYPED(excess_of)(row, terms);
}

/* So many rows, which is a constant, of at least a vector of terms. The last vector overlaps the
   one before, and last_x is 0 there. */
HELPER void TYPED(dot_some_rows)(T *sums, const int8_t *a, size_t stride, size_t rows, const T *x,
                                 size_t terms, words last_x)
{
    words held[4] = {{0}};
    for (size_t t = 0; terms - t > TERMS_PER_VECTOR; t += TERMS_PER_VECTOR, x += VECTOR_WORDS) {
        EACH_OF (r, rows)
            held[r] = DOT_WORDS(load_words(x), TYPED(load_terms)(a + r * stride + t) ^ RIGHT_BIAS,
                                held[r]);
    }
    EACH_OF (r, rows) {
        const words last = TYPED(load_terms)(a + r * stride + terms - TERMS_PER_VECTOR);
        sums[r] = sum_of_words(DOT_WORDS(last_x, last ^ RIGHT_BIAS, held[r]));
    }
}

static void TYPED(dot_long_rows)(T *sums, trivet_rows a, const T *x)
{
    const size_t term_size = sizeof(T) / TERMS_PER_WORD;
    const size_t first = (a.length - 1) / TERMS_PER_VECTOR * VECTOR_BYTES;
    const size_t rest = a.length * term_size - first;
    words last_x = {0};
    memcpy((char *)&last_x + VECTOR_BYTES - rest, (const char *)x + first, rest);
    size_t r = 0;
    for (const int8_t *rows = a.first; r < a.count;) {
        const bool has_four = a.count - r >= 4;
        if (has_four) {
            TYPED(dot_some_rows)(sums + r, rows + r * a.stride, a.stride, 4, x, a.length, last_x);
        } else {
            TYPED(dot_some_rows)(sums + r, rows + r * a.stride, a.stride, 1, x, a.length, last_x);
        }
        r += has_four ? 4 : 1;
    }
    const T excess =
        HAS_SEALS ? TYPED(excess_of)(x, trivet_divide_up(a.length, TERMS_PER_WORD)) : 0;
    for (r = 0; r < a.count && HAS_SEALS; r++)
        sums[r] -= excess;
}

/* Only the last of several slices is this short. */
static void TYPED(dot_short_rows)(T *sums, trivet_rows a, const T *x)
{
    for (size_t r = 0; r < a.count; r++) {
        const int8_t *row = (const int8_t *)a.first + r * a.stride;
        int32_t sum = 0;
        for (size_t t = 0; t < a.length; t++)
            sum += row[t] * (int8_t)(x[t / TERMS_PER_WORD] >> t % TERMS_PER_WORD * TERM_BITS);
        sums[r] = (T)sum;
    }
}

static void TYPED(dot_rows)(const trivet_dots *d)
{
    T *sums = d->sums;
    for (size_t t = 0; t < d->a.length; t += d->slice_length, sums += d->sums_step) {
        const trivet_rows slice = {(const int8_t *)d->a.first + t, d->a.count,
                                   trivet_min(d->a.length - t, d->slice_length), d->a.stride};
        (slice.length < TERMS_PER_VECTOR ? TYPED(dot_short_rows) : TYPED(dot_long_rows))(
            sums, slice, (const T *)d->x + t / TERMS_PER_WORD);
    }
}

static const trivet_matrix_steps TYPED(steps) = {.word_size = sizeof(T),
                                                 .terms_per_word = TERMS_PER_WORD,
                                                 .tile_rows = TILE_ROWS,
                                                 .tile_columns = TILE_COLUMNS,
                                                 .depth = DEPTH,
                                                 .panel_words = PANEL_BYTES / sizeof(T),
                                                 .multiply = TYPED(multiply),
                                                 .pack_columns = TYPED(pack_columns),
                                                 .recode = TYPED(recode),
                                                 .seal_rows = HAS_SEALS ? TYPED(seal_rows) : NULL,
                                                 .dot_rows = TYPED(dot_rows)};

#undef DOT_WORDS
#undef HAS_SEALS
#undef RIGHT_BIAS
#undef TERM_BITS
#undef TERMS_PER_VECTOR
#undef TERMS_PER_WORD
#undef TYPED
