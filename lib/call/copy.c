/* trivet_copy: between any two places, across contexts too. */
#include "lib/call/checks.h"
#include "lib/call/overlap.h"
#include "lib/call/profile.h"
#include "lib/call/queue.h"
#include "lib/device/loss.h"
#include "lib/device/open.h"
#include "lib/memory/buffer.h"
#include "lib/memory/capture.h"
#include "lib/memory/copies.h"
#include "lib/memory/mailbox.h"
#include "lib/memory/mark.h"
#include "lib/memory/scalars.h"
#include "lib/memory/scratch.h"
#include "lib/memory/transfer.h"
#include "lib/os/caller.h"

#include <string.h>

/* Copies between two GPU contexts pass through this much host memory at a time. */
enum {
    BOUNCE_BYTES = 16 << 20
};

/* The GPU context that holds the array, or NULL if the host can address it. */
static trivet_context *gpu_of(trivet_array array)
{
    return array.buffer && !trivet_is_cpu(array.buffer->ctx) ? array.buffer->ctx : NULL;
}

static trivet_status copy_down(trivet_array host, trivet_array device)
{
    trivet_context *gpu = gpu_of(device);
    return trivet_settle(gpu, trivet_read(gpu, host.data, trivet_place_of(device),
                                          trivet_one_row(trivet_bytes_of(device))));
}

static trivet_status copy_up(trivet_array device, trivet_array host)
{
    trivet_context *gpu = gpu_of(device);
    return trivet_settle(gpu, trivet_write(gpu, trivet_place_of(device), host.data,
                                           trivet_one_row(trivet_bytes_of(host))));
}

static trivet_status copy_across(trivet_context *ctx, trivet_array out, trivet_array in)
{
    const size_t step = trivet_min(in.count, BOUNCE_BYTES / trivet_type_size(in.type));
    trivet_array bounce;
    TRIVET_TRY(trivet_host_scratch(ctx, &bounce, in.type, step));
    for (size_t first = 0; first < in.count; first += step) {
        const trivet_array part = trivet_slice(bounce, 0, trivet_min(step, in.count - first));
        TRIVET_TRY(copy_down(part, trivet_slice(in, first, part.count)));
        TRIVET_TRY(copy_up(trivet_slice(out, first, part.count), part));
    }
    return TRIVET_OK;
}

static trivet_status move_bytes(trivet_context *ctx, trivet_array out, trivet_array in)
{
    trivet_context *to = gpu_of(out);
    trivet_context *from = gpu_of(in);
    if (to && to == from) {
        to->has_queued_work = true;
        return trivet_settle(to, trivet_copy_array(to, out, in));
    }
    if (to && from)
        return copy_across(ctx, out, in);
    if (to)
        return copy_up(out, trivet_on_host(in));
    if (from)
        return copy_down(trivet_on_host(out), in);
    trivet_cpu_copy(&ctx->cpu, trivet_on_host(out).data, trivet_on_host(in).data,
                    trivet_bytes_of(in));
    return TRIVET_OK;
}

static trivet_status queue_scalar(trivet_context *ctx, trivet_array out, trivet_array scalar)
{
    TRIVET_TRY(trivet_check_device(ctx));
    const bool is_captured = trivet_begin_captured_call(ctx);
    trivet_status status = trivet_place_scalar(ctx, &scalar);
    ctx->has_queued_work = true;
    if (status == TRIVET_OK)
        status = trivet_copy_array(ctx, out, scalar);
    trivet_settle(ctx, status);
    trivet_release_scratch(ctx, 0);
    if (is_captured)
        trivet_end_captured_call(ctx);
    return status;
}

/* Between the host and a GPU, with one wait. */
static trivet_status copy_by_mail(trivet_context *gpu, trivet_array out, trivet_array in,
                                  void *room)
{
    const size_t bytes = trivet_bytes_of(in);
    TRIVET_TRY(gpu_of(out)
                   ? trivet_post(gpu, trivet_place_of(out), room, trivet_on_host(in).data, bytes)
                   : trivet_request(gpu, room, trivet_place_of(in), bytes));
    const trivet_status status = trivet_finish(gpu);
    if (gpu_of(in) && (status == TRIVET_OK || status == TRIVET_ERROR_INDEX))
        memcpy(trivet_on_host(out).data, room, bytes);
    return status;
}

static trivet_status copy(trivet_context *ctx, trivet_array out, trivet_array in)
{
    trivet_context *to = gpu_of(out);
    trivet_context *from = gpu_of(in);
    if (to && to == ctx && trivet_is_scalar(in) &&
        !trivet_is_shutting_down(trivet_abilities_of(ctx))) {
        /* With no room for it on the device, it goes as a host array does. */
        const trivet_reason earlier_failure = *trivet_why();
        const trivet_status status = queue_scalar(ctx, out, in);
        if (status != TRIVET_ERROR_MEMORY || trivet_is_capturing(ctx))
            return status;
        *trivet_why() = earlier_failure;
    }
    if ((to != ctx || from != ctx) &&
        ((to && trivet_is_capturing(to)) || (from && trivet_is_capturing(from))))
        return trivet_refuse_capture("a copy to or from another place");
    if (to)
        TRIVET_TRY(trivet_check_device(to));
    if (from)
        TRIVET_TRY(trivet_check_device(from));
    if (!to != !from) {
        trivet_context *gpu = to ? to : from;
        void *room = (to ? trivet_outgoing_room : trivet_incoming_room)(gpu, &(trivet_mail){0},
                                                                        trivet_bytes_of(in));
        if (room)
            return trivet_settle(gpu, copy_by_mail(gpu, out, in, room));
    }
    const trivet_status status = move_bytes(ctx, out, in);
    trivet_release_scratch(ctx, 0);
    TRIVET_TRY(status);
    if (to == ctx && from == ctx)
        return TRIVET_OK;
    if (from)
        TRIVET_TRY(trivet_settle(from, trivet_finish(from)));
    return to ? trivet_settle(to, trivet_finish(to)) : TRIVET_OK;
}

/* A copy counts in the profile of each GPU that it touches, or else in the caller's. */
static trivet_status check_and_copy(trivet_context *ctx, trivet_array out, trivet_array in)
{
    const trivet_operand operands[] = {{"out", out, TRIVET_PASS_OUT, TRIVET_ALL_TYPES},
                                       {"in", in, TRIVET_PASS_IN, TRIVET_ALL_TYPES, true}};
    TRIVET_TRY(trivet_check_context(ctx));
    TRIVET_TRY(trivet_check_operands(operands, 2));
    TRIVET_TRY(trivet_check_same_type(&operands[1], &operands[0]));
    TRIVET_TRY(trivet_check_same_length(&operands[1], &operands[0]));
    if (in.count == 0 || trivet_same_elements(&out, &in))
        return TRIVET_OK;
    trivet_meter meters[2] = {0};
    trivet_context *to = gpu_of(out);
    trivet_context *from = gpu_of(in);
    if (!to && !from)
        meters[0] = trivet_start_meter(ctx, TRIVET_ON_CPU);
    if (to)
        meters[0] = trivet_start_meter(to, TRIVET_ON_DEVICE);
    if (from && from != to)
        meters[1] = trivet_start_meter(from, TRIVET_ON_DEVICE);
    const trivet_status status = copy(ctx, out, trivet_open_scalar(&operands[1].array));
    for (size_t i = 0; i < TRIVET_COUNT_OF(meters); i++)
        trivet_stop_meter(&meters[i], "trivet_copy", status);
    return status;
}

trivet_status trivet_copy(trivet_context *ctx, trivet_array out, trivet_array in)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = check_and_copy(ctx, out, in);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}
