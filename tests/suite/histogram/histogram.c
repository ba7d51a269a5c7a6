#include "tests/suite/support/grid.h"

#include <math.h>

static const trivet_type count_types[] = {TRIVET_U32, TRIVET_U64, TRIVET_I32, TRIVET_I64};

static sample *new_counts(size_t bins)
{
    return new_sample(count_types[random_below(COUNT_OF(count_types))], bins, ANYWHERE);
}

static void clear_mirror(sample *counts)
{
    for (size_t bin = 0; bin < counts->count; bin++)
        set(counts, bin, (number){0});
}

static void count_one(sample *counts, size_t bin)
{
    set(counts, bin, (number){get(counts, bin).whole + 1});
}

static void check_bytes(const sample *in)
{
    sample *counts = new_counts(256);
    OK(trivet_histogram(ctx, counts->view, in->view, 0));
    clear_mirror(counts);
    for (size_t i = 0; i < in->count; i++)
        count_one(counts, get(in, i).whole);
    EXPECT(counts);
}

START_TEST(bytes_at_every_length)
{
    const size_t boundaries[] = {16, 2048, 4096, 16384, 262144, 3 << 20};
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    for (size_t k = 0; k < l.count; k++) {
        sample *in = new_sample(TRIVET_U8, l.at[k], ANYWHERE);
        check_bytes(in);
        for (size_t i = 0; i < in->count; i++)
            set(in, i, (number){255});
        send(in);
        check_bytes(in);
        free_samples();
    }
}
END_TEST

static double edge_of(size_t bin, size_t bins, double lower, double upper)
{
    return lower + (upper - lower) * (double)bin / (double)bins;
}

static void check_even(const sample *in, size_t bins, double lower, double upper)
{
    sample *counts = new_counts(bins);
    OK(trivet_histogram_even(ctx, counts->view, in->view, lower, upper, 0));
    clear_mirror(counts);
    for (size_t i = 0; i < in->count; i++) {
        const long double x = value_of(in->type, get(in, i));
        if (!(x >= lower && x < upper))
            continue;
        size_t bin = 0;
        for (size_t step = 1 << 24; step > 0; step /= 2) {
            if (bin + step < bins && x >= edge_of(bin + step, bins, lower, upper))
                bin += step;
        }
        count_one(counts, bin);
    }
    EXPECT(counts);
}

START_TEST(even_bins_over_every_kind_of_range)
{
    const trivet_type type = (trivet_type)_i;
    const double span = is_float(type) ? 600 : ldexp(1, 8 * (int)trivet_type_size(type));
    const double ranges[][2] = {
        {0, span},       {-span / 2, span / 2}, {-3.5, 100.25},   {0.2, 0.7},
        {-1e300, 1e300}, {-3 * span, -span},    {span, 2 * span}, {-span, 0}};
    const size_t bin_counts[] = {1, 7, 128, 129, 4096, 4097};
    sample *in = new_sample(type, 3001, ANYWHERE);
    sprinkle_awkward(in);
    for (size_t r = 0; r < COUNT_OF(ranges); r++) {
        for (size_t b = 0; b < COUNT_OF(bin_counts); b++)
            check_even(in, bin_counts[b], ranges[r][0], ranges[r][1]);
    }
}
END_TEST

START_TEST(even_bins_at_every_length)
{
    const size_t boundaries[] = {256, 1024, 16384, 524288};
    const lengths l = lengths_around(boundaries, COUNT_OF(boundaries), 1);
    for (size_t k = 0; k < l.count; k++)
        check_even(new_sample(TRIVET_F32, l.at[k], ANYWHERE), 10, -100, 100);
}
END_TEST

START_TEST(elements_on_and_beside_an_edge)
{
    enum {
        BINS = 1000
    };
    const trivet_type type = (trivet_type)_i;
    sample *in = new_sample(type, (size_t)3 * (BINS + 1), ANYWHERE);
    for (size_t i = 0; i < in->count; i++) {
        const double edge = edge_of(i / 3, BINS, -0.3, 0.9);
        const double toward = edge + (double)(i % 3) - 1;
        const double on_or_beside =
            type == TRIVET_F64 ? nextafter(edge, toward) : nextafterf((float)edge, (float)toward);
        set(in, i, (number){.real = on_or_beside});
    }
    send(in);
    check_even(in, BINS, -0.3, 0.9);
}
END_TEST

/* Rounding moves these edges by a part of a bin, or by many, and doubles skip these integers. */
START_TEST(bins_as_narrow_as_a_double_can_tell)
{
    static const trivet_type types[] = {TRIVET_F64, TRIVET_I64, TRIVET_U64};
    static const size_t bin_counts[] = {3, 100, 333, 1000, 5000, 70001};
    const double span = 0x1p20;
    const double lower = types[_i] == TRIVET_I64 ? -0x1p62 : 0x1p62;
    sample *in = new_sample(types[_i], 3000, ANYWHERE);
    for (size_t i = 0; i < in->count; i++) {
        const int64_t x = (int64_t)lower - 2000 + (int64_t)random_below((size_t)span + 4000);
        set(in, i, is_float(in->type) ? (number){.real = (double)x} : (number){(uint64_t)x});
    }
    send(in);
    for (size_t b = 0; b < COUNT_OF(bin_counts); b++)
        check_even(in, bin_counts[b], lower, lower + span);
}
END_TEST

/* A GPU has copies of few bins, windows on more, and a cache of yet more. Clustered elements come
   in runs, and meet in few bins. */
START_TEST(many_elements_in_bins_of_every_number)
{
    static const trivet_type types[] = {TRIVET_I16, TRIVET_U32, TRIVET_I64, TRIVET_F32};
    static const size_t bin_counts[] = {2, 500, 8192, 8193, 30000, 1000003};
    sample *in = new_sample(types[_i], 300007, ANYWHERE);
    for (int is_clustered = 0; is_clustered < 2; is_clustered++) {
        for (size_t i = 0; i < in->count; i++) {
            const size_t x = is_clustered ? i / 5000 * 512 : random_below(32000);
            set(in, i, number_from(in->type, (double)x));
        }
        send(in);
        for (size_t b = 0; b < COUNT_OF(bin_counts); b++)
            check_even(in, bin_counts[b], b % 2 ? 7 : 6.5, 31000);
    }
}
END_TEST

/* Whole bounds let a GPU find integers' bins by multiplying. */
START_TEST(integers_between_drawn_whole_bounds)
{
    const trivet_type type = (trivet_type)_i;
    sample *in = new_sample(type, 600, ANYWHERE);
    for (int round = 0; round < 12; round++) {
        const size_t bins = 1 + random_below(round % 2 ? 20 : 5000);
        const double span = (double)(1 + random_below((size_t)1 << (10 + 2 * round)));
        const double lower = (double)random_below(200) - (round % 3 ? 100 : floor(span / 2));
        for (size_t i = 0; i < in->count; i++) {
            const double edge = edge_of(random_below(bins + 1), bins, lower, lower + span);
            const number x = {(uint64_t)((int64_t)ceil(edge) - (int64_t)(i % 2))};
            set(in, i, apply(type, TRIVET_ADD, x, (number){0}));
        }
        send(in);
        check_even(in, bins, lower, lower + span);
    }
}
END_TEST

START_TEST(few_elements_in_many_bins)
{
    const sample *in = new_sample((trivet_type)_i, 300, ANYWHERE);
    check_even(in, 100003, -100.5, 120);
    check_even(in, 9, -0x1p-1074, 0x1p-1070);
}
END_TEST

START_TEST(histograms_of_each_channel)
{
    for (size_t i = 0; i < 16; i++) {
        const size_t channels = 1 + i % 4;
        const size_t bins = i % 8 == 7 ? 4096 : i & 4 ? 256 : 16;
        const grid in = new_grid(sample_types[_i], i == 8 ? 0 : 37, 131 * channels, ANYWHERE);
        const double upper = in.s->type == TRIVET_U16 ? 32768 : 256;
        sample *counts = new_sample(i & 8 ? TRIVET_U32 : TRIVET_U64, bins * channels, ANYWHERE);
        OK(trivet_histogram_image(ctx, counts->view, image_of(in, channels), 0, upper, 0));
        for (size_t bin = 0; bin < counts->count; bin++)
            set(counts, bin, (number){0});
        for (size_t at = 0; at < in.rows * in.columns; at++) {
            const double x = value_at(in, at / in.columns, at % in.columns);
            if (x < 0 || x >= upper)
                continue;
            const size_t bin = at % channels * bins + (size_t)(x / upper * (double)bins);
            set(counts, bin, (number){get(counts, bin).whole + 1});
        }
        EXPECT(counts);
    }
}
END_TEST

/* The lengths are refused before anything is read, so the memory need not be there. */
START_TEST(counts_that_could_overflow_are_refused)
{
    static struct {
        uint32_t counts[256];
        uint8_t in[4];
    } memory = {{7}};
    const trivet_type type = _i ? TRIVET_I32 : TRIVET_U32;
    const size_t side = (size_t)1 << 16;
    const size_t height = _i ? side / 2 : side;
    const trivet_array counts = trivet_view(memory.counts, type, 256);
    const trivet_array in = trivet_host(memory.in, side * height);
    const char *words = _i ? "counts has type i32, which cannot hold 2147483648"
                           : "counts has type u32, which cannot hold 4294967296";
    REFUSED(words, trivet_histogram(ctx, counts, in, 0));
    REFUSED(words, trivet_histogram_even(ctx, counts, in, 0, 256, 0));
    REFUSED(words, trivet_histogram_image(ctx, counts, trivet_as_image(in, side, height, 1, side),
                                          0, 256, 0));
    ck_assert_uint_eq(memory.counts[0], 7);
}
END_TEST

void add_histogram_cases(TCase *cases)
{
    tcase_add_test(cases, bytes_at_every_length);
    tcase_add_loop_test(cases, even_bins_over_every_kind_of_range, TRIVET_I8, TYPE_LIMIT);
    tcase_add_test(cases, even_bins_at_every_length);
    tcase_add_loop_test(cases, counts_that_could_overflow_are_refused, 0, 2);
    tcase_add_loop_test(cases, elements_on_and_beside_an_edge, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, bins_as_narrow_as_a_double_can_tell, 0, 3);
    tcase_add_loop_test(cases, many_elements_in_bins_of_every_number, 0, 4);
    tcase_add_loop_test(cases, integers_between_drawn_whole_bounds, TRIVET_I8, TRIVET_F32);
    tcase_add_loop_test(cases, few_elements_in_many_bins, TRIVET_I8, TYPE_LIMIT);
    tcase_add_loop_test(cases, histograms_of_each_channel, 0, SAMPLE_TYPES);
}
