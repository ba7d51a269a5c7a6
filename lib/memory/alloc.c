/* trivet_alloc and trivet_free. */
#include "lib/device/loss.h"
#include "lib/memory/pinned.h"
#include "lib/memory/pool.h"
#include "lib/os/caller.h"

trivet_status trivet_alloc(trivet_context *ctx, trivet_array *array, trivet_type type, size_t count)
{
    TRIVET_TRY(trivet_report(__func__, trivet_check_new_array(ctx, array, type, count)));
    TRIVET_TRY(trivet_report(__func__, trivet_check_device(ctx)));
    const trivet_caller caller = trivet_enter();
    const trivet_status status = trivet_settle(ctx, trivet_new_array(ctx, array, type, count));
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

void trivet_free(trivet_array *array)
{
    if (!array)
        return;
    const trivet_caller caller = trivet_enter();
    if (array->flags & TRIVET_VIEW_OWNER && array->data)
        trivet_free_pinned(*array);
    trivet_free_buffer(array);
    trivet_leave(caller);
}
