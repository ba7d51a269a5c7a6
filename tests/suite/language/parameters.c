/* Arrays of structs, matrices and counted ranges, in each way that a call can be run. */
#include "tests/suite/language/parameters_trv.h"
#include "tests/suite/support/sample.h"

#include <string.h>

enum {
    ROUNDS = 20,
    GROUP = 64
};

static trivet_context *open_checker(void)
{
    trivet_context *checker;
    OK(trivet_open_with(&checker, &(trivet_options){.size = sizeof(trivet_options),
                                                    .selector = current->backend,
                                                    .check_kernels = 1}));
    return checker;
}

static void fill_particles(particle *all, size_t count)
{
    memset(all, 0, count * sizeof *all);
    for (size_t i = 0; i < count; i++) {
        for (size_t d = 0; d < 3; d++)
            all[i].place[d] = (float)random_below(1000);
        all[i].labels[1] = (label){(uint8_t)random_bits(), (float)random_unit()};
        all[i].age = (int16_t)random_below(30000);
    }
}

static void expect_aged(const particle *out, const particle *in, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool is_right = out[i].age == in[i].age / 2 && out[i].labels[1].kind == (uint8_t)count &&
                        out[i].labels[1].charge == in[count - 1].labels[1].charge &&
                        out[i].labels[0].kind == in[i].labels[1].kind &&
                        out[i].labels[0].charge == in[i].labels[1].charge;
        for (size_t d = 0; d < 3; d++)
            is_right &= out[i].place[d] == in[i].place[d] / 2 + (float)d;
        ck_assert_msg(is_right, "particle %zu of %zu is wrong", i, count);
    }
}

static const particle origin = {.place = {0, 1, 2}};

/* On the device, the structs start at an offset that is no multiple of their size. */
START_TEST(structs_arrive_from_the_host_and_the_device)
{
    static particle in[700];
    static particle out[COUNT_OF(in)];
    const particle *const given = in;
    const size_t count = 1 + random_below(COUNT_OF(in));
    const size_t bytes = count * sizeof *in;
    trivet_array memory;
    fill_particles(in, count);
    OK(age_particles(ctx, trivet_range1(count), trivet_host_structs(out, count),
                     trivet_host_structs(given, count), 0.5F, origin, -1));
    expect_aged(out, in, count);
    memset(out, 0, sizeof out);
    OK(trivet_alloc(ctx, &memory, TRIVET_U8, 2 * bytes + 8));
    const trivet_structs from =
        trivet_as_structs(trivet_slice(memory, 4, bytes), count, sizeof *in);
    const trivet_structs to =
        trivet_as_structs(trivet_slice(memory, bytes + 8, bytes), count, sizeof *in);
    OK(trivet_copy(ctx, from.array, trivet_host_structs(in, count).array));
    OK(age_particles(ctx, trivet_range1(count), to, from, 0.5F, origin, -1));
    OK(trivet_copy(ctx, trivet_host_structs(out, count).array, to.array));
    expect_aged(out, in, count);
    trivet_free(&memory);
}
END_TEST

START_TEST(structs_of_an_odd_size_stay_in_their_array)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        const size_t count = round == 0 ? (1 << 22) + 1031 : random_below(3000);
        sample *bytes = new_sample(TRIVET_U8, 3 * count + 2, ANYWHERE);
        uint8_t *wanted = bytes->mirror;
        OK(swap_colours(ctx, trivet_range1(count),
                        trivet_as_structs(bytes->view, count, sizeof(colour))));
        for (size_t i = 0; i < count; i++) {
            const uint8_t red = wanted[3 * i];
            wanted[3 * i] = wanted[3 * i + 2];
            wanted[3 * i + 2] = red;
        }
        EXPECT(bytes);
        free_samples();
    }
}
END_TEST

START_TEST(wrong_structs_are_refused)
{
    particle all[3] = {0};
    const particle *const constant = all;
    const trivet_structs out = trivet_host_structs(all, 1);
    const trivet_range one = trivet_range1(1);
    const trivet_array bytes = trivet_host_structs(all + 1, 2).array;
    const trivet_array floats = trivet_view(all + 1, TRIVET_F32, sizeof *all / sizeof(float));
    const struct {
        const char *words;
        trivet_structs in;
    } wrongs[] = {
        {"in has structs of 3 bytes, but the kernel's have 32", trivet_as_structs(bytes, 1, 3)},
        {"in has a shape that does not fit", trivet_as_structs(bytes, 3, sizeof *all)},
        {"in has a shape that does not fit", trivet_as_structs(bytes, SIZE_MAX / 2, sizeof *all)},
        {"in is not aligned", trivet_as_structs(trivet_slice(bytes, 2, 40), 1, sizeof *all)},
        {"in has type f32, but must have type u8", trivet_as_structs(floats, 1, sizeof *all)},
        {"in has a null data pointer", trivet_view_structs(NULL, 1, sizeof *all)},
        {"out partly overlaps in", trivet_host_structs(all, 2)},
    };
    for (size_t i = 0; i < COUNT_OF(wrongs); i++)
        REFUSED(wrongs[i].words, age_particles(ctx, one, out, wrongs[i].in, 1, origin, -1));
    REFUSED("out is a const view",
            age_particles(ctx, one, trivet_host_structs(constant + 1, 1), out, 1, origin, -1));
    OK(swap_colours(ctx, trivet_range1(0), (trivet_structs){0}));
}
END_TEST

START_TEST(checking_counts_in_structs_and_ignores_their_padding)
{
    particle in[9];
    particle out[COUNT_OF(in)];
    const trivet_structs to = trivet_host_structs(out, COUNT_OF(out));
    const trivet_structs from = trivet_host_structs(in, COUNT_OF(in));
    trivet_context *checker = open_checker();
    fill_particles(in, COUNT_OF(in));
    OK(age_particles(checker, trivet_range1(9), to, from, 0.5F, origin, -1));
    expect_aged(out, in, COUNT_OF(in));
    FAILS(TRIVET_ERROR_KERNEL, "out[5] was not written",
          age_particles(checker, trivet_range1(9), to, from, 0.5F, origin, 5));
    FAILS(TRIVET_ERROR_KERNEL, "[9], which is out of bounds",
          age_particles(checker, trivet_range1(10), to, from, 0.5F, origin, -1));
    trivet_close(checker);
}
END_TEST

typedef struct table {
    sample *elements;
    trivet_matrix view;
} table;

static table new_table(trivet_type type, size_t rows, size_t columns, placement where)
{
    const size_t stride = columns + random_below(4);
    sample *elements = new_sample(type, rows * stride, where);
    return (table){elements, trivet_as_matrix(elements->view, rows, columns, stride)};
}

static size_t index_in(const table *t, size_t row, size_t column)
{
    return row * t->view.row_stride + column;
}

static void multiply_and_flip(trivet_context *on, size_t longest, placement where)
{
    const size_t rows = random_below(longest);
    const size_t columns = random_below(longest);
    const size_t depth = random_below(longest);
    const table a = new_table(TRIVET_U32, rows, depth, where);
    const table b = new_table(TRIVET_U32, depth, columns, where);
    const table c = new_table(TRIVET_U32, rows, columns, where);
    const table in = new_table(TRIVET_F32, rows, columns, where);
    const table out = new_table(TRIVET_F32, rows, columns, where);
    OK(multiply_whole(on, trivet_range2(columns, rows), c.view, a.view, b.view));
    OK(flip_matrix(on, trivet_range2(columns, rows), out.view, in.view));
    for (size_t i = 0; i < rows * columns; i++) {
        const size_t y = i / columns;
        const size_t x = i % columns;
        uint64_t sum = get(c.elements, index_in(&c, y, x)).whole + rows;
        for (size_t k = 0; k < depth; k++)
            sum += get(a.elements, index_in(&a, y, k)).whole *
                   get(b.elements, index_in(&b, k, x)).whole;
        set(c.elements, index_in(&c, y, x), (number){sum});
        set(out.elements, index_in(&out, y, x),
            get(in.elements, index_in(&in, rows - 1 - y, columns - 1 - x)));
    }
    EXPECT(c.elements);
    EXPECT(out.elements);
    free_samples();
}

START_TEST(matrices_keep_their_strides_and_pass_whole_to_helpers)
{
    for (size_t round = 0; round < ROUNDS; round++)
        multiply_and_flip(ctx, 70, ANYWHERE);
}
END_TEST

static void increment(trivet_context *on, size_t capacity, int64_t given, placement where)
{
    sample *values = new_sample(TRIVET_U8, capacity + 1, where);
    sample *count = new_sample(TRIVET_I64, 1, where);
    set(count, 0, (number){(uint64_t)given});
    send(count);
    OK(increment_counted(on, trivet_range1(capacity), values->view, count->view));
    for (size_t i = 0; i < capacity && (int64_t)i < given; i++)
        ((uint8_t *)values->mirror)[i]++;
    EXPECT(values);
    free_samples();
}

/* The last ends inside a GPU's batch. */
START_TEST(a_count_limits_the_range_and_the_range_limits_the_count)
{
    static const int64_t counts[] = {INT64_MIN, -1, 0, 1, 999, 1000, 1001, INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        increment(ctx, 1000, counts[i], ANYWHERE);
    increment(ctx, (1 << 22) + 77, 3000000 + (int64_t)random_below(5000), ANYWHERE);
    const trivet_array two = new_sample(TRIVET_I64, 2, ANYWHERE)->view;
    REFUSED(
        "count has length 2, but must have length 1",
        increment_counted(ctx, trivet_range1(1), new_sample(TRIVET_U8, 1, ANYWHERE)->view, two));
}
END_TEST

START_TEST(a_kernel_follows_a_selection_with_no_round_trip)
{
    const size_t capacity = 1 + random_below(5000);
    const sample *in = new_sample(TRIVET_U32, capacity, ALIGNED_ON_DEVICE);
    const sample *kept = new_sample(TRIVET_U32, capacity, ALIGNED_ON_DEVICE);
    const sample *count = new_sample(TRIVET_U32, 1, ALIGNED_ON_DEVICE);
    const sample *limit = new_sample(TRIVET_U32, 1, ALIGNED_ON_DEVICE);
    sample *sums = new_sample(TRIVET_U32, capacity / GROUP + 1, ALIGNED_ON_DEVICE);
    OK(trivet_select_if(ctx, kept->view, count->view, TRIVET_LESS, in->view, limit->view, 0));
    const uint64_t fetched = trivet_context_counters(ctx)->bytes_from_device;
    OK(sum_counted(ctx, trivet_range1(capacity), sums->view, kept->view, count->view));
    ck_assert_uint_eq(trivet_context_counters(ctx)->bytes_from_device, fetched);
    for (size_t i = 0, found = 0; i < capacity; i++) {
        if (get(in, i).whole >= get(limit, 0).whole)
            continue;
        const uint64_t before = found % GROUP ? get(sums, found / GROUP).whole : 0;
        set(sums, found++ / GROUP, (number){before + get(in, i).whole});
    }
    EXPECT(sums);
}
END_TEST

START_TEST(checking_accepts_matrices_and_heeds_a_count)
{
    trivet_context *checker = open_checker();
    uint8_t values[10] = {0};
    int64_t count = 10;
    multiply_and_flip(checker, 12, ON_HOST);
    increment(checker, 100, 37, ON_HOST);
    OK(increment_counted(checker, trivet_range1(50), trivet_host(values, 10),
                         trivet_host(&count, 1)));
    count++;
    FAILS(TRIVET_ERROR_KERNEL, "item 10 used values[10]",
          increment_counted(checker, trivet_range1(50), trivet_host(values, 10),
                            trivet_host(&count, 1)));
    trivet_close(checker);
}
END_TEST

/* The arrays are too large for the device, so the CPU gets the call. */
START_TEST(the_cpu_rescues_structs_and_counts)
{
    static particle in[40000];
    static particle out[COUNT_OF(in)];
    trivet_context *small;
    OK(trivet_open_with(&small, &(trivet_options){.size = sizeof(trivet_options),
                                                  .selector = "auto",
                                                  .memory_limit = 1 << 20,
                                                  .prefer_device = 1}));
    fill_particles(in, COUNT_OF(in));
    OK(age_particles(small, trivet_range1(COUNT_OF(in)), trivet_host_structs(out, COUNT_OF(in)),
                     trivet_host_structs(in, COUNT_OF(in)), 0.5F, origin, -1));
    expect_aged(out, in, COUNT_OF(in));
    increment(small, 2 << 20, 1234567, ON_HOST);
    ck_assert_uint_gt(trivet_context_counters(small)->cpu_calls, 0);
    trivet_close(small);
}
END_TEST

void add_parameter_cases(TCase *cases)
{
    tcase_add_test(cases, structs_arrive_from_the_host_and_the_device);
    tcase_add_test(cases, structs_of_an_odd_size_stay_in_their_array);
    tcase_add_test(cases, wrong_structs_are_refused);
    tcase_add_test(cases, checking_counts_in_structs_and_ignores_their_padding);
    tcase_add_test(cases, matrices_keep_their_strides_and_pass_whole_to_helpers);
    tcase_add_test(cases, a_count_limits_the_range_and_the_range_limits_the_count);
    tcase_add_test(cases, a_kernel_follows_a_selection_with_no_round_trip);
    tcase_add_test(cases, checking_accepts_matrices_and_heeds_a_count);
    tcase_add_test(cases, the_cpu_rescues_structs_and_counts);
}
