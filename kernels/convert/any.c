#include "kernels/convert/any.h"

#include "kernels/common/convert.h"
#include "kernels/convert/complex_kernels.h"
#include "kernels/convert/half_kernels.h"
#include "kernels/convert/tuning.h"

enum {
    BATCH_PER_THREAD = 1 << 17
};

/* In half.trv and complex.trv. */
static trivet_type variant_for(trivet_type other)
{
    return trivet_is_half(other) ? TRIVET_F16 : trivet_unsigned_type(other);
}

static trivet_status convert_reals(trivet_context *ctx, trivet_array out, trivet_array in,
                                   bool truncates)
{
    if (out.type != in.type && trivet_is_half(in.type))
        return launch_from_half(ctx, variant_for(out.type), out, in, in.type == TRIVET_BF16,
                                trivet_is_signed_integer(out.type), truncates);
    if (out.type != in.type && trivet_is_half(out.type))
        return launch_to_half(ctx, variant_for(in.type), out, in, out.type == TRIVET_BF16,
                              trivet_is_signed_integer(in.type));
    return trivet_convert_array(ctx, out, in, truncates);
}

static bool is_signed_or_bf16(trivet_type type)
{
    return trivet_is_signed_integer(type) || type == TRIVET_BF16;
}

static trivet_status change_domain_on_gpu(trivet_context *ctx, trivet_array out, trivet_array in,
                                          bool truncates)
{
    const size_t groups = trivet_divide_up(in.count, (size_t)COMPLEX_AT_ONCE * COMPLEX_GROUP);
    out = trivet_parts_of(out);
    in = trivet_parts_of(in);
    return launch_change_domain(ctx, variant_for(out.type), variant_for(in.type),
                                (trivet_grid){groups, COMPLEX_GROUP}, out, in,
                                is_signed_or_bf16(out.type), is_signed_or_bf16(in.type), truncates);
}

static trivet_status convert_through(trivet_context *ctx, trivet_array out, trivet_array in,
                                     trivet_array parts, bool truncates)
{
    if (trivet_is_complex(in.type)) {
        trivet_convert_on_cpu(trivet_cpu_of(ctx), &parts, &in, false);
        return convert_reals(ctx, out, parts, truncates);
    }
    TRIVET_TRY(convert_reals(ctx, parts, in, false));
    trivet_convert_on_cpu(trivet_cpu_of(ctx), &out, &parts, false);
    return TRIVET_OK;
}

/* Between a complex type and a float of 16 bits, the CPU goes through an array of parts that stays
   in the cache. Only one of the two steps rounds. */
static trivet_status convert_in_batches(trivet_context *ctx, trivet_array out, trivet_array in,
                                        bool truncates)
{
    const trivet_type part = trivet_part_type(trivet_is_complex(in.type) ? in.type : out.type);
    const size_t batch = BATCH_PER_THREAD * trivet_cpu_of(ctx)->threads;
    trivet_array parts;
    TRIVET_TRY(trivet_scratch(ctx, &parts, part, trivet_min(batch, in.count)));
    for (size_t first = 0; first < in.count; first += batch) {
        const size_t count = trivet_min(batch, in.count - first);
        TRIVET_TRY(convert_through(ctx, trivet_slice(out, first, count),
                                   trivet_slice(in, first, count), trivet_slice(parts, 0, count),
                                   truncates));
    }
    return TRIVET_OK;
}

trivet_status trivet_convert_any(trivet_context *ctx, trivet_array out, trivet_array in,
                                 bool truncates)
{
    if (trivet_is_complex(out.type) == trivet_is_complex(in.type))
        return convert_reals(ctx, trivet_parts_of(out), trivet_parts_of(in), truncates);
    return (trivet_is_cpu(ctx) ? convert_in_batches : change_domain_on_gpu)(ctx, out, in,
                                                                            truncates);
}
