#include "lib/device/programs.h"

#include "language/launch.h"
#include "lib/base/generated_abi.h"
#include "lib/base/types.h"
#include "lib/device/binary_cache.h"
#include "lib/os/os.h"

#include <stdlib.h>

/* A cause that seemed a passing one may last, and each build takes seconds. */
enum {
    MAX_UNDECIDED_BUILDS = 2
};

/* Holds copies, and never follows kernel: the code that owned it may have been unloaded. */
typedef struct trivet_loaded {
    const trivet_kernel *kernel;
    uint64_t program_id;
    uint32_t variant;
    void *module;
    unsigned undecided_builds;
    void *functions[2];   /* plain and batched; NULL until needed */
    trivet_reason *limit; /* why it can never load, so that a slow build is not tried again */
    struct trivet_loaded *next;
} trivet_loaded;

trivet_status trivet_check_doubles(const trivet_context *ctx, const trivet_kernel *kernel)
{
    bool needs_f64 = trivet_needs_of(kernel) & TRIVET_NEEDS_F64;
    for (size_t i = 0; i < kernel->parameter_count; i++)
        needs_f64 |= trivet_compute_type(kernel->parameters[i].type) == TRIVET_F64;
    if (needs_f64 && !ctx->entry.facts.can.has_f64)
        return TRIVET_FAIL(TRIVET_ERROR_UNSUPPORTED,
                           "%s has no f64 arithmetic, which %s needs; use f32 or another device",
                           ctx->entry.facts.name, kernel->program->file);
    return TRIVET_OK;
}

static trivet_status check_item_size(const trivet_context *ctx, const trivet_kernel *kernel)
{
    const size_t items = kernel->group_size[0]
                             ? (size_t)kernel->group_size[0] * kernel->group_size[1]
                             : TRIVET_LINE_GROUP;
    const size_t bytes = trivet_item_bytes_of(kernel);
    const size_t room = trivet_abilities_of(ctx)->group_stack / items;
    if (room > 0 && bytes > room)
        return TRIVET_FAIL(TRIVET_ERROR_UNSUPPORTED,
                           "each item holds %zu bytes of variables, and %s has room for %zu", bytes,
                           ctx->entry.facts.name, room);
    return TRIVET_OK;
}

static trivet_status check_atomics(const trivet_context *ctx, const trivet_kernel *kernel)
{
    if ((trivet_needs_of(kernel) & TRIVET_NEEDS_WIDE_ATOMICS) &&
        !ctx->entry.facts.can.has_wide_atomics)
        return TRIVET_FAIL(
            TRIVET_ERROR_UNSUPPORTED,
            "%s has no 64-bit atomics, which the kernel %s needs; use another device",
            ctx->entry.facts.name, kernel->name);
    return TRIVET_OK;
}

/* Sets is_refused if the binary was found sound, and the driver still does not take it. */
static trivet_status load_binary(trivet_context *ctx, const trivet_kernel *kernel, void **module,
                                 bool *is_refused, bool *may_pass)
{
    trivet_binary *binary;
    *is_refused = false;
    TRIVET_TRY(ctx->supply ? ctx->supply(kernel, &binary)
                           : trivet_obtain_binary(ctx, kernel, &binary));
    const trivet_build build = {kernel, binary->is_plain, binary->size ? binary->bytes : NULL,
                                binary->size};
    trivet_status status = TRIVET_ERROR_UNSUPPORTED;
    if (binary->verdict == TRIVET_SOUND)
        status = ctx->backend->load(ctx->queue, module, &build, trivet_why());
    else
        *trivet_why() = binary->why;
    *is_refused = build.binary && status == TRIVET_ERROR_UNSUPPORTED;
    *may_pass = binary->verdict == TRIVET_UNDECIDED;
    free(binary);
    return status;
}

static trivet_status load(trivet_context *ctx, const trivet_kernel *kernel, void **module,
                          bool *may_pass)
{
    if (!trivet_abilities_of(ctx)->compiles_source)
        return ctx->backend->load(ctx->queue, module, &(trivet_build){kernel}, trivet_why());
    const trivet_reason earlier_failure = *trivet_why();
    bool is_refused;
    trivet_status status = load_binary(ctx, kernel, module, &is_refused, may_pass);
    /* A driver can change and keep its version. */
    if (is_refused && !ctx->supply) {
        trivet_discard_binary(ctx, kernel);
        status = load_binary(ctx, kernel, module, &is_refused, may_pass);
    }
    if (status == TRIVET_OK)
        *trivet_why() = earlier_failure;
    return status;
}

static trivet_status load_module(trivet_context *ctx, const trivet_kernel *kernel,
                                 trivet_loaded *loaded)
{
    if (loaded->limit) {
        *trivet_why() = *loaded->limit;
        return TRIVET_ERROR_UNSUPPORTED;
    }
    bool may_pass = false;
    const trivet_status status = load(ctx, kernel, &loaded->module, &may_pass);
    may_pass = may_pass && ++loaded->undecided_builds < MAX_UNDECIDED_BUILDS;
    loaded->limit =
        status == TRIVET_ERROR_UNSUPPORTED && !may_pass ? malloc(sizeof *loaded->limit) : NULL;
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
    const trivet_status status = backend->find(ctx->queue, &loaded->functions[is_batched],
                                               loaded->module, kernel, symbol, trivet_why());
    trivet_os_watch_for_exit();
    return status;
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
        TRIVET_TRY(trivet_check_doubles(ctx, kernel));
        TRIVET_TRY(check_item_size(ctx, kernel));
        TRIVET_TRY(check_atomics(ctx, kernel));
        found = malloc(sizeof *found);
        if (!found)
            return TRIVET_OUT_OF_MEMORY();
        *found = (trivet_loaded){kernel, id, variant, module, 0, {NULL, NULL}, NULL, *bucket};
        *bucket = found;
    }
    if (!found->functions[is_batched])
        TRIVET_TRY(load_function(ctx, kernel, is_batched, found));
    *function = found->functions[is_batched];
    return TRIVET_OK;
}

void trivet_forget_programs(trivet_context *ctx)
{
    while (ctx->uncached) {
        trivet_binary *binary = ctx->uncached;
        ctx->uncached = binary->next;
        free(binary);
    }
    for (size_t i = 0; i < TRIVET_PROGRAM_BUCKETS; i++) {
        while (ctx->programs[i]) {
            trivet_loaded *loaded = ctx->programs[i];
            ctx->programs[i] = loaded->next;
            free(loaded->limit);
            free(loaded);
        }
    }
}
