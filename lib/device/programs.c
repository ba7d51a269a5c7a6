#include "lib/device/programs.h"

#include "language/launch.h"
#include "lib/base/types.h"
#include "lib/device/context.h"

#include <stdlib.h>

/* Holds copies, and never follows kernel: the code that owned it may have been unloaded. */
typedef struct trivet_loaded {
    const trivet_kernel *kernel;
    uint64_t program_id;
    uint32_t variant;
    void *module;
    void *functions[2];   /* plain and batched; NULL until needed */
    trivet_reason *limit; /* why it can never load, so that a slow build is not tried again */
    struct trivet_loaded *next;
} trivet_loaded;

static trivet_status check_types(const trivet_context *ctx, const trivet_kernel *kernel)
{
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (trivet_compute_type(kernel->parameters[i].type) == TRIVET_F64 &&
            !ctx->entry.facts.can.has_f64)
            return TRIVET_FAIL(TRIVET_ERROR_UNSUPPORTED,
                               "%s has no f64 arithmetic; use f32 or another device",
                               ctx->entry.facts.name);
    }
    return TRIVET_OK;
}

static trivet_status load_module(trivet_context *ctx, const trivet_kernel *kernel,
                                 trivet_loaded *loaded)
{
    if (loaded->limit) {
        *trivet_why() = *loaded->limit;
        return TRIVET_ERROR_UNSUPPORTED;
    }
    const trivet_status status =
        ctx->backend->load(ctx->queue, &loaded->module, kernel, trivet_why());
    loaded->limit = status == TRIVET_ERROR_UNSUPPORTED ? malloc(sizeof *loaded->limit) : NULL;
    if (loaded->limit)
        *loaded->limit = *trivet_why();
    return status;
}

static trivet_status load_function(trivet_context *ctx, const trivet_kernel *kernel,
                                   bool is_batched, trivet_loaded *loaded)
{
    const trivet_backend *backend = ctx->backend;
    char variant[16] = "";
    char symbol[256];
    if (!trivet_abilities_of(ctx)->compiles_source)
        snprintf(variant, sizeof variant, "_%u", kernel->variant);
    snprintf(symbol, sizeof symbol, "%s%s%s",
             is_batched ? TRIVET_BATCHED_PREFIX : TRIVET_PLAIN_PREFIX, kernel->name, variant);
    ctx->setups++;
    if (!loaded->module)
        TRIVET_TRY(load_module(ctx, kernel, loaded));
    return backend->find(ctx->queue, &loaded->functions[is_batched], loaded->module, kernel, symbol,
                         trivet_why());
}

trivet_status trivet_find_function(trivet_context *ctx, const trivet_kernel *kernel,
                                   bool is_batched, void **function)
{
    const uint64_t id = kernel->program->id;
    const uint32_t variant = trivet_abilities_of(ctx)->compiles_source ? kernel->variant : 0;
    trivet_loaded **bucket = &ctx->programs[id % TRIVET_PROGRAM_BUCKETS];
    trivet_loaded *found = NULL;
    void *module = NULL;
    for (trivet_loaded *loaded = *bucket; loaded && !found; loaded = loaded->next) {
        if (loaded->program_id != id || loaded->variant != variant)
            continue;
        if (loaded->module)
            module = loaded->module;
        if (loaded->kernel == kernel)
            found = loaded;
    }
    if (!found) {
        TRIVET_TRY(check_types(ctx, kernel));
        found = malloc(sizeof *found);
        if (!found)
            return TRIVET_OUT_OF_MEMORY();
        *found = (trivet_loaded){kernel, id, variant, module, {NULL, NULL}, NULL, *bucket};
        *bucket = found;
    }
    if (!found->functions[is_batched])
        TRIVET_TRY(load_function(ctx, kernel, is_batched, found));
    *function = found->functions[is_batched];
    return TRIVET_OK;
}

void trivet_forget_programs(trivet_context *ctx)
{
    for (size_t i = 0; i < TRIVET_PROGRAM_BUCKETS; i++) {
        while (ctx->programs[i]) {
            trivet_loaded *loaded = ctx->programs[i];
            ctx->programs[i] = loaded->next;
            free(loaded->limit);
            free(loaded);
        }
    }
}
