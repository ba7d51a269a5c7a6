#include "kernels/fft/plan.h"
#include "kernels/fft/transform.h"

#include <trivet/fft.h>

enum {
    OUT,
    IN
};

#define FFT_TYPES (TRIVET_FLOAT_TYPES | TRIVET_CF_TYPES)

typedef struct request {
    const trivet_tensor *out; /* as the caller gave them */
    const trivet_tensor *in;
    unsigned axes;
    double scale;
    bool is_inverse;
    /* Then the only operand is the complex tensor, and the real one lies in its memory. */
    bool is_real_in_place;
} request;

static trivet_status check_types(const request *r)
{
    const trivet_type out = r->out->array.type;
    const trivet_type in = r->in->array.type;
    const trivet_type complex = r->is_inverse ? in : out;
    const trivet_type other = r->is_inverse ? out : in;
    if (in == TRIVET_UNTYPED || out == TRIVET_UNTYPED ||
        (trivet_is_complex(complex) && (other == complex || other == trivet_part_type(complex))))
        return TRIVET_OK;
    return TRIVET_REFUSE(
        "out has type %s and in has type %s, but %s", trivet_type_name(out), trivet_type_name(in),
        trivet_part_type(out) != trivet_part_type(in) ? "both must have one precision"
        : r->is_inverse                               ? "an inverse transform needs a complex in"
                        : "a forward transform needs a complex out; a real out needs "
                          "TRIVET_INVERSE and a complex in");
}

static trivet_status check_shapes(const request *r)
{
    const trivet_tensor *whole = r->is_inverse ? r->out : r->in;
    const trivet_tensor *spectrum = r->is_inverse ? r->in : r->out;
    const char *name = r->is_inverse ? "out" : "in";
    if (r->axes == 0 || r->axes >> whole->rank != 0 || __builtin_popcount(r->axes) > 3)
        return TRIVET_REFUSE(
            "axes is 0x%x, but must have the bit 1u << axis for one to three axes of "
            "%s, which has shape %s",
            r->axes, name, TRIVET_SHAPE_TEXT(whole));
    size_t wanted[TRIVET_MAX_RANK];
    for (size_t axis = 0; axis < whole->rank; axis++) {
        wanted[axis] = whole->shape[axis];
        if (r->axes >> axis & 1 && wanted[axis] - 1 >= TRIVET_FFT_MAX_LENGTH)
            return TRIVET_REFUSE(
                "%s has shape %s, but the length of axis %zu must be from 1 to 2^31", name,
                TRIVET_SHAPE_TEXT(whole), axis);
    }
    if (trivet_is_float(whole->array.type))
        wanted[trivet_highest_axis(r->axes)] = wanted[trivet_highest_axis(r->axes)] / 2 + 1;
    if (spectrum->rank == whole->rank &&
        memcmp(spectrum->shape, wanted, whole->rank * sizeof *wanted) == 0)
        return TRIVET_OK;
    return TRIVET_REFUSE(
        "%s has shape %s, but %s has shape %s, whose transform has shape %s; axes is 0x%x, which "
        "is a mask with the bit 1u << axis for each axis%s",
        r->is_inverse ? "in" : "out", TRIVET_SHAPE_TEXT(spectrum), name, TRIVET_SHAPE_TEXT(whole),
        trivet_write_shape(whole->rank, wanted).text, r->axes,
        trivet_is_float(whole->array.type)
            ? ", and along the highest of them n real numbers have n / 2 + 1 complex ones"
            : "");
}

static trivet_status check_in_place(const request *r)
{
    const trivet_tensor *real = r->is_inverse ? r->out : r->in;
    const trivet_tensor *spectrum = r->is_inverse ? r->in : r->out;
    const size_t halved = trivet_highest_axis(r->axes);
    for (size_t axis = 0; axis < real->rank; axis++) {
        const ptrdiff_t of_real = real->strides[axis];
        const ptrdiff_t of_complex = spectrum->strides[axis];
        if (real->shape[axis] > 1 &&
            (axis == halved ? of_real != 1 || of_complex != 1 : of_real != 2 * of_complex))
            return TRIVET_REFUSE("out overlaps in, and along axis %zu the real one has a stride of "
                                 "%td and the complex "
                                 "one of %td; in place, both must be 1 along axis %zu, and "
                                 "elsewhere the real one must be twice the other",
                                 axis, of_real, of_complex, halved);
    }
    /* The padding of the last real line lies beyond out. */
    if (spectrum->array.flags & TRIVET_VIEW_CONST)
        return TRIVET_REFUSE("%s is a const view, but a transform in place writes all of it",
                             r->is_inverse ? "in" : "out");
    return TRIVET_OK;
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const request *r = details;
    (void)operands;
    TRIVET_TRY(check_types(r));
    TRIVET_TRY(check_shapes(r));
    return r->is_real_in_place ? check_in_place(r) : TRIVET_OK;
}

/* The real view of a complex tensor that is transformed in place. */
static trivet_tensor real_view_of(const trivet_tensor *spectrum, size_t axis, size_t length)
{
    trivet_tensor real = *spectrum;
    real.array = trivet_parts_of(spectrum->array);
    for (size_t i = 0; i < real.rank; i++)
        real.strides[i] = i == axis ? 1 : 2 * spectrum->strides[i];
    real.shape[axis] = length;
    return real;
}

static trivet_status work(trivet_context *ctx, const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const size_t axis = trivet_highest_axis(r->axes);
    trivet_tensor out = trivet_tensor_of(&operands[OUT]);
    trivet_tensor in = r->is_real_in_place ? out : trivet_tensor_of(&operands[IN]);
    if (r->is_real_in_place && r->is_inverse)
        out = real_view_of(&in, axis, r->out->shape[axis]);
    else if (r->is_real_in_place)
        in = real_view_of(&out, axis, r->in->shape[axis]);
    return trivet_transform(ctx, &out, &in, r->axes, r->scale, r->is_inverse);
}

static double effort(const trivet_operand *operands, const void *details)
{
    const request *r = details;
    const trivet_operand *out = &operands[OUT];
    const trivet_tensor *whole = r->is_inverse ? r->out : r->in;
    double per_byte = 0;
    for (size_t axis = 0; axis < whole->rank; axis++) {
        if (r->axes >> axis & 1)
            per_byte += 0.025 * (64 - __builtin_clzll(whole->shape[axis]));
    }
    return per_byte * (double)(trivet_element_count(out) * trivet_type_size(out->array.type));
}

/* If either view is bad, the usual checks will say so. */
static bool start_together(const trivet_array *spectrum, const trivet_array *real)
{
    return trivet_is_complex(spectrum->type) && real->type == trivet_part_type(spectrum->type) &&
           !spectrum->flaw && !real->flaw && real->count > 0 && spectrum->count > 0 &&
           !trivet_is_scalar(*real) && real->buffer == spectrum->buffer &&
           real->serial == spectrum->serial && real->data == spectrum->data &&
           real->offset == spectrum->offset;
}

trivet_status trivet_fft(trivet_context *ctx, trivet_tensor out, trivet_tensor in, unsigned axes,
                         double scale, unsigned flags)
{
    request r = {&out, &in, axes, scale, (flags & TRIVET_INVERSE) != 0};
    trivet_operand operands[] = {trivet_tensor_operand("out", &out, TRIVET_PASS_OUT, FFT_TYPES),
                                 trivet_tensor_operand("in", &in, TRIVET_PASS_IN, FFT_TYPES)};
    operands[IN].may_be_output = in.array.type == out.array.type;
    r.is_real_in_place =
        start_together(&operands[r.is_inverse].array, &operands[!r.is_inverse].array);
    if (r.is_real_in_place) {
        operands[OUT] = operands[r.is_inverse];
        operands[OUT].name = "out";
        operands[OUT].passing = TRIVET_PASS_INOUT;
        operands[OUT].array.flags = out.array.flags;
    }
    return trivet_run(ctx,
                      &(trivet_job){__func__, operands, r.is_real_in_place ? 1 : 2, flags,
                                    .known_flags = TRIVET_INVERSE, .details = &r, .check = check,
                                    .on_cpu = work, .on_gpu = work, .effort = effort});
}
