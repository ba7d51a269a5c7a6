/* In the helper process: builds one program and tries it. See lib/device/building.h. */
#include "lib/call/dispatch.h"
#include "lib/call/lifetime.h"
#include "lib/call/proof.h"
#include "lib/device/building.h"
#include "lib/device/open.h"
#include "lib/os/caller.h"

#include <stdlib.h>
#include <string.h>
#include <trivet/tools.h>

/* The process does nothing else. */
static struct {
    const trivet_channel *channel;
    trivet_order order;
    trivet_binary *built;
    bool was_asked_for;
    trivet_verdict inherited; /* from a program that the trial needs */
} task;

static bool receive_order(trivet_order *order)
{
    if (!task.channel->receive(order, sizeof *order))
        return false;
    char *source = calloc(order->program.opencl_size + 1, 1);
    order->program.opencl_source = source;
    order->program.file = order->file;
    order->kernel.name = order->name;
    order->kernel.program = &order->program;
    order->kernel.parameters = order->parameters;
    return source && task.channel->receive(source, order->program.opencl_size);
}

static bool send_news(trivet_news news)
{
    return task.channel->send(&news, sizeof news);
}

static trivet_binary *ask_for(const trivet_kernel *kernel)
{
    uint64_t size;
    task.channel->limit(0);
    const bool is_coming =
        send_news((trivet_news){TRIVET_NEEDS_BINARY, kernel->variant, kernel->program->id}) &&
        task.channel->receive(&size, sizeof size);
    task.channel->limit(task.channel->seconds);
    trivet_binary *binary = is_coming ? trivet_new_binary(size) : NULL;
    if (binary && task.channel->receive(binary, trivet_whole_size(binary))) {
        task.inherited = task.inherited ? task.inherited : binary->verdict;
        return binary;
    }
    free(binary);
    return NULL;
}

static trivet_status supply(const trivet_kernel *kernel, trivet_binary **binary)
{
    const bool is_own = kernel->program->id == task.order.program.id &&
                        kernel->variant == task.order.kernel.variant;
    *binary = is_own ? trivet_new_binary(task.built->size) : ask_for(kernel);
    if (!*binary)
        return TRIVET_OUT_OF_MEMORY();
    if (is_own)
        memcpy(*binary, task.built, trivet_whole_size(task.built));
    task.was_asked_for |= is_own;
    return TRIVET_OK;
}

/* The application will load the binary, so that is what is tried, if the driver takes it back. */
static trivet_status compile(trivet_context *ctx)
{
    trivet_build build = {&task.order.kernel, task.order.is_plain};
    void *module;
    void *bytes = NULL;
    TRIVET_TRY(ctx->backend->load(ctx->queue, &module, &build, trivet_why()));
    trivet_status status =
        ctx->backend->save(ctx->queue, module, &bytes, &build.binary_size, trivet_why());
    build.binary = bytes;
    if (status == TRIVET_OK && build.binary_size > 0)
        status = ctx->backend->load(ctx->queue, &module, &build, trivet_why());
    task.built = trivet_new_binary(status == TRIVET_OK ? build.binary_size : 0);
    if (task.built && task.built->size > 0)
        memcpy(task.built->bytes, bytes, task.built->size);
    free(bytes);
    if (!task.built || status == TRIVET_ERROR_MEMORY)
        return TRIVET_OUT_OF_MEMORY();
    task.built->is_plain = task.order.is_plain;
    return TRIVET_OK;
}

static trivet_verdict try_builtin(trivet_context *ctx, const trivet_builtin *builtin)
{
    const trivet_status status = trivet_prove(ctx, builtin);
    if (task.inherited != TRIVET_SOUND)
        return task.inherited;
    if (status == TRIVET_OK && !task.was_asked_for) {
        trivet_say(trivet_why(), "the trial of %s does not reach it; report this", task.order.file);
        return TRIVET_BROKEN;
    }
    return status == TRIVET_OK                  ? TRIVET_SOUND
           : status == TRIVET_ERROR_UNSUPPORTED ? TRIVET_TOO_LARGE
           : status == TRIVET_ERROR_MEMORY      ? TRIVET_UNDECIDED
                                                : TRIVET_BROKEN;
}

static trivet_verdict judge(trivet_context *ctx)
{
    trivet_builtin builtin;
    const bool is_builtin =
        trivet_find_builtin(task.order.program.id, task.order.kernel.variant, &builtin);
    if (task.order.is_builtin && !is_builtin) {
        trivet_say(trivet_why(), "Trivet was replaced while this program ran; start it again");
        return TRIVET_UNDECIDED;
    }
    const trivet_status status = compile(ctx);
    if (status != TRIVET_OK)
        return status == TRIVET_ERROR_UNSUPPORTED ? TRIVET_BROKEN : TRIVET_UNDECIDED;
    if (is_builtin)
        return try_builtin(ctx, &builtin);
    /* Only a crash counts here. An error is one kernel's, and the application meets it itself. */
    if (trivet_dispatch_nothing(ctx, &task.order.kernel) == TRIVET_OK)
        trivet_wait(ctx);
    return TRIVET_SOUND;
}

static void send_verdict(trivet_verdict verdict)
{
    static trivet_binary failure;
    trivet_binary *binary = verdict == TRIVET_SOUND ? task.built : &failure;
    failure.verdict = verdict;
    failure.is_blameless = task.inherited != TRIVET_SOUND;
    failure.why = *trivet_why();
    if (send_news((trivet_news){TRIVET_HAS_VERDICT}) &&
        task.channel->send(&binary->size, sizeof binary->size))
        task.channel->send(binary, trivet_whole_size(binary));
}

void trivet_serve_build(const trivet_channel *channel)
{
    const trivet_settings settings = {.cpu = {.threads = 1}};
    const trivet_backend *backend = trivet_unlisted_opencl();
    trivet_context *ctx;
    trivet_enter();
    task.channel = channel;
    if (!backend || !receive_order(&task.order))
        return;
    if (trivet_open_entry(&ctx, backend, &task.order.entry, &settings, NULL) != TRIVET_OK ||
        trivet_equip_context(&ctx) != TRIVET_OK) {
        send_verdict(TRIVET_UNDECIDED);
        return;
    }
    ctx->supply = supply;
    if (send_news((trivet_news){TRIVET_IS_READY}))
        send_verdict(judge(ctx));
}
