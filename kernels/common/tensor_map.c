/* Cuts a map into pieces where it must. The CPU first copies a transposed input, piece by piece,
   into the output's order; and a GPU's kernels count in 32 bits. */
#include "kernels/common/tensor_map.h"

#include "kernels/common/halving.h"
#include "kernels/common/strided.h"

enum {
    /* Of an input: so many far-apart runs can be read side by side. */
    MAX_STREAMS = 8,
    MIN_COPIED_VOLUME = 4096,
    MAX_SHORT_RUN = 8192
};

typedef struct job {
    trivet_context *ctx;
    const trivet_tensor_map *map;
    size_t count;
    size_t max_volume;                 /* of a piece */
    trivet_array rooms[WALK_OPERANDS]; /* for the inputs that are copied */
} job;

size_t trivet_crossing_axis(const trivet_tensor *t, size_t max_channels, size_t max_streams)
{
    for (size_t axis = 0; axis + 1 < t->rank; axis++) {
        const size_t stride = trivet_stride_size(t->strides[axis]);
        size_t streams = 1;
        for (size_t inner = axis + 1; inner < t->rank; inner++)
            streams *= trivet_stride_size(t->strides[inner]) > stride ? t->shape[inner] : 1;
        if (stride > 0 && stride * trivet_type_size(t->array.type) < TRIVET_SECTOR_BYTES &&
            t->shape[axis] > max_channels && streams > max_streams)
            return axis;
    }
    return t->rank;
}

static trivet_status copy_in_order(trivet_context *ctx, trivet_tensor *in, trivet_array room)
{
    trivet_tensor distinct = *in;
    size_t volume = 1;
    for (size_t axis = in->rank; axis-- > 0;) {
        if (in->strides[axis] == 0)
            distinct.shape[axis] = 1;
        else
            in->strides[axis] = (ptrdiff_t)volume;
        volume *= distinct.shape[axis];
    }
    in->array = trivet_slice(room, 0, volume);
    return trivet_copy_strided(ctx, trivet_as_tensor(in->array, in->rank, distinct.shape, NULL),
                               distinct);
}

static trivet_status run_piece(const job *j, trivet_tensor *tensors)
{
    for (size_t i = 1; i < j->count; i++) {
        if (j->rooms[i].count > 0)
            TRIVET_TRY(copy_in_order(j->ctx, &tensors[i], j->rooms[i]));
    }
    if (j->max_volume < SIZE_MAX || !trivet_is_cpu(j->ctx))
        trivet_merge_axes(tensors, j->count);
    if (!trivet_is_cpu(j->ctx))
        return trivet_map_by_walk(j->ctx, j->map, tensors, j->count);
    trivet_map_in_strips(trivet_cpu_of(j->ctx), j->map, tensors, j->count);
    return TRIVET_OK;
}

/* Or the rank, if the piece is small enough. */
static size_t axis_to_halve(const job *j, const trivet_tensor *tensors)
{
    if (trivet_volume_of(tensors) > j->max_volume)
        return trivet_axis_to_halve(tensors, j->count);
    for (size_t i = 0; i < j->count && !trivet_is_cpu(j->ctx); i++) {
        if (trivet_bytes_of(tensors[i].array) > WALK_MAX_BYTES)
            return trivet_axis_to_halve(&tensors[i], 1);
    }
    return tensors->rank;
}

/* NOLINTNEXTLINE(misc-no-recursion): halves are halved */
static trivet_status run_in_pieces(const job *j, trivet_tensor *tensors)
{
    const size_t axis = axis_to_halve(j, tensors);
    if (axis == tensors->rank)
        return run_piece(j, tensors);
    for (size_t half = 0; half < 2; half++) {
        trivet_tensor piece[WALK_OPERANDS];
        trivet_take_half(piece, tensors, j->count, axis, half);
        TRIVET_TRY(run_in_pieces(j, piece));
    }
    return TRIVET_OK;
}

trivet_status trivet_map_on_gpu(trivet_context *ctx, const trivet_tensor_map *map,
                                trivet_tensor *tensors, size_t count)
{
    return run_in_pieces(&(job){ctx, map, count, SIZE_MAX}, tensors);
}

static trivet_status borrow_rooms(job *j, const trivet_tensor *tensors)
{
    const size_t volume = trivet_volume_of(tensors);
    for (size_t i = 1; i < j->count && volume >= MIN_COPIED_VOLUME; i++) {
        const size_t size = trivet_type_size(tensors[j->count - 1].array.type);
        if (trivet_crossing_axis(&tensors[i], 1, MAX_STREAMS) == tensors->rank)
            continue;
        j->max_volume = trivet_min(trivet_cached_piece_bytes(trivet_cpu_of(j->ctx)) / size, volume);
        TRIVET_TRY(trivet_scratch(j->ctx, &j->rooms[i], tensors[i].array.type, j->max_volume));
    }
    return TRIVET_OK;
}

static bool are_arrays(const trivet_tensor *tensors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (tensors[i].rank > 1 || (tensors[i].strides[0] != 1 && tensors[i].array.count > 1))
            return false;
    }
    return true;
}

/* Strips would take longer to plan than these take to do. */
static bool are_short_runs(const trivet_tensor *tensors, size_t count)
{
    bool are = count < WALK_OPERANDS && tensors->rank == 1 && tensors->shape[0] <= MAX_SHORT_RUN;
    for (size_t i = 0; i < count; i++)
        are &= tensors[i].strides[0] == 1;
    return are;
}

static void run_one_loop(trivet_context *ctx, const trivet_tensor_map *map,
                         const trivet_tensor *tensors, size_t count)
{
    const trivet_array *out = &tensors[0].array;
    const trivet_array *a = &tensors[1].array;
    const trivet_array *b = &tensors[count - 1].array;
    trivet_run_loop(trivet_cpu_of(ctx),
                    &(trivet_loop_call){map->loop,
                                        map->how,
                                        out->data,
                                        trivet_type_size(out->type),
                                        tensors->shape[0],
                                        {a->data, trivet_type_size(a->type)},
                                        {b->data, b == a ? 0 : trivet_type_size(b->type)},
                                        &(trivet_loop_input){a->data, 0}});
}

void trivet_merge_map_operands(trivet_tensor *tensors, const trivet_operand *operands, size_t count)
{
    if (operands->tensor) {
        trivet_merge_operands(tensors, operands, count);
        return;
    }
    tensors[0] = (trivet_tensor){operands->array, 1, {operands->array.count}, {1}};
    for (size_t i = 1; i < count; i++)
        tensors[i] = (trivet_tensor){
            operands[i].array, 1, {operands->array.count}, {operands[i].array.count > 1}};
}

trivet_status trivet_map_tensors(trivet_context *ctx, const trivet_tensor_map *map,
                                 const trivet_operand *operands, size_t count)
{
    trivet_tensor tensors[WALK_OPERANDS];
    trivet_merge_map_operands(tensors, operands, count);
    if (map->on_arrays && !trivet_is_cpu(ctx) && are_arrays(tensors, count))
        return map->on_arrays(ctx, operands, &map->how);
    if (trivet_is_cpu(ctx) && are_short_runs(tensors, count)) {
        run_one_loop(ctx, map, tensors, count);
        return TRIVET_OK;
    }
    job j = {ctx, map, count, SIZE_MAX};
    if (trivet_is_cpu(ctx))
        TRIVET_TRY(borrow_rooms(&j, tensors));
    return run_in_pieces(&j, tensors);
}
