#include "kernels/common/checks.h"
#include "kernels/common/convert.h"
#include "kernels/common/element.h"
#include "kernels/common/fill.h"
#include "kernels/select/by_key.h"
#include "kernels/select/runs_kernels.h"

#include <trivet/select.h>

/* The operands. A reduction by key has no test, and alone has the last two. */
enum {
    OUT,
    COUNT,
    IN,
    TEST,
    VALUES,
    OUT_VALUES,
    OPERANDS
};

typedef struct request {
    int rule;
    int comparison;
    int op; /* for a reduction by key */
} request;

/* Groups and threads would overwrite what others have yet to read, so such an input is copied. */
static trivet_status separate_inputs(trivet_context *ctx, trivet_array *arrays)
{
    for (size_t i = IN; i <= VALUES; i++) {
        const trivet_array input = arrays[i];
        if (!trivet_overlap(&input, &arrays[OUT]) && !trivet_overlap(&input, &arrays[COUNT]) &&
            !trivet_overlap(&input, &arrays[OUT_VALUES]))
            continue;
        TRIVET_TRY(trivet_scratch(ctx, &arrays[i], input.type, input.count));
        TRIVET_TRY(trivet_copy_array(ctx, arrays[i], input));
    }
    return TRIVET_OK;
}

static trivet_status build_pyramid(trivet_context *ctx, trivet_array *upper, trivet_array values,
                                   trivet_type type, int op)
{
    TRIVET_TRY(trivet_scratch(ctx, upper, type, values.count / (SELECT_FAN - 1)));
    size_t used = 0;
    for (trivet_array below = values; below.count >= SELECT_FAN;) {
        const trivet_array level = trivet_slice(*upper, used, below.count / SELECT_FAN);
        TRIVET_TRY(launch_build_old_level(ctx, type, trivet_range1(level.count), level, below, op));
        used += level.count;
        below = level;
    }
    return TRIVET_OK;
}

static trivet_status reduce_by_key(trivet_context *ctx, trivet_array *arrays, trivet_selection *s,
                                   int op)
{
    const trivet_array out = arrays[OUT_VALUES];
    const size_t max_runs = trivet_min(out.count, s->in.count);
    trivet_array upper;
    TRIVET_TRY(trivet_load_ahead(ctx, VARIANTS_OF_reduce_runs, out.type));
    TRIVET_TRY(trivet_widen(ctx, &arrays[VALUES], out.type));
    TRIVET_TRY(build_pyramid(ctx, &upper, arrays[VALUES], out.type, op));
    TRIVET_TRY(trivet_scratch(ctx, &s->places, TRIVET_U64, max_runs + 1));
    TRIVET_TRY(trivet_compact(ctx, s));
    return launch_reduce_runs(ctx, out.type, trivet_range1(max_runs), out, s->count,
                              trivet_size_of(s->count), s->places, arrays[VALUES], upper, op);
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const request *r = details;
    trivet_array arrays[OPERANDS];
    for (size_t i = 0; i < OPERANDS; i++)
        arrays[i] = operands[i].array.count > 0 ? operands[i].array : (trivet_array){0};
    if (arrays[IN].count == 0)
        return trivet_fill_with(ctx, arrays[COUNT], (trivet_element){0});
    TRIVET_TRY(separate_inputs(ctx, arrays));
    trivet_selection s = {arrays[OUT], .count = arrays[COUNT], arrays[IN], arrays[TEST],
                          r->rule,     r->comparison};
    if (arrays[OUT_VALUES].count > 0 && !trivet_is_cpu(ctx))
        return trivet_reduce_by_key_on_gpu(ctx, &s, arrays[OUT_VALUES], arrays[VALUES],
                                           (trivet_op)r->op);
    return arrays[OUT_VALUES].count > 0 ? reduce_by_key(ctx, arrays, &s, r->op)
                                        : trivet_compact(ctx, &s);
}

static trivet_status check_unique(const trivet_operand *operands, const void *details)
{
    (void)details;
    TRIVET_TRY(trivet_check_same_type(&operands[IN], &operands[OUT]));
    TRIVET_TRY(trivet_check_length(&operands[COUNT], 1));
    return trivet_check_index_output(&operands[COUNT], operands[IN].array.count);
}

static trivet_status check_by_mask(const trivet_operand *operands, const void *details)
{
    TRIVET_TRY(trivet_check_same_length(&operands[TEST], &operands[IN]));
    return check_unique(operands, details);
}

static trivet_status check_by_comparison(const trivet_operand *operands, const void *details)
{
    TRIVET_TRY(trivet_check_comparison((trivet_comparison)((const request *)details)->comparison));
    TRIVET_TRY(trivet_check_same_type(&operands[TEST], &operands[IN]));
    TRIVET_TRY(trivet_check_length(&operands[TEST], 1));
    return check_unique(operands, details);
}

static trivet_status check_by_key(const trivet_operand *operands, const void *details)
{
    const trivet_op op = (trivet_op)((const request *)details)->op;
    TRIVET_TRY(trivet_check_combining_op(op));
    TRIVET_TRY(op == TRIVET_ADD ? trivet_check_accumulator(&operands[OUT_VALUES], &operands[VALUES])
                                : trivet_check_same_type(&operands[VALUES], &operands[OUT_VALUES]));
    TRIVET_TRY(trivet_check_same_length(&operands[VALUES], &operands[IN]));
    TRIVET_TRY(trivet_check_same_length(&operands[OUT_VALUES], &operands[OUT]));
    return check_unique(operands, details);
}

/* The outputs are read too, since what lies past the results must stay as it is. */
static trivet_status run(trivet_context *ctx, trivet_job job, trivet_array out, trivet_array count,
                         trivet_array in, trivet_operand test)
{
    const trivet_operand operands[OPERANDS] = {
        {"out", out, TRIVET_PASS_INOUT, TRIVET_NUMBER_TYPES},
        {"count", count, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
        {"in", in, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true},
        test};
    job.operands = operands;
    job.operand_count = OPERANDS;
    job.is_exact_anywhere = true;
    job.on_cpu = job.on_gpu = work;
    return trivet_run(ctx, &job);
}

trivet_status trivet_select(trivet_context *ctx, trivet_array out, trivet_array count,
                            trivet_array in, trivet_array mask, unsigned flags)
{
    const request r = {SELECT_BY_MASK};
    return run(ctx, (trivet_job){__func__, .flags = flags, .details = &r, .check = check_by_mask},
               out, count, in,
               (trivet_operand){"mask", mask, TRIVET_PASS_IN, TRIVET_MASK_TYPES, true});
}

trivet_status trivet_select_if(trivet_context *ctx, trivet_array out, trivet_array count,
                               trivet_comparison comparison, trivet_array in, trivet_array value,
                               unsigned flags)
{
    const request r = {SELECT_BY_COMPARISON, (int)comparison};
    return run(ctx,
               (trivet_job){__func__, .flags = flags, .details = &r, .check = check_by_comparison},
               out, count, in,
               (trivet_operand){"value", value, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true});
}

trivet_status trivet_unique(trivet_context *ctx, trivet_array out, trivet_array count,
                            trivet_array in, unsigned flags)
{
    const request r = {SELECT_RUN_STARTS};
    return run(ctx, (trivet_job){__func__, .flags = flags, .details = &r, .check = check_unique},
               out, count, in, (trivet_operand){0});
}

trivet_status trivet_reduce_by_key(trivet_context *ctx, trivet_array out_keys,
                                   trivet_array out_values, trivet_array count, trivet_op op,
                                   trivet_array keys, trivet_array values, unsigned flags)
{
    const trivet_operand operands[OPERANDS] = {
        [OUT] = {"out_keys", out_keys, TRIVET_PASS_INOUT, TRIVET_NUMBER_TYPES},
        [COUNT] = {"count", count, TRIVET_PASS_OUT, TRIVET_INDEX_TYPES},
        [IN] = {"keys", keys, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true},
        [VALUES] = {"values", values, TRIVET_PASS_IN, TRIVET_NUMBER_TYPES, true},
        [OUT_VALUES] = {"out_values", out_values, TRIVET_PASS_INOUT, TRIVET_NUMBER_TYPES}};
    const request r = {SELECT_RUN_STARTS, .op = (int)op};
    return trivet_run(ctx, &(trivet_job){__func__, operands, OPERANDS, flags, .details = &r,
                                         .check = check_by_key, .on_cpu = work, .on_gpu = work,
                                         .is_exact_anywhere = values.type != TRIVET_F32});
}
