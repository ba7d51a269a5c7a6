#include "kernels/common/boxes.h"

enum {
    /* With fewer boxes along an axis, a ragged last one would waste too much. */
    MANY_BOXES = 16
};

trivet_boxes trivet_boxes_of(const trivet_tensor *out, const trivet_tensor *in)
{
    trivet_boxes b = {out->rank};
    memcpy(b.shape, out->shape, sizeof out->shape);
    memcpy(b.out_strides, out->strides, sizeof out->strides);
    memcpy(b.in_strides, in->strides, sizeof in->strides);
    return b;
}

/* A stride of 0 wraps, and so is the longest. */
static size_t in_distance(const trivet_boxes *b, size_t axis)
{
    return trivet_stride_size(b->in_strides[axis]) - 1;
}

static void order_by_in(trivet_boxes *b)
{
    for (size_t axis = 0; axis < b->rank; axis++) {
        size_t place = axis;
        for (; place > 0 && in_distance(b, b->in_order[place - 1]) < in_distance(b, axis); place--)
            b->in_order[place] = b->in_order[place - 1];
        b->in_order[place] = axis;
    }
}

static size_t longest_side(const trivet_boxes *b, size_t axis, size_t capacity)
{
    size_t others = 1;
    for (size_t other = 0; other < b->rank; other++)
        others *= other == axis ? 1 : b->sides[other];
    return capacity / others;
}

/* Lengthens the runs of one tensor, if there is room. */
static void grow(trivet_boxes *b, const size_t *order, size_t capacity, size_t run)
{
    for (size_t i = b->rank; i-- > 0 && run > 1;) {
        const size_t axis = order[i];
        const size_t length = b->shape[axis];
        const size_t wanted = length <= run + run / 2 ? length : run;
        size_t side = trivet_min(wanted, longest_side(b, axis, capacity));
        const size_t count = trivet_divide_up(length, side);
        if (count < MANY_BOXES)
            side = trivet_divide_up(length, count);
        else if (side > 32)
            side -= side % 32;
        b->sides[axis] = trivet_max(b->sides[axis], side);
        run = trivet_divide_up(run, b->sides[axis]);
    }
}

void trivet_choose_sides(trivet_boxes *b, size_t capacity, size_t run)
{
    size_t out_order[TRIVET_MAX_RANK];
    for (size_t axis = 0; axis < b->rank; axis++) {
        out_order[axis] = axis;
        b->sides[axis] = 1;
    }
    order_by_in(b);
    grow(b, out_order, capacity, run);
    grow(b, b->in_order, capacity, run);
    grow(b, out_order, capacity, capacity);
}
