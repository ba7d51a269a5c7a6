#include "lib/call/proof.h"

#include "lib/call/lifetime.h"
#include "lib/device/binary_cache.h"
#include "lib/device/open.h"
#include "lib/device/programs.h"
#include "lib/device/start.h"
#include "lib/os/caller.h"

#include <stdlib.h>
#include <trivet/tools.h>

/* The reference is the CPU's code. For the CPU itself, it is that of the lowest instruction set. */
trivet_status trivet_prove(trivet_context *ctx, const trivet_builtin *builtin)
{
    const trivet_settings settings = {
        .cpu = {.threads = 1, .isa = trivet_is_cpu(ctx) ? 0 : trivet_best_isa()}};
    trivet_context *reference;
    bool is_right = false;
    char name[128];
    TRIVET_TRY(trivet_open_cpu(&reference, &settings));
    TRIVET_TRY(trivet_equip_context(&reference));
    ctx->is_on_trial = true;
    const trivet_status status = trivet_run_trial(builtin, ctx, reference, &is_right);
    ctx->is_on_trial = false;
    trivet_close(reference);
    TRIVET_TRY(status);
    trivet_name_builtin(builtin, name, sizeof name);
    return is_right ? TRIVET_OK
                    : TRIVET_FAIL(TRIVET_ERROR_DEVICE,
                                  "%s gave wrong results; update the driver, or use another device",
                                  name);
}

bool trivet_name_program(size_t index, char *name, size_t size)
{
    trivet_builtin builtin;
    if (!trivet_builtin_at(index, &builtin))
        return false;
    trivet_name_builtin(&builtin, name, size);
    return true;
}

static trivet_status check_binary(trivet_context *ctx, const trivet_kernel *kernel)
{
    trivet_binary *binary;
    trivet_discard_failure(ctx, kernel);
    TRIVET_TRY(trivet_obtain_binary(ctx, kernel, &binary));
    const trivet_verdict verdict = binary->verdict;
    if (verdict != TRIVET_SOUND)
        *trivet_why() = binary->why;
    free(binary);
    return verdict == TRIVET_SOUND       ? TRIVET_OK
           : verdict == TRIVET_TOO_LARGE ? TRIVET_ERROR_UNSUPPORTED
                                         : TRIVET_ERROR_DEVICE;
}

static trivet_status try_program(trivet_context *ctx, size_t index)
{
    trivet_builtin builtin;
    TRIVET_TRY(trivet_check_context(ctx));
    if (!trivet_builtin_at(index, &builtin))
        return TRIVET_REFUSE("there is no program %zu", index);
    trivet_start_device(ctx, "the program tests it");
    TRIVET_TRY(trivet_check_doubles(ctx, builtin.variant.kernel));
    if (builtin.suits && !trivet_is_cpu(ctx) && !builtin.suits(trivet_abilities_of(ctx)))
        return TRIVET_FAIL(TRIVET_ERROR_UNSUPPORTED, "this device is given another program");
    if (trivet_abilities_of(ctx)->compiles_source)
        TRIVET_TRY(check_binary(ctx, builtin.variant.kernel));
    return trivet_prove(ctx, &builtin);
}

trivet_status trivet_try_program(trivet_context *ctx, size_t index)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = try_program(ctx, index);
    trivet_leave(caller);
    return status;
}
