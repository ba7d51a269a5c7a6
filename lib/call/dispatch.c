#include "lib/call/dispatch.h"

#include "language/launch.h"
#include "lib/call/overlap.h"
#include "lib/device/programs.h"
#include "lib/memory/buffer.h"

enum {
    /* With fewer items than this, batches would leave part of a GPU idle. */
    MIN_ITEMS_TO_BATCH = 1 << 22
};

/* The most groups in one launch: CUDA's limits, which also keep OpenCL's sizes in range. */
static const size_t max_groups[3] = {INT32_MAX, 65535, 65535};

typedef struct array_argument {
    void *memory;
    int64_t offset; /* elements, since an OpenCL sub-buffer cannot start just anywhere */
    int64_t length;
} array_argument;

static void add_argument(trivet_gpu_launch *launch, const void *value, size_t size)
{
    launch->arguments[launch->argument_count++] = (trivet_gpu_argument){value, size};
}

static void add_arguments(trivet_gpu_launch *launch, array_argument *arrays,
                          const trivet_kernel *kernel, const void *const *arguments)
{
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const trivet_parameter *parameter = &kernel->parameters[i];
        if (parameter->passing == TRIVET_PASS_VALUE) {
            add_argument(launch, arguments[i], parameter->size);
            continue;
        }
        const trivet_array *array = arguments[i];
        arrays[i] = (array_argument){trivet_place_of(*array).memory,
                                     (int64_t)(array->offset / parameter->size),
                                     (int64_t)(trivet_bytes_of(*array) / parameter->size)};
        add_argument(launch, &arrays[i].memory, sizeof arrays[i].memory);
        add_argument(launch, &arrays[i].offset, sizeof arrays[i].offset);
        add_argument(launch, &arrays[i].length, sizeof arrays[i].length);
    }
}

/* A box of groups to run. */
typedef struct plan {
    size_t size[3]; /* the range, in items */
    size_t first[3];
    size_t end[3];
    uint32_t group_size[2];
    bool is_batched;
} plan;

/* Sets the launch to as much of the box, from first on, as one launch can take. */
static void aim(trivet_gpu_launch *launch, trivet_span *where, const plan *p, const size_t first[3])
{
    for (size_t d = 0; d < 3; d++) {
        where->size[d] = (int64_t)p->size[d];
        where->first_group[d] = (int64_t)first[d];
        launch->groups[d] = (uint32_t)trivet_min(p->end[d] - first[d], max_groups[d]);
    }
}

static trivet_status dispatch(trivet_context *ctx, const trivet_kernel *kernel, const plan *p,
                              const void *const *arguments)
{
    if (p->first[0] == p->end[0] || p->first[1] == p->end[1] || p->first[2] == p->end[2])
        return TRIVET_OK;
    trivet_span where;
    array_argument arrays[TRIVET_MAX_PARAMETERS];
    trivet_gpu_launch launch;
    TRIVET_TRY(trivet_find_function(ctx, kernel, p->is_batched, &launch.function));
    launch.group_size[0] = p->group_size[0];
    launch.group_size[1] = p->group_size[1];
    launch.argument_count = 0;
    add_argument(&launch, &where, sizeof where);
    add_arguments(&launch, arrays, kernel, arguments);
    for (size_t z = p->first[2]; z < p->end[2]; z += max_groups[2]) {
        for (size_t y = p->first[1]; y < p->end[1]; y += max_groups[1]) {
            for (size_t x = p->first[0]; x < p->end[0]; x += max_groups[0]) {
                aim(&launch, &where, p, (const size_t[]){x, y, z});
                TRIVET_TRY(ctx->backend->launch(ctx->queue, &launch, trivet_why()));
            }
        }
    }
    return TRIVET_OK;
}

trivet_status trivet_dispatch_grid(trivet_context *ctx, const trivet_kernel *kernel,
                                   trivet_grid grid, const void *const *arguments)
{
    const plan p = {.size = {grid.groups * grid.group_size, 1, 1},
                    .end = {grid.groups, 1, 1},
                    .group_size = {grid.group_size, 1}};
    return dispatch(ctx, kernel, &p, arguments);
}

/* Whether no written array is also reached by another name, so that loads may be hoisted. */
static bool arrays_are_distinct(const trivet_kernel *kernel, const void *const *arguments)
{
    const trivet_parameter *parameters = kernel->parameters;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (!trivet_is_written(parameters[i].passing))
            continue;
        for (size_t j = 0; j < kernel->parameter_count; j++) {
            if (j != i && parameters[j].passing != TRIVET_PASS_VALUE &&
                trivet_overlap(arguments[i], arguments[j]))
                return false;
        }
    }
    return true;
}

trivet_status trivet_dispatch_range(trivet_context *ctx, const trivet_kernel *kernel,
                                    trivet_range range, const void *const *arguments)
{
    if (trivet_is_cpu(ctx)) {
        trivet_cpu_launch(&ctx->cpu, kernel, range, arguments);
        return TRIVET_OK;
    }
    const size_t *size = range.size;
    const bool is_map = kernel->group_size[0] == 0;
    const bool is_line = kernel->dimensions == 1;
    plan p = {.size = {size[0], size[1], size[2]},
              .group_size = {kernel->group_size[0], kernel->group_size[1]}};
    if (is_map) {
        p.group_size[0] = is_line ? TRIVET_LINE_GROUP : TRIVET_PLANE_GROUP_X;
        p.group_size[1] = is_line ? 1 : TRIVET_PLANE_GROUP_Y;
    }
    p.end[0] = trivet_divide_up(size[0], p.group_size[0]);
    p.end[1] = trivet_divide_up(size[1], p.group_size[1]);
    p.end[2] = size[2];
    if (is_map && size[0] * size[1] * size[2] >= MIN_ITEMS_TO_BATCH &&
        arrays_are_distinct(kernel, arguments)) {
        const size_t axis = is_line ? 0 : 1;
        plan whole_batches = p;
        whole_batches.is_batched = true;
        whole_batches.end[axis] = size[axis] / p.group_size[axis] / kernel->batch;
        TRIVET_TRY(dispatch(ctx, kernel, &whole_batches, arguments));
        p.first[axis] = whole_batches.end[axis] * kernel->batch;
    }
    return dispatch(ctx, kernel, &p, arguments);
}
