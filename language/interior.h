/* How the CPU divides a box of items into an interior, whose neighbours along a row are all in the
   image, and the rim around it. trivet-kernel puts this before the functions that do so. */

TRIVET_INLINE trivet_shape trivet_with_channels(trivet_shape shape, trivet_index channels)
{
    shape.channels = channels;
    return shape;
}

/* Changes nothing, but tells the compiler how far a loop over the channels can need unrolling. */
TRIVET_INLINE trivet_shape trivet_with_few_channels(trivet_shape shape)
{
    return trivet_with_channels(shape, shape.channels < 4 ? shape.channels : 4);
}

TRIVET_INLINE bool trivet_is_empty(trivet_items box)
{
    return box.first[0] >= box.end[0] || box.first[1] >= box.end[1];
}

/* Otherwise an empty interior, which has the whole box below it. */
TRIVET_INLINE trivet_items trivet_keep_if(trivet_items box, trivet_items inner, bool is_kept)
{
    if (!is_kept) {
        inner.first[0] = inner.end[0] = box.first[0];
        inner.end[1] = box.first[1];
    }
    return inner;
}

/* The part of the box that is interior to an image of this size. Its rows go right to the edges,
   since a row is mirrored or clamped only once for all of its items. After an EACH the item is one
   past the end, and READ_PIXEL must hold there too. */
TRIVET_INLINE trivet_items trivet_interior_of(trivet_items box, trivet_index width,
                                              trivet_index height, trivet_index margin)
{
    const trivet_index right = width - margin - 1;
    trivet_items inner = box;
    inner.first[0] = box.first[0] > margin ? box.first[0] : margin;
    inner.end[0] = box.end[0] < right ? box.end[0] : right;
    inner.end[1] = box.end[1] < height ? box.end[1] : height;
    inner.margin = margin;
    return trivet_keep_if(box, inner, !trivet_is_empty(inner) && height >= margin + 2);
}

/* A sampled image must be compact: it holds a word, and 31 bits can count its bytes and its stride.
 */
TRIVET_INLINE trivet_items trivet_if_compact(trivet_items box, trivet_index bytes,
                                             trivet_index stride, trivet_index margin)
{
    box.margin = margin;
    return trivet_keep_if(box, box, bytes >= 4 && bytes <= INT32_MAX && stride <= INT32_MAX);
}

#define TRIVET_RIM_SIDES 3

/* What lies left of the interior, right of it, or below. */
TRIVET_INLINE trivet_items trivet_rim_of(trivet_items box, trivet_items inner, int side)
{
    trivet_items rim = box;
    rim.first[0] = side == 1 ? inner.end[0] : box.first[0];
    rim.end[0] = side == 0 ? inner.first[0] : box.end[0];
    rim.first[1] = side == 2 ? inner.end[1] : box.first[1];
    rim.end[1] = side == 2 ? box.end[1] : inner.end[1];
    rim.margin = 0;
    return rim;
}
