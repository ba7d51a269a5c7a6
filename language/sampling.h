/* Bilinear sampling, with pixel centres at half-integers. It has no branches and no integer
   division, so it vectorises wherever the points lie. */

/* Beyond this a float has no fraction, and it is the longest side that can be sampled. */
#define TRIVET_FARTHEST_SAMPLE 8388608.0f

/* Along one axis: the pixels on both sides of a point, and the weight of the second. */
typedef struct trivet_taps {
    int32_t first;
    int32_t second;
    int32_t has_first; /* else the fill stands in */
    int32_t has_second;
    float weight;
} trivet_taps;

TRIVET_INLINE int32_t trivet_fold_tap(int32_t i, int32_t last, int border)
{
    const int32_t above = i > 0 ? i : 0;
    const int32_t clamped = above < last ? above : last;
    /* The quotient is off by one at most, even where division is not correctly rounded. */
    const int32_t period = last > 0 ? 2 * last : 1;
    const int32_t distance = i < 0 ? -i : i;
    const int32_t rest = distance - period * (int32_t)((float)distance * (1.0f / (float)period));
    const int32_t ahead = rest < 0 ? -rest : rest;
    const int32_t beyond = ahead < last ? last - ahead : ahead - last;
    const int32_t mirrored = last - beyond;
    const int32_t mask = -(int32_t)((border == TRIVET_BORDER_MIRROR) & (last > 0));
    return ((mirrored < 0 ? -mirrored : mirrored) & mask) | (clamped & ~mask);
}

TRIVET_INLINE trivet_taps trivet_taps_of(float at, trivet_index size, int border)
{
    const trivet_index longest = (trivet_index)TRIVET_FARTHEST_SAMPLE;
    const int32_t last = (int32_t)trivet_clamp_index(size - 1, longest);
    const float above =
        trivet_either_f32(at > -TRIVET_FARTHEST_SAMPLE, at, -TRIVET_FARTHEST_SAMPLE);
    const float from_centre =
        trivet_either_f32(above < TRIVET_FARTHEST_SAMPLE, above, TRIVET_FARTHEST_SAMPLE) - 0.5f;
    const int32_t whole = (int32_t)from_centre;
    const int32_t before = whole - ((float)whole > from_centre);
    const int32_t is_endless = !trivet_has_fill(border);
    trivet_taps taps;
    taps.first = trivet_fold_tap(before, last, border);
    taps.second = trivet_fold_tap(before + 1, last, border);
    taps.has_first = is_endless | (taps.first == before);
    taps.has_second = is_endless | (taps.second == before + 1);
    taps.weight = from_centre - (float)before;
    return taps;
}

TRIVET_INLINE float trivet_between(float first, float second, float weight)
{
    return first * (1.0f - weight) + second * weight;
}

TRIVET_INLINE float trivet_blend_row(float first, float second, trivet_taps across, int32_t has_row,
                                     float fill)
{
    return trivet_between(trivet_either_f32(has_row & across.has_first, first, fill),
                          trivet_either_f32(has_row & across.has_second, second, fill),
                          across.weight);
}

TRIVET_INLINE bool trivet_is_point(float x, float y)
{
    return (x - x) + (y - y) == 0.0f;
}

#define TRIVET_LONG_INDEX(x, y) ((y)*shape.stride + (x)*shape.channels + channel)

/* Vectors can gather only whole words, by 32-bit indices. So where the image is known to be
   compact, as interior.h has it, a narrow element is cut from a word that lies inside the image. */
#if TRIVET_CPU && TRIVET_HAS_GNU_C && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint32_t trivet_loose_word __attribute__((aligned(1), may_alias));

TRIVET_INLINE uint32_t trivet_word_from(const void *image, int32_t bytes, int32_t offset)
{
    const int32_t start = offset < bytes - 4 ? offset : bytes - 4;
    return *(const trivet_loose_word *)((const char *)image + start) >> 8 * (offset - start);
}

#define TRIVET_SHORT_INDEX(x, y)                                                                   \
    ((y) * (int32_t)shape.stride + (x) * (int32_t)shape.channels + (int32_t)channel)
#define TRIVET_TAP(type, x, y)                                                                     \
    (item && sizeof(type) < 4                                                                      \
         ? (float)(type)trivet_word_from(image, (int32_t)length * (int32_t)sizeof(type),           \
                                         TRIVET_SHORT_INDEX(x, y) * (int32_t)sizeof(type))         \
         : (float)image[item ? TRIVET_SHORT_INDEX(x, y) : TRIVET_LONG_INDEX(x, y)])
#define TRIVET_MAY_BE_EMPTY (!item)
#else
#define TRIVET_TAP(type, x, y) (float)image[TRIVET_LONG_INDEX(x, y)]
#define TRIVET_MAY_BE_EMPTY true
#endif

/* clang may rewrite a call of a static function before it inlines it, and then forgets that the
   items are independent. It leaves an external one alone. */
#if TRIVET_CPU && defined(__clang__)
#define TRIVET_SAMPLER extern inline __attribute__((always_inline, gnu_inline))
#pragma clang diagnostic ignored "-Wstatic-in-inline"
#else
#define TRIVET_SAMPLER TRIVET_INLINE
#endif

#define TRIVET_DEFINE_SAMPLE(type, name, word)                                                     \
    TRIVET_SAMPLER float TRIVET_OVERLOAD(trivet_sample_pixel, name)(                               \
        GLOBAL const type *image, trivet_index length,                                             \
        trivet_shape shape TRIVET_ITEM_PARAMETER(item), float x, float y, trivet_index channel,    \
        int border, float fill)                                                                    \
    {                                                                                              \
        if (TRIVET_MAY_BE_EMPTY && length == 0)                                                    \
            return fill;                                                                           \
        const trivet_taps across = trivet_taps_of(x, shape.width, border);                         \
        const trivet_taps down = trivet_taps_of(y, shape.height, border);                          \
        const float upper = trivet_blend_row(TRIVET_TAP(type, across.first, down.first),           \
                                             TRIVET_TAP(type, across.second, down.first), across,  \
                                             down.has_first, fill);                                \
        const float lower = trivet_blend_row(TRIVET_TAP(type, across.first, down.second),          \
                                             TRIVET_TAP(type, across.second, down.second), across, \
                                             down.has_second, fill);                               \
        return trivet_either_f32(trivet_is_point(x, y), trivet_between(upper, lower, down.weight), \
                                 fill);                                                            \
    }
TRIVET_EACH_PIXEL_TYPE(TRIVET_DEFINE_SAMPLE)

#define SAMPLE_BILINEAR(image, x, y, channel, border, fill)                                        \
    TRIVET_FOR_IMAGE(trivet_sample_pixel, image)                                                   \
    (TRIVET_WHOLE_IMAGE_AND_ITEM(image), x, y, channel, border, fill)
