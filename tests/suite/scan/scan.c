#include "tests/suite/support/sample.h"

#include <math.h>

/* The documented order, in bytes of output. */
enum {
    RUN_BYTES = 128,
    PIECE_BYTES = 2048,
    TILE_BYTES = 32768,
    LEVELS = 4
};

/* With half a tile, which is an OpenCL group's step, and four, which are a CPU thread's. */
static const size_t boundaries[] = {RUN_BYTES, PIECE_BYTES, TILE_BYTES / 2, TILE_BYTES,
                                    (size_t)4 * TILE_BYTES};

static void set_reference(sample *out, const sample *in, trivet_op op, unsigned flags)
{
    const trivet_type type = out->type;
    const size_t size = trivet_type_size(type);
    const size_t lengths_of[LEVELS - 1] = {RUN_BYTES / size, PIECE_BYTES / size, TILE_BYTES / size};
    const number start = op == TRIVET_ADD ? number_from(type, -0.0) : identity_of(type, op);
    /* So far: the run's elements, the piece's runs, the tile's pieces, and the tiles. */
    number so_far[LEVELS] = {start, start, start, start};
    number previous = identity_of(type, op);
    for (size_t i = 0; i < out->count; i++) {
        so_far[0] = apply(type, op, so_far[0], get(in, i));
        number result = so_far[0];
        for (size_t level = 1; level < LEVELS; level++)
            result = apply(type, op, so_far[level], result);
        set(out, i, flags & TRIVET_EXCLUSIVE ? previous : result);
        previous = result;
        for (size_t level = 0; level < LEVELS - 1 && (i + 1) % lengths_of[level] == 0; level++) {
            so_far[level + 1] = apply(type, op, so_far[level + 1], so_far[level]);
            so_far[level] = start;
        }
    }
}

static void check_scan(sample *out, const sample *in, trivet_op op, unsigned flags)
{
    OK(trivet_scan(ctx, out->view, op, in->view, flags));
    set_reference(out, in, op, flags);
    EXPECT(out);
}

START_TEST(scan_at_every_length)
{
    const trivet_type type = (trivet_type)_i;
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), trivet_type_size(type));
    for (size_t k = 0; k < l.count; k++) {
        const placement where = k % 2 ? ANYWHERE : ALIGNED_ON_DEVICE;
        sample *in = new_sample(type, l.at[k], where);
        sample *out = new_sample(type, l.at[k], where);
        for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++) {
            suit_to_op(in, op);
            check_scan(out, in, op, random_below(2) ? TRIVET_EXCLUSIVE : 0);
        }
        EXPECT(in);
        check_scan(in, in, TRIVET_ADD, random_below(2) ? TRIVET_EXCLUSIVE : 0);
        free_samples();
    }
}
END_TEST

START_TEST(scan_accumulates_in_the_output_type)
{
    const trivet_type type = (trivet_type)_i;
    const sample *in = new_sample(type, 20011, ANYWHERE);
    for (trivet_type wide = TRIVET_I8; wide <= TRIVET_F64; wide++) {
        if (is_float(wide) != is_float(type) || trivet_type_size(wide) < trivet_type_size(type))
            continue;
        sample *out = new_sample(wide, in->count, ANYWHERE);
        check_scan(out, in, TRIVET_ADD, 0);
        if (is_signed(wide) == is_signed(type))
            check_scan(out, in, TRIVET_MAX, TRIVET_EXCLUSIVE);
    }
}
END_TEST

START_TEST(scan_keeps_nan_and_zero_signs)
{
    const trivet_type type = (trivet_type)_i;
    sample *in = new_sample(type, 30000, ANYWHERE);
    sample *out = new_sample(type, in->count, ANYWHERE);
    for (size_t i = 0; i < in->count; i++)
        set(in, i, number_from(type, i < 9000 ? -0.0 : i == 21000 ? -NAN : 0.0));
    send(in);
    for (trivet_op op = TRIVET_ADD; op <= TRIVET_MAX; op++) {
        check_scan(out, in, op, 0);
        check_scan(out, in, op, TRIVET_EXCLUSIVE);
    }
}
END_TEST

/* Enough tiles for every thread and a long look-back, and for the CPU to stream its stores. */
START_TEST(scan_of_many_tiles)
{
    static const trivet_type types[] = {TRIVET_U32, TRIVET_F32, TRIVET_F64};
    const size_t count = (17 << 20) / trivet_type_size(types[_i]) + 13;
    sample *in = new_sample(types[_i], count, ALIGNED_ON_DEVICE);
    check_scan(new_sample(types[_i], count, ANYWHERE), in, TRIVET_ADD, 0);
    check_scan(in, in, TRIVET_ADD, TRIVET_EXCLUSIVE);
}
END_TEST

START_TEST(running_sums_of_positive_floats_never_fall)
{
    sample *s = new_sample(TRIVET_F32, 200000, ON_HOST);
    for (size_t i = 0; i < s->count; i++)
        set(s, i, number_from(TRIVET_F32, pow(random_unit(), 20)));
    send(s);
    OK(trivet_scan(ctx, s->view, TRIVET_ADD, s->view, 0));
    const float *sums = s->view.data;
    size_t falls = 0;
    for (size_t i = 1; i < s->count; i++)
        falls += sums[i] < sums[i - 1];
    ck_assert_uint_eq(falls, 0);
    ck_assert_float_gt(sums[s->count - 1], 1000);
}
END_TEST

void add_scan_cases(TCase *cases)
{
    tcase_add_loop_test(cases, scan_at_every_length, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, scan_accumulates_in_the_output_type, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, scan_keeps_nan_and_zero_signs, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, scan_of_many_tiles, 0, 3);
    tcase_add_test(cases, running_sums_of_positive_floats_never_fall);
}
