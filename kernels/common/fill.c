#include "kernels/common/fill.h"

#include "kernels/common/fill_kernels.h"

trivet_status trivet_fill_with(trivet_context *ctx, trivet_array out, trivet_element value)
{
    return launch_fill(ctx, trivet_word_type(out.type), out, value);
}
