#include "kernels/common/convert.h"

#include "kernels/common/convert_kernels.h"
#include "kernels/common/cpu.h"
#include "kernels/common/iota_kernels.h"

void trivet_convert_on_cpu(const trivet_cpu *cpu, const trivet_array *out, const trivet_array *in,
                           bool truncates)
{
    const trivet_common_code *code = TRIVET_FOR_ISA(cpu, trivet_common_cpu);
    const trivet_type to = trivet_part_type(out->type);
    const trivet_type from = trivet_part_type(in->type);
    trivet_loop *const convert = to == from ? NULL : code->convert[from];
    const size_t parts = to != out->type && from != in->type ? 2 : 1;
    const trivet_loop_call call = {(to == out->type) == (from == in->type) ? convert
                                   : to == out->type                       ? code->from_complex
                                                                           : code->to_complex,
                                   (int)to | (truncates ? TRIVET_TRUNCATES : 0),
                                   out->data,
                                   trivet_type_size(parts == 1 ? out->type : to),
                                   out->count * parts,
                                   {in->data, trivet_type_size(parts == 1 ? in->type : from)},
                                   {in->data, 0},
                                   &convert};
    if (call.count > 0)
        trivet_run_loop(cpu, &call);
}

trivet_status trivet_convert_array(trivet_context *ctx, trivet_array out, trivet_array in,
                                   bool truncates)
{
    if (out.type == in.type)
        return trivet_same_elements(&out, &in) ? TRIVET_OK : trivet_copy_array(ctx, out, in);
    if (trivet_is_cpu(ctx)) {
        trivet_convert_on_cpu(trivet_cpu_of(ctx), &out, &in, truncates);
        return TRIVET_OK;
    }
    return launch_convert(ctx, trivet_unsigned_type(out.type), trivet_unsigned_type(in.type), out,
                          in, trivet_is_signed_integer(out.type), trivet_is_signed_integer(in.type),
                          truncates);
}

enum {
    COUNTED_AT_ONCE = 1 << 16
};

typedef struct counting {
    trivet_counter *count_up;
    trivet_array out;
    uint64_t first;
    uint64_t step;
} counting;

static void count_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const counting *c = data;
    c->count_up((char *)c->out.data + first * trivet_type_size(c->out.type), end - first,
                c->first + first * c->step, c->step);
}

trivet_status trivet_count_up(trivet_context *ctx, trivet_array out, int64_t first, int64_t step)
{
    if (!trivet_is_cpu(ctx))
        return launch_iota(ctx, trivet_unsigned_type(out.type), out, (uint64_t)first,
                           (uint64_t)step);
    const trivet_cpu *cpu = trivet_cpu_of(ctx);
    counting c = {TRIVET_FOR_ISA(cpu, trivet_common_cpu)->count_up[out.type], out, (uint64_t)first,
                  (uint64_t)step};
    trivet_parallel(trivet_threads_for(cpu, trivet_bytes_of(out)), out.count, COUNTED_AT_ONCE,
                    count_part, &c);
    return TRIVET_OK;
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
