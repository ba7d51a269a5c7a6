#include "tests/suite/support/sample.h"

/* A GPU group, and the CPU's pieces and parts for wide and narrow types. */
static const size_t boundaries[] = {128, 256, 1024, 32768};

/* Past where GPU threads take batches and the CPU streams its stores. */
static size_t large_length(trivet_type type)
{
    const size_t streamed = (16 << 20) / trivet_type_size(type);
    return (streamed > 1 << 22 ? streamed : 1 << 22) + 1237;
}

static void check_binary(trivet_op op, sample *out, const sample *a, const sample *b)
{
    OK(trivet_binary(ctx, out->view, op, a->view, b->view, 0));
    for (size_t i = 0; i < out->count; i++)
        set(out, i,
            apply(out->type, op, get(a, a->count == 1 ? 0 : i), get(b, b->count == 1 ? 0 : i)));
    EXPECT(out);
}

START_TEST(binary_at_every_length)
{
    const trivet_type type = (trivet_type)_i;
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    for (size_t k = 0; k < l.count; k++) {
        sample *a = new_sample(type, l.at[k], ANYWHERE);
        sample *b = new_sample(type, l.at[k], ANYWHERE);
        sample *out = new_sample(type, l.at[k], ANYWHERE);
        sprinkle_awkward(a);
        sprinkle_awkward(b);
        for (trivet_op op = TRIVET_ADD; op <= TRIVET_DIV; op++)
            check_binary(op, out, a, b);
        EXPECT(a);
        EXPECT(b);
        free_samples();
    }
}
END_TEST

START_TEST(binary_broadcasts_and_works_in_place)
{
    const trivet_type type = (trivet_type)_i;
    sample *a = new_sample(type, 5000, ANYWHERE);
    sample *b = new_sample(type, 5000, ON_HOST);
    const sample *one = new_sample(type, 1, ANYWHERE);
    check_binary(TRIVET_SUB, b, a, one);
    check_binary(TRIVET_SUB, a, one, b);
    check_binary(TRIVET_DIV, a, a, b);
    check_binary(TRIVET_SUB, b, a, b);
    check_binary(TRIVET_MUL, b, b, b);
    check_binary(TRIVET_ADD, a, one, one);
    check_binary(TRIVET_ADD, new_sample(type, 0, ANYWHERE), one, one);
}
END_TEST

START_TEST(binary_on_large_arrays)
{
    static const trivet_type types[] = {TRIVET_I16, TRIVET_F32};
    const size_t count = large_length(types[_i]);
    sample *a = new_sample(types[_i], count, ANYWHERE);
    sample *out = new_sample(types[_i], count, ANYWHERE);
    check_binary(TRIVET_SUB, out, a, new_sample(types[_i], 1, ANYWHERE));
    check_binary(TRIVET_MUL, a, a, out);
}
END_TEST

static void check_fill(trivet_type type, size_t count)
{
    sample *out = new_sample(type, count, ANYWHERE);
    const sample *value = new_sample(type, 1, ANYWHERE);
    OK(trivet_fill(ctx, out->view, value->view, 0));
    for (size_t i = 0; i < count; i++)
        set(out, i, get(value, 0));
    EXPECT(out);
    free_samples();
}

START_TEST(fill_at_every_length)
{
    const trivet_type type = (trivet_type)_i;
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    for (size_t k = 0; k < l.count; k++)
        check_fill(type, l.at[k]);
    if (type == TRIVET_U8 || type == TRIVET_F64)
        check_fill(type, large_length(type));
}
END_TEST

static void check_axpy(sample *y, const sample *x)
{
    const double alpha = 1.0 / 3;
    OK(trivet_axpy(ctx, y->view, alpha, x->view, 0));
    for (size_t i = 0; i < y->count; i++) {
        const number product =
            apply(y->type, TRIVET_MUL, number_from(y->type, alpha), get(x, x->count == 1 ? 0 : i));
        set(y, i, apply(y->type, TRIVET_ADD, product, get(y, i)));
    }
    EXPECT(y);
}

START_TEST(axpy_rounds_its_product)
{
    const trivet_type type = (trivet_type)_i;
    lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    l.at[l.count++] = type == TRIVET_F32 ? large_length(type) : 3000;
    for (size_t k = 0; k < l.count; k++) {
        sample *y = new_sample(type, l.at[k], ANYWHERE);
        check_axpy(y, new_sample(type, l.at[k], ANYWHERE));
        check_axpy(y, new_sample(type, 1, ANYWHERE));
        check_axpy(y, y);
        free_samples();
    }
}
END_TEST

/* A factor is a scalar a third of the time. */
static trivet_array factor_of(const sample *one)
{
    return random_below(3) == 0 ? trivet_scalar_of(one->type, one->mirror) : one->view;
}

static void check_axpby(sample *y, const sample *x, double beta_value)
{
    const trivet_type type = y->type;
    const sample *alpha = new_sample(type, 1, ANYWHERE);
    sample *beta = new_sample(type, 1, ANYWHERE);
    set(beta, 0, number_from(type, beta_value));
    send(beta);
    OK(trivet_axpby(ctx, y->view, factor_of(alpha), x->view, factor_of(beta), 0));
    for (size_t i = 0; i < y->count; i++) {
        const number first = apply(type, TRIVET_MUL, get(alpha, 0), get(x, x->count == 1 ? 0 : i));
        const number second = apply(type, TRIVET_MUL, get(beta, 0), get(y, i));
        set(y, i, beta_value == 0 ? first : apply(type, TRIVET_ADD, first, second));
    }
    EXPECT(y);
}

START_TEST(axpby_rounds_both_products_and_a_zero_beta_drops_y)
{
    const trivet_type type = (trivet_type)_i;
    lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    l.at[l.count++] = type == TRIVET_F32 ? large_length(type) : 3000;
    for (size_t k = 0; k < l.count; k++) {
        sample *y = new_sample(type, l.at[k], ANYWHERE);
        sample *x = new_sample(type, l.at[k], ANYWHERE);
        check_axpby(y, x, -1.0 / 3);
        check_axpby(y, new_sample(type, 1, ANYWHERE), 0.7);
        check_axpby(y, y, 1.1);
        sprinkle_awkward(x);
        sprinkle_awkward(y);
        check_axpby(y, x, k % 2 ? 0.0 : -0.0);
        free_samples();
    }
}
END_TEST

START_TEST(axpby_refuses_what_is_no_factor)
{
    const trivet_array y = new_sample(TRIVET_F32, 4, ANYWHERE)->view;
    const trivet_array x = new_sample(TRIVET_F32, 4, ANYWHERE)->view;
    const trivet_array one = trivet_scalar(TRIVET_F32, 1);
    REFUSED("alpha has length 4", trivet_axpby(ctx, y, x, x, one, 0));
    REFUSED("beta has length 0", trivet_axpby(ctx, y, one, x, (trivet_array){0}, 0));
    REFUSED("beta has type f64", trivet_axpby(ctx, y, one, x, trivet_scalar(TRIVET_F64, 1), 0));
    REFUSED("x has length 3", trivet_axpby(ctx, y, one, trivet_slice(x, 0, 3), one, 0));
    REFUSED("y partly overlaps alpha", trivet_axpby(ctx, y, trivet_slice(y, 1, 1), x, one, 0));
    REFUSED("y has type i32", trivet_axpby(ctx, trivet_as_type(y, TRIVET_I32), one, x, one, 0));
}
END_TEST

void add_elementwise_cases(TCase *cases)
{
    tcase_add_loop_test(cases, binary_at_every_length, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, binary_broadcasts_and_works_in_place, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, binary_on_large_arrays, 0, 2);
    tcase_add_loop_test(cases, fill_at_every_length, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, axpy_rounds_its_product, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, axpby_rounds_both_products_and_a_zero_beta_drops_y, TRIVET_F32,
                        TYPE_LIMIT);
    tcase_add_test(cases, axpby_refuses_what_is_no_factor);
}
