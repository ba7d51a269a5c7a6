#include "tests/faults/workload.h"

#include "triple.h"

#include <string.h>

trivet_array (*move_array)(trivet_array on_host);

trivet_array placed(trivet_array on_host)
{
    return move_array ? move_array(on_host) : on_host;
}

void fill_workspace(workspace *w)
{
    for (uint32_t i = 0; i < LARGE_LENGTH; i++) {
        const uint32_t scrambled = i * 2654435761U;
        w->large[i] = (float)(scrambled >> 20) / 7;
        w->x[i % LENGTH] = (float)(scrambled >> 22) / 3;
        w->y[i % LENGTH] = (float)(scrambled >> 24) / 5;
        w->keys[i % LENGTH] = scrambled % LENGTH;
        w->values[i % LENGTH] = i;
    }
}

bool is_chosen_step(const char *name, char **chosen)
{
    bool is_listed = !chosen[0];
    for (; *chosen; chosen++)
        is_listed |= strcmp(*chosen, name) == 0;
    return is_listed;
}

static trivet_status own_kernel(trivet_context *ctx, workspace *w)
{
    return triple(ctx, trivet_range1(LENGTH), ALL(w->x));
}

static trivet_status stage(trivet_context *ctx, workspace *w)
{
    return trivet_axpy(ctx, ALL(w->large), 2, ALL(w->large), 0);
}

static trivet_status stream(trivet_context *ctx, workspace *w)
{
    return trivet_binary(ctx, PART(w->large, 2 * (size_t)LENGTH), TRIVET_ADD,
                         PART(w->large + 2 * (size_t)LENGTH, 2 * (size_t)LENGTH), PART(w->x, 1), 0);
}

static trivet_status stream_scan(trivet_context *ctx, workspace *w)
{
    const size_t count = 2 * (size_t)LENGTH;
    return trivet_scan(ctx, PART(w->large, count), TRIVET_ADD, PART(w->large + count, count),
                       TRIVET_EXCLUSIVE);
}

static trivet_status pin(trivet_context *ctx, workspace *w)
{
    trivet_array pinned;
    trivet_status status = trivet_alloc_pinned(ctx, &pinned, TRIVET_F32, LENGTH);
    if (status == TRIVET_OK) {
        memcpy(pinned.data, w->x, sizeof w->x);
        status = trivet_axpy(ctx, ALL(w->y), 2, pinned, 0);
    }
    trivet_free(&pinned);
    /* A fault that the free met would otherwise be the next step's. */
    trivet_wait(ctx);
    return status;
}

static trivet_status queue(trivet_context *ctx, workspace *w)
{
    trivet_array on_device;
    trivet_status status = trivet_alloc(ctx, &on_device, TRIVET_F32, LENGTH);
    if (status == TRIVET_OK)
        status = trivet_copy(ctx, on_device, ALL(w->x));
    if (status == TRIVET_OK)
        status = trivet_axpy(ctx, on_device, 2, on_device, 0);
    if (status == TRIVET_OK)
        status = trivet_axpy(ctx, ALL(w->x), 2, ALL(w->x), 0);
    if (status == TRIVET_OK)
        status = trivet_wait(ctx);
    if (status == TRIVET_OK)
        status = trivet_copy(ctx, ALL(w->y), on_device);
    trivet_free(&on_device);
    return status;
}

static trivet_status time_a_call(trivet_context *ctx, workspace *w)
{
    trivet_mark *before;
    trivet_mark *after = NULL;
    double seconds;
    trivet_status status = trivet_make_mark(ctx, &before);
    if (status == TRIVET_OK)
        status = trivet_axpy(ctx, ALL(w->y), 2, ALL(w->x), 0);
    if (status == TRIVET_OK)
        status = trivet_make_mark(ctx, &after);
    if (status == TRIVET_OK)
        status = trivet_time_between(ctx, &seconds, before, after);
    trivet_free_mark(before);
    trivet_free_mark(after);
    return status;
}

/* The second array gets the memory of the first. */
static trivet_status reuse(trivet_context *ctx, workspace *w)
{
    trivet_status status = TRIVET_OK;
    for (size_t round = 0; round < 2 && status == TRIVET_OK; round++) {
        trivet_array on_device;
        status = trivet_alloc(ctx, &on_device, TRIVET_F32, 100 - round);
        if (status == TRIVET_OK)
            status = trivet_fill(ctx, on_device, trivet_host(w->x + 1, 1), 0);
        if (status == TRIVET_OK)
            status = trivet_axpy(ctx, on_device, 2, trivet_scalar(TRIVET_F32, (double)round), 0);
        if (status == TRIVET_OK)
            status = trivet_copy(ctx, trivet_host(w->y, on_device.count), on_device);
        trivet_free(&on_device);
    }
    return status;
}

static const step runtime_steps[] = {
    {"kernel", own_kernel},
    {"staging", stage},
    {"streaming", stream, 384 << 10},
    {"pinned", pin},
    {"marks", time_a_call},
    {"queue", queue, .needs_device = 1},
    {"reuse", reuse, .needs_device = 1},
    {"streamed-scan", stream_scan, 600 << 10},
    {0},
};

#define FAMILY_STEPS(name) name##_fault_steps,
const step *const step_lists[] = {FOR_EACH_FAMILY(FAMILY_STEPS) runtime_steps, NULL};
