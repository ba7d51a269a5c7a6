/* A complex type has kernels only to and from the type of its parts. With another real type it
   goes through an array of those, in batches that stay in the cache: a kernel for every pair would
   double the code. Only one of the two steps rounds. */
#include "kernels/convert/any.h"

#include "kernels/common/convert.h"
#include "kernels/convert/complex_kernels.h"
#include "kernels/convert/half_kernels.h"

enum {
    BATCH_PER_THREAD = 1 << 17,
    BATCH_ON_GPU = 1 << 22
};

/* The variant of half.trv for the other side of a conversion. */
static trivet_type half_variant(trivet_type other)
{
    return trivet_is_half(other) ? TRIVET_F16 : trivet_unsigned_type(other);
}

static trivet_status convert_reals(trivet_context *ctx, trivet_array out, trivet_array in,
                                   bool truncates)
{
    if (out.type != in.type && trivet_is_half(in.type))
        return launch_from_half(ctx, half_variant(out.type), out, in, in.type == TRIVET_BF16,
                                trivet_is_signed_integer(out.type), truncates);
    if (out.type != in.type && trivet_is_half(out.type))
        return launch_to_half(ctx, half_variant(in.type), out, in, out.type == TRIVET_BF16,
                              trivet_is_signed_integer(in.type));
    return trivet_convert_array(ctx, out, in, truncates);
}

/* Between a complex type and that of its parts. */
static trivet_status change_domain(trivet_context *ctx, trivet_array out, trivet_array in)
{
    if (trivet_is_cpu(ctx)) {
        trivet_convert_on_cpu(trivet_cpu_of(ctx), &out, &in, false);
        return TRIVET_OK;
    }
    return trivet_is_complex(in.type) ? launch_real_parts(ctx, in.type, out.type, out, in)
                                      : launch_to_complex(ctx, out.type, in.type, out, in);
}

static trivet_status convert_through(trivet_context *ctx, trivet_array out, trivet_array in,
                                     trivet_array parts, bool truncates)
{
    if (trivet_is_complex(in.type)) {
        TRIVET_TRY(change_domain(ctx, parts, in));
        return convert_reals(ctx, out, parts, truncates);
    }
    TRIVET_TRY(convert_reals(ctx, parts, in, false));
    return change_domain(ctx, out, parts);
}

static trivet_status convert_in_batches(trivet_context *ctx, trivet_array out, trivet_array in,
                                        bool truncates)
{
    const trivet_type part = trivet_part_type(trivet_is_complex(in.type) ? in.type : out.type);
    const size_t batch =
        trivet_is_cpu(ctx) ? BATCH_PER_THREAD * trivet_cpu_of(ctx)->threads : BATCH_ON_GPU;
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
    if (trivet_part_type(out.type) == trivet_part_type(in.type))
        return change_domain(ctx, out, in);
    return convert_in_batches(ctx, out, in, truncates);
}
