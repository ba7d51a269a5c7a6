/* Reading an image at any place, inside it or not, under one of the library's border rules. */

#ifndef TRIVET_IMAGE_H
typedef int trivet_border;
#define TRIVET_BORDER_CLAMP 1
#define TRIVET_BORDER_MIRROR 2
#define TRIVET_BORDER_CONSTANT 3
#endif

TRIVET_INLINE bool trivet_has_fill(int border)
{
    return border != TRIVET_BORDER_CLAMP && border != TRIVET_BORDER_MIRROR;
}

TRIVET_INLINE bool trivet_is_within(trivet_index i, trivet_index size)
{
    return (uint64_t)i < (uint64_t)size;
}

TRIVET_INLINE bool trivet_is_near(trivet_index i, trivet_index centre, trivet_index margin)
{
    return (uint64_t)i - (uint64_t)centre + (uint64_t)margin <= 2 * (uint64_t)margin;
}

TRIVET_INLINE trivet_index trivet_clamp_index(trivet_index i, trivet_index size)
{
    const trivet_index above = i > 0 ? i : 0;
    return above < size - 1 ? above : size - 1;
}

/* For an index less than the size away from an edge. */
TRIVET_INLINE trivet_index trivet_mirror_once(trivet_index i, trivet_index size)
{
    const trivet_index ahead = i < 0 ? -i : i;
    const trivet_index back = 2 * (size - 1) - ahead;
    return ahead < back ? ahead : back;
}

TRIVET_INLINE trivet_index trivet_fold_index(trivet_index i, trivet_index size, int border)
{
    if (border != TRIVET_BORDER_MIRROR || size == 1)
        return trivet_clamp_index(i, size);
    const uint64_t period = 2 * (uint64_t)(size - 1);
    const uint64_t distance = i < 0 ? 0 - (uint64_t)i : (uint64_t)i;
    return trivet_mirror_once((trivet_index)(distance < period ? distance : distance % period),
                              size);
}

/* Where a read finds its element. If it gets the fill, it may still load there if is_readable. */
typedef struct trivet_spot {
    trivet_index index;
    bool is_readable;
    bool is_fill;
} trivet_spot;

/* In the interior, item is not null. A compiler knows that, and how far a neighbour is from the
   item, so only the first branch remains, in which nothing but the address changes along a row. */
TRIVET_INLINE trivet_spot trivet_spot_of(trivet_shape shape TRIVET_ITEM_PARAMETER(item),
                                         trivet_index x, trivet_index y, int border)
{
    trivet_spot spot;
#if TRIVET_CPU
    if (item && item[3] > 0 && trivet_is_near(x, item[0], item[3]) &&
        trivet_is_near(y, item[1], item[3])) {
        const trivet_index mirrored = trivet_mirror_once(y, shape.height);
        const trivet_index clamped = trivet_clamp_index(y, shape.height);
        const trivet_index row = clamped + (mirrored - clamped) * (border == TRIVET_BORDER_MIRROR);
        spot.index = row * shape.stride + x * shape.channels;
        spot.is_readable = true;
        spot.is_fill = trivet_has_fill(border) & (clamped != y);
        return spot;
    }
#endif
    spot.is_fill = trivet_has_fill(border)
                       ? !trivet_is_within(x, shape.width) || !trivet_is_within(y, shape.height)
                       : shape.width == 0 || shape.height == 0;
    spot.is_readable = !spot.is_fill;
    spot.index = spot.is_fill ? 0
                              : trivet_fold_index(y, shape.height, border) * shape.stride +
                                    trivet_fold_index(x, shape.width, border) * shape.channels;
    return spot;
}

/* As TRIVET_PICK, but by an image's elements, which are not promoted. */
#if TRIVET_CPU
/* clang-format off */
#define TRIVET_FOR_IMAGE(name, image) _Generic(*(image), \
    int8_t: name##_i8, uint8_t: name##_u8, int16_t: name##_i16, uint16_t: name##_u16, \
    int32_t: name##_i32, uint32_t: name##_u32, int64_t: name##_i64, uint64_t: name##_u64, \
    float: name##_f32, double: name##_f64)
/* clang-format on */
#else
#define TRIVET_FOR_IMAGE(name, image) name
#endif

#if TRIVET_HAS_F64
#define TRIVET_IF_F64(text) text
#else
#define TRIVET_IF_F64(text)
#endif

/* clang-format off */
#define TRIVET_EACH_PIXEL_TYPE(make) \
    make(int8_t, _i8, uint8_t) make(uint8_t, _u8, uint8_t) \
    make(int16_t, _i16, uint16_t) make(uint16_t, _u16, uint16_t) \
    make(int32_t, _i32, uint32_t) make(uint32_t, _u32, uint32_t) \
    make(int64_t, _i64, uint64_t) make(uint64_t, _u64, uint64_t) \
    make(float, _f32, uint32_t) TRIVET_IF_F64(make(double, _f64, uint64_t))
/* clang-format on */

/* A choice by mask. Given a branch, the CPU's compiler would move a load into it and then could not
   vectorise, and Mesa 25 turns a constant float into its bits as a half beside a narrow integer. */
#define TRIVET_DEFINE_CHOICE(type, name, word)                                                     \
    TRIVET_INLINE type trivet_either##name(int is_first, type first, type second)                  \
    {                                                                                              \
        union {                                                                                    \
            type number;                                                                           \
            word bits;                                                                             \
        } a = {first}, b = {second};                                                               \
        const word mask = (word)(0 - (word)is_first);                                              \
        a.bits = (word)((a.bits & mask) | (b.bits & ~mask));                                       \
        return a.number;                                                                           \
    }
TRIVET_EACH_PIXEL_TYPE(TRIVET_DEFINE_CHOICE)

#define TRIVET_DEFINE_READ(type, name, word)                                                       \
    TRIVET_INLINE type TRIVET_OVERLOAD(trivet_read_pixel, name)(                                   \
        GLOBAL const type *image, trivet_spot spot, trivet_index channel, type fill)               \
    {                                                                                              \
        return spot.is_readable                                                                    \
                   ? trivet_either##name(spot.is_fill, fill, image[spot.index + channel])          \
                   : fill;                                                                         \
    }
TRIVET_EACH_PIXEL_TYPE(TRIVET_DEFINE_READ)

#define TRIVET_READ_PIXEL(image, shape, item, x, y, channel, border, fill)                         \
    TRIVET_FOR_IMAGE(trivet_read_pixel, image)                                                     \
    (image, trivet_spot_of(shape TRIVET_ITEM_ARGUMENT(item), x, y, border), channel, fill)
#define READ_PIXEL(image, x, y, channel, border, fill)                                             \
    TRIVET_READ_PIXEL(image, trivet_shape_##image, trivet_item_##image, x, y, channel, border, fill)
