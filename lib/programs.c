#include "lib/programs.h"

#include "lib/context.h"

#include <stdlib.h>

/* Holds copies, and never follows kernel: the code that owned it may have been unloaded. */
typedef struct trivet_loaded {
    const trivet_kernel *kernel;
    uint64_t program_id;
    uint32_t variant;
    void *module;
    void *function; /* NULL if the module loaded but the kernel was not found in it */
    struct trivet_loaded *next;
} trivet_loaded;

static trivet_status check_types(const trivet_context *ctx, const trivet_kernel *kernel)
{
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (kernel->parameters[i].type == TRIVET_F64 && !ctx->entry.facts.has_f64)
            return TRIVET_FAIL(TRIVET_ERROR_UNSUPPORTED,
                               "%s has no f64 arithmetic; use f32 or another device",
                               ctx->entry.facts.name);
    }
    return TRIVET_OK;
}

static trivet_status load_function(trivet_context *ctx, const trivet_kernel *kernel,
                                   trivet_loaded *loaded)
{
    if (!loaded->module)
        TRIVET_TRY(ctx->backend->load(ctx->queue, &loaded->module, kernel, trivet_why()));
    return ctx->backend->find(ctx->queue, &loaded->function, loaded->module, kernel, trivet_why());
}

trivet_status trivet_find_function(trivet_context *ctx, const trivet_kernel *kernel,
                                   void **function)
{
    const uint64_t id = kernel->program->id;
    const uint32_t variant = ctx->backend->builds_each_variant ? kernel->variant : 0;
    trivet_loaded **bucket = &ctx->programs.buckets[id % TRIVET_PROGRAM_BUCKETS];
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
        *found = (trivet_loaded){kernel, id, variant, module, NULL, *bucket};
        *bucket = found;
    }
    if (!found->function)
        TRIVET_TRY(load_function(ctx, kernel, found));
    *function = found->function;
    return TRIVET_OK;
}

void trivet_forget_programs(trivet_programs *programs)
{
    for (size_t i = 0; i < TRIVET_PROGRAM_BUCKETS; i++) {
        while (programs->buckets[i]) {
            trivet_loaded *loaded = programs->buckets[i];
            programs->buckets[i] = loaded->next;
            free(loaded);
        }
    }
}
