#include "kernels/common/convert.h"

#include "kernels/common/convert_kernels.h"
#include "kernels/common/iota_kernels.h"

trivet_status trivet_convert_array(trivet_context *ctx, trivet_array out, trivet_array in,
                                   bool truncates)
{
    if (out.type == in.type)
        return trivet_same_elements(&out, &in) ? TRIVET_OK : trivet_copy_array(ctx, out, in);
    return launch_convert(ctx, trivet_unsigned_type(out.type), trivet_unsigned_type(in.type), out,
                          in, trivet_is_signed_integer(out.type), trivet_is_signed_integer(in.type),
                          truncates);
}

trivet_status trivet_count_up(trivet_context *ctx, trivet_array out, int64_t first, int64_t step)
{
    return launch_iota(ctx, trivet_unsigned_type(out.type), trivet_range1(out.count), out,
                       (uint64_t)first, (uint64_t)step);
}

trivet_status trivet_widen_into(trivet_context *ctx, trivet_array out, trivet_array in)
{
    /* With the input's kind of sign, so that nothing saturates. */
    if (trivet_is_among(out.type, TRIVET_INTEGER_TYPES))
        out.type =
            trivet_integer_type(trivet_type_size(out.type), trivet_is_signed_integer(in.type));
    return trivet_convert_array(ctx, out, in, false);
}

trivet_status trivet_widen(trivet_context *ctx, trivet_array *array, trivet_type accumulator)
{
    const trivet_array narrow = *array;
    if (trivet_type_size(accumulator) == trivet_type_size(narrow.type))
        return TRIVET_OK;
    TRIVET_TRY(trivet_scratch(ctx, array, accumulator, narrow.count));
    return trivet_widen_into(ctx, *array, narrow);
}
