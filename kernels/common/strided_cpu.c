#include "kernels/common/boxes.h"
#include "kernels/common/cpu_transpose.h"
#include "kernels/common/stream.h"
#include "kernels/common/strided.h"

enum {
    BOX_BYTES = 32 << 10,
    RUN_BYTES = 256,
    BOXES_PER_PART = 8,
    MIN_TILED_BYTES_PER_THREAD = 128 << 10,
    /* A smaller plane does not repay the call of a transposer. */
    MIN_TRANSPOSED = 48
};

typedef struct boxed_copy {
    trivet_cpu one_thread;
    const trivet_tensor *out;
    const trivet_tensor *in;
    trivet_boxes boxes;
    size_t counts[TRIVET_MAX_RANK];
} boxed_copy;

/* Two tensors as a batch of matrices and their transposes. In runs along the given axis, and out
   along the last. */
typedef struct planes {
    const trivet_tensor *out;
    const trivet_tensor *in;
    size_t axis;
    size_t shape[TRIVET_MAX_RANK]; /* of the batch */
    size_t at[TRIVET_MAX_RANK];
    size_t count;
} planes;

/* There are none unless the strides suit, and each has at least so many elements. */
static planes planes_of(const trivet_tensor *out, const trivet_tensor *in, size_t axis,
                        size_t min_area)
{
    const size_t last = out->rank - 1;
    planes p = {out, in, axis};
    if (axis == last || out->strides[last] != 1 || in->strides[axis] != 1 ||
        in->strides[last] < (ptrdiff_t)in->shape[axis] ||
        out->shape[axis] * out->shape[last] < min_area)
        return p;
    p.count = 1;
    for (size_t i = 0; i < last; i++) {
        p.shape[i] = i == axis ? 1 : out->shape[i];
        p.count *= p.shape[i];
    }
    return p;
}

static trivet_matrix plane_of(const trivet_tensor *t, const size_t *at, size_t down, size_t across)
{
    const ptrdiff_t first =
        (ptrdiff_t)trivet_origin_of(t) + trivet_offset_at(at, t->strides, t->rank - 1);
    trivet_matrix plane = {t->array, t->shape[down], t->shape[across], (size_t)t->strides[down]};
    plane.array.data = (char *)t->array.data + (size_t)first * trivet_type_size(t->array.type);
    return plane;
}

static bool next_plane(planes *p, trivet_matrix *out, trivet_matrix *in)
{
    const size_t last = p->out->rank - 1;
    if (p->count == 0)
        return false;
    *out = plane_of(p->out, p->at, p->axis, last);
    *in = plane_of(p->in, p->at, last, p->axis);
    trivet_next_indices(p->at, p->shape, last);
    p->count--;
    return true;
}

static trivet_tensor box_of(const boxed_copy *c, const trivet_tensor *whole, const size_t *at)
{
    trivet_tensor box = *whole;
    ptrdiff_t origin = (ptrdiff_t)trivet_origin_of(whole);
    for (size_t axis = 0; axis < box.rank; axis++) {
        const size_t first = at[axis] * c->boxes.sides[axis];
        box.shape[axis] = trivet_min(c->boxes.sides[axis], whole->shape[axis] - first);
        origin += (ptrdiff_t)first * box.strides[axis];
    }
    box.array =
        trivet_slice(box.array, (size_t)origin - trivet_origin_of(&box), trivet_span_of(&box));
    return box;
}

static void copy_boxes(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const boxed_copy *c = data;
    const size_t last = c->boxes.rank - 1;
    const size_t axis = c->boxes.in_order[last];
    trivet_transposer *transpose =
        trivet_transposer_for(&c->one_thread, trivet_type_size(c->out->array.type));
    size_t at[TRIVET_MAX_RANK] = {0};
    trivet_indices_of(at, c->counts, last + 1, first);
    for (; first < end; first++, trivet_next_indices(at, c->counts, last + 1)) {
        const trivet_tensor out = box_of(c, c->out, at);
        const trivet_tensor in = box_of(c, c->in, at);
        planes p = planes_of(&out, &in, axis, MIN_TRANSPOSED);
        if (p.count == 0)
            trivet_copy_on_host(&c->one_thread, out, in);
        for (trivet_matrix to, from; next_plane(&p, &to, &from);)
            transpose(to.array.data, to.row_stride,
                      &(trivet_rows){from.array.data, from.rows, from.columns, from.row_stride});
    }
}

/* Whether a walk in out's order uses all of each cache line of in while it has it. */
static bool reads_in_order(const trivet_tensor *in)
{
    const size_t last = in->rank - 1;
    if (in->strides[last] == 1 && in->shape[last] * trivet_type_size(in->array.type) >= RUN_BYTES)
        return true;
    size_t inner_stride = 0;
    for (size_t axis = in->rank; axis-- > 0;) {
        const size_t stride = trivet_stride_size(in->strides[axis]);
        if (stride > 0 && stride < inner_stride)
            return false;
        inner_stride = trivet_max(inner_stride, stride);
    }
    return true;
}

/* Whether the rows of both matrices use most of each cache line. */
static bool fill_cache_lines(const planes *p)
{
    const size_t last = p->out->rank - 1;
    const size_t min_length = TRIVET_CACHE_LINE / trivet_type_size(p->out->array.type);
    const size_t *shape = p->out->shape;
    return (shape[p->axis] >= 4 * min_length ||
            (size_t)p->in->strides[last] < 2 * shape[p->axis]) &&
           (shape[last] >= 4 * min_length || (size_t)p->out->strides[p->axis] < 2 * shape[last]);
}

trivet_status trivet_copy_strided_on_cpu(trivet_context *ctx, const trivet_tensor *out,
                                         const trivet_tensor *in)
{
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    if (reads_in_order(in)) {
        trivet_copy_on_host(cpu, *out, *in);
        return TRIVET_OK;
    }
    const size_t size = trivet_type_size(out->array.type);
    const size_t threads = trivet_threads_for(cpu, 2 * trivet_volume_of(out) * size);
    boxed_copy c = {{cpu->isa, 1}, out, in, trivet_boxes_of(out, in)};
    trivet_choose_sides(&c.boxes, BOX_BYTES / size, RUN_BYTES / trivet_max(size, 2));
    planes p = planes_of(out, in, c.boxes.in_order[out->rank - 1],
                         threads * MIN_TILED_BYTES_PER_THREAD / size);
    if (p.count > 0 && fill_cache_lines(&p)) {
        const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
        for (trivet_matrix to, from; next_plane(&p, &to, &from); trivet_release_scratch(ctx, mark))
            TRIVET_TRY(trivet_transpose_on_cpu(ctx, &to, &from));
        return TRIVET_OK;
    }
    size_t count = 1;
    for (size_t axis = 0; axis < out->rank; axis++) {
        c.counts[axis] = trivet_divide_up(out->shape[axis], c.boxes.sides[axis]);
        count *= c.counts[axis];
    }
    trivet_parallel(threads, count, BOXES_PER_PART, copy_boxes, &c);
    return TRIVET_OK;
}
