/* trivet_select_steps for one width. */
#include "kernels/common/order.h"
#include "kernels/select/interval.h"

static size_t TYPED(judge)(uint8_t *restrict is_kept, const trivet_selection *s, size_t first,
                           size_t count)
{
    const T *in = (const T *)s->in.data + first;
    if (s->rule == SELECT_BY_MASK) {
        const uint8_t *mask = (const uint8_t *)s->test.data + first;
        for (size_t i = 0; i < count; i++)
            is_kept[i] = mask[i] != 0;
    } else if (s->rule == SELECT_BY_COMPARISON) {
        const TYPED(order) order = TYPED(order_of)(trivet_order_kind(s->in.type, false));
        const TYPED(interval) range =
            TYPED(interval_of)(order, s->comparison, *(const T *)s->test.data);
        for (size_t i = 0; i < count; i++)
            is_kept[i] = TYPED(is_inside)(order, range, in[i]) != range.is_outside;
    } else {
        is_kept[0] = first == 0 || in[0] != in[-1];
        for (size_t i = 1; i < count; i++)
            is_kept[i] = in[i] != in[i - 1];
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++)
        kept += is_kept[i];
    return kept;
}

/* Every element is written, and one that is not kept is overwritten: no branch to mispredict. */
static void TYPED(pack)(void *out, size_t count, const void *in, const uint8_t *is_kept)
{
    for (size_t i = 0, next = 0; next < count; next += is_kept[i++])
        ((T *)out)[next] = ((const T *)in)[i];
}

static const trivet_select_steps TYPED(steps) = {TYPED(judge), TYPED(pack)};
