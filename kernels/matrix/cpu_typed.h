/* The products of one float type T. */

/* NEON's own type: with any other, gcc copies or spills each sum on every term. */
#ifdef __aarch64__
typedef __typeof__(_Generic((T)0, float : vdupq_n_f32, double : vdupq_n_f64)(0)) TYPED(vector);
#else
typedef VECTOR_OF(T) TYPED(vector);
#endif

HELPER T TYPED(scalar)(double value)
{
    return (T)value;
}

HELPER TYPED(vector) TYPED(splat)(T value)
{
    return value - (TYPED(vector)){0};
}

HELPER TYPED(vector) TYPED(in_turn)(T even, T odd)
{
    return (TYPED(vector))SHUFFLE(TYPED(splat)(even), TYPED(splat)(odd), FIRST_HALVES_IN_TURN,
                                  T_BITS / 32);
}

HELPER TYPED(vector) TYPED(load)(const T *from)
{
    return (TYPED(vector))load_words(from);
}

FMA_HELPER TYPED(vector) TYPED(extend)(TYPED(vector) a, TYPED(vector) b, TYPED(vector) sum)
{
#if VECTOR_BYTES == 64
    return _Generic((T)0, float : _mm512_fmadd_ps, double : _mm512_fmadd_pd)(a, b, sum);
#elif VECTOR_BYTES == 32 && defined(__FMA__)
    return _Generic((T)0, float : _mm256_fmadd_ps, double : _mm256_fmadd_pd)(a, b, sum);
#elif defined(__aarch64__)
    return _Generic((T)0, float : vfmaq_f32, double : vfmaq_f64)(sum, b, a);
#else
    for (size_t i = 0; i < LANES; i++)
        sum[i] = TYPED(trivet_fma)(a[i], b[i], sum[i]);
    return sum;
#endif
}

/* From element i of an array of 16-bit floats, or from part i of any other. */
HELPER TYPED(vector) TYPED(load_as)(trivet_type type, const void *array, size_t i)
{
    return trivet_is_half(type)
               ? (TYPED(vector))load_halves((const uint16_t *)array + i, type == TRIVET_BF16)
               : TYPED(load)((const T *)array + i);
}

HELPER TYPED(vector) TYPED(load_part_as)(trivet_type type, const void *array, size_t i, part p)
{
    return (TYPED(vector))(trivet_is_half(type) ? load_few_halves((const uint16_t *)array + i,
                                                                  p.count, type == TRIVET_BF16)
                                                : load_part((const T *)array + i, p));
}

HELPER TYPED(vector) TYPED(seal)(TYPED(vector) sums, const T *end_of_row)
{
    (void)end_of_row;
    return sums;
}

#include "kernels/matrix/cpu_dot_columns.h"
#include "kernels/matrix/cpu_dot_rows.h"
#include "kernels/matrix/cpu_tile.h"

#if HAS_TALL_TILES
#include "kernels/matrix/cpu_crosswise.h"
#endif

static void TYPED(split_row)(T *restrict out, const T *restrict in, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        out[i] = in[2 * i];
        out[length + i] = in[2 * i + 1];
    }
}

static void TYPED(expand_rows)(T *out, trivet_rows in, const int8_t *signs)
{
    const size_t length = 2 * in.length;
    const TYPED(vector) upper = TYPED(in_turn)(1, signs[0]);
    const TYPED(vector) lower = TYPED(in_turn)(signs[1], signs[2]);
    const part last = part_of(length % LANES * sizeof(T));
    for (size_t r = 0; r < in.count; r++, out += 2 * length) {
        const T *row = (const T *)in.first + 2 * r * in.stride;
        size_t i = 0;
        for (; length - i >= LANES; i += LANES) {
            const TYPED(vector) v = TYPED(load)(row + i);
            trivet_prefetch(row + i, trivet_min(length * sizeof(T), RECODED_AHEAD), 1);
            const words swapped = SHUFFLE(v, v, NEIGHBOURS, T_BITS / 32);
            store_words(out + i, (words)(v * upper));
            store_words(out + length + i, (words)((TYPED(vector))swapped * lower));
        }
        if (i < length) {
            const TYPED(vector) v = (TYPED(vector))load_part(row + i, last);
            const words swapped = SHUFFLE(v, v, NEIGHBOURS, T_BITS / 32);
            store_part(out + i, last, (words)(v * upper));
            store_part(out + length + i, last, (words)((TYPED(vector))swapped * lower));
        }
    }
}

static void TYPED(recode)(void *out, const trivet_rows *in, const trivet_recoding *how)
{
    if (!trivet_is_complex(how->type)) {
        widen_rows(out, *in, how->type == TRIVET_BF16);
    } else if (how->is_right) {
        TYPED(expand_rows)(out, *in, how->signs);
    } else {
        for (size_t r = 0; r < in->count; r++) {
            const T *row = (const T *)in->first + 2 * r * in->stride;
            TYPED(split_row)((T *)out + 2 * r * in->length, row, in->length);
        }
    }
}

static const trivet_matrix_steps TYPED(steps) = {.word_size = sizeof(T),
                                                 .terms_per_word = 1,
                                                 .tile_rows = TILE_ROWS,
                                                 .tile_columns = TILE_COLUMNS,
                                                 .depth = DEPTH,
                                                 .panel_words = PANEL_BYTES / sizeof(T),
                                                 .multiply = TYPED(multiply),
#if HAS_TALL_TILES
                                                 .multiply_crosswise = TYPED(multiply_crosswise),
                                                 .crosswise_rows = CROSSWISE_ROWS,
#endif
                                                 .pack_columns = TYPED(pack_columns),
                                                 .recode = TYPED(recode),
                                                 .dot_rows = TYPED(dot_rows),
                                                 .dot_columns = TYPED(dot_columns)};
