#include "kernels/common/trial.h"
#include "kernels/select/compact_kernels.h"
#include "kernels/select/runs_kernels.h"
#include "kernels/select/shape.h"

static void try_compact(trivet_trial *t)
{
    const size_t size = trivet_type_size(t->type);
    const size_t length = 2 * (size_t)SELECT_RUN(size) * SELECT_GROUP + 301;
    const trivet_type type = trivet_integer_type(size, t->is_skewed);
    for (int rule = 0; rule < 3; rule++) {
        const trivet_array out = trivet_draw(t, type, t->is_skewed ? length / 3 : length);
        const trivet_array count = trivet_draw(t, t->is_skewed ? TRIVET_U32 : TRIVET_U64, 1);
        const trivet_array in = trivet_draw_between(t, type, length, -3, 3);
        const trivet_array test =
            trivet_draw_between(t, rule ? type : TRIVET_U8, rule ? 1 : length, 0, 2);
        TRIVET_STEP(t, rule == 0 ? trivet_select(t->ctx, out, count, in, test, 0)
                       : rule == 1
                           ? trivet_select_if(t->ctx, out, count, TRIVET_LESS_EQUAL, in, test, 0)
                           : trivet_unique(t->ctx, out, count, in, 0));
    }
}

/* The kernels themselves, on runs whose starts are given, so that no other program is needed. */
static trivet_status reduce_runs(trivet_trial *t, trivet_op op)
{
    static const uint64_t run_count = 6;
    static const uint64_t run_starts[] = {0, 1, 4, 37, 300, 4711, TRIVET_MAP_LENGTH};
    const trivet_array out = trivet_draw(t, t->type, run_count + 1);
    const trivet_array values = trivet_draw_for(t, t->type, TRIVET_MAP_LENGTH, op);
    const trivet_array level = trivet_draw(t, t->type, TRIVET_MAP_LENGTH / SELECT_FAN);
    const trivet_array upper =
        trivet_draw_for(t, t->type, TRIVET_MAP_LENGTH / (SELECT_FAN - 1), op);
    const trivet_array count = trivet_draw(t, TRIVET_U64, 1);
    const trivet_array starts = trivet_draw(t, TRIVET_U64, run_count + 1);
    TRIVET_TRY(t->status);
    TRIVET_TRY(trivet_upload(t->ctx, count, trivet_host(&run_count, 1)));
    TRIVET_TRY(trivet_upload(t->ctx, starts, trivet_host(run_starts, run_count + 1)));
    TRIVET_TRY(
        launch_build_level(t->ctx, t->type, trivet_range1(level.count), level, values, (int)op));
    return launch_reduce_runs(t->ctx, t->type, trivet_range1(out.count), out, count,
                              sizeof run_count, starts, values, upper, (int)op);
}

static void try_runs(trivet_trial *t)
{
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++)
        TRIVET_STEP(t, reduce_runs(t, op));
}

TRIVET_TRIALS(select) = {
    {VARIANTS_OF_compact, try_compact}, {VARIANTS_OF_reduce_runs, try_runs}, {0}};
