#include "tests/suite/support/order.h"

#include <math.h>
#include <string.h>

static void philox(uint32_t words[4], uint64_t seed, uint64_t stream, uint64_t block)
{
    uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    uint32_t state[] = {(uint32_t)block, (uint32_t)(block >> 32), (uint32_t)stream,
                        (uint32_t)(stream >> 32)};
    for (int round = 0; round < 10; round++) {
        const uint64_t a = state[0] * UINT64_C(0xd2511f53);
        const uint64_t b = state[2] * UINT64_C(0xcd9e8d57);
        const uint32_t next[] = {(uint32_t)(b >> 32) ^ state[1] ^ key[0], (uint32_t)b,
                                 (uint32_t)(a >> 32) ^ state[3] ^ key[1], (uint32_t)a};
        memcpy(state, next, sizeof state);
        key[0] += 0x9e3779b9;
        key[1] += 0xbb67ae85;
    }
    memcpy(words, state, sizeof state);
}

/* Random123's known answers. Only the first one's block is within the library's reach; the others
   check the reference above, which checks the library everywhere else. */
START_TEST(philox_gives_its_published_answers)
{
    static const uint32_t wanted[][4] = {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
                                         {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
                                         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}};
    uint32_t got[3][4];
    OK(trivet_random_bits(ctx, trivet_host(got[0], 4), 0, 0, 0, 0));
    philox(got[1], UINT64_MAX, UINT64_MAX, UINT64_MAX);
    philox(got[2], 0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88);
    ck_assert_mem_eq(got, wanted, sizeof wanted);
}
END_TEST

static uint64_t element_bits(size_t size, uint64_t seed, uint64_t stream, uint64_t i)
{
    uint32_t words[4];
    uint64_t bits = 0;
    philox(words, seed, stream, i / (16 / size));
    memcpy(&bits, (const char *)words + i % (16 / size) * size, size);
    return bits;
}

START_TEST(bits_and_uniforms_match_the_reference_from_any_start)
{
    const trivet_type type = (trivet_type)_i;
    const size_t size = trivet_type_size(type);
    for (int round = 0; round < 24; round++) {
        const uint64_t seed = random_bits();
        const uint64_t stream = random_bits();
        const size_t count = round == 1 ? (5 << 20) / size : random_below(round % 4 ? 40 : 40000);
        sample *out = new_sample(type, count, ANYWHERE);
        const uint64_t first = round == 0 ? -(uint64_t)out->count : random_bits() / 2;
        OK((is_float(type) ? trivet_random_uniform : trivet_random_bits)(ctx, out->view, seed,
                                                                         stream, first, 0));
        for (size_t i = 0; i < out->count; i++) {
            const uint64_t bits = element_bits(size, seed, stream, first + i);
            const double unit =
                size == 4 ? (double)(bits >> 8) * 0x1p-24 : (double)(bits >> 11) * 0x1p-53;
            set(out, i, is_float(type) ? (number){.real = unit} : (number){bits});
        }
        EXPECT(out);
    }
}
END_TEST

/* Against the baseline CPU code, in one piece. */
START_TEST(normals_are_the_same_however_split)
{
    sample *out = new_sample((trivet_type)_i, 300007, ANYWHERE);
    for (size_t first = 0, count = 1; first < out->count; first += count, count = 3 * count + 1) {
        count = count < out->count - first ? count : out->count - first;
        OK(trivet_random_normal(ctx, trivet_slice(out->view, first, count), 7, 8, 9 + first, 0));
    }
    trivet_context *baseline;
    OK(open_target(&baseline, &(target){"baseline", "cpu", "baseline", 1}));
    const trivet_status status =
        trivet_random_normal(baseline, trivet_view(out->mirror, out->type, out->count), 7, 8, 9, 0);
    trivet_close(baseline);
    OK(status);
    EXPECT(out);
}
END_TEST

/* Each count is within five standard deviations. */
START_TEST(normals_follow_the_bell_curve)
{
    sample *out = new_sample((trivet_type)_i, 200000, ON_HOST);
    OK(trivet_random_normal(ctx, out->view, 1, 2, 0, 0));
    memcpy(out->mirror, out->view.data, out->count * trivet_type_size(out->type));
    const double n = (double)out->count;
    for (int step = -7; step <= 7; step++) {
        const double chance = erfc(-step / 2.0 / sqrt(2)) / 2;
        double below = 0;
        for (size_t i = 0; i < out->count; i++)
            below += get(out, i).real < step / 2.0;
        ck_assert_double_le(fabs(below - n * chance), 5 * sqrt(n * chance * (1 - chance)));
    }
    double products = 0;
    for (size_t i = 1; i < out->count; i++)
        products += get(out, i - 1).real * get(out, i).real;
    ck_assert_double_le(fabs(products), 5 * sqrt(n));
}
END_TEST

START_TEST(double_normals_are_accurate)
{
    double normals[4000];
    OK(trivet_random_normal(ctx, trivet_host(normals, COUNT_OF(normals)), 3, 4, 0, 0));
    for (size_t i = 0; i < COUNT_OF(normals); i += 2) {
        const uint64_t angle_bits = element_bits(8, 3, 4, i + 1);
        const long double unit = ((element_bits(8, 3, 4, i) >> 12) + 0.5L) * 0x1p-52L;
        const long double quarters = ((angle_bits >> 12) + 0.5L) * 0x1p-52L - 0.5L + angle_bits % 4;
        const long double radius = sqrtl(-2 * logl(unit));
        const long double angle = quarters * acosl(0);
        ck_assert_ldouble_le(fabsl(normals[i] - radius * sinl(angle)), 2e-15L * radius);
        ck_assert_ldouble_le(fabsl(normals[i + 1] - radius * cosl(angle)), 2e-15L * radius);
    }
}
END_TEST

START_TEST(random_calls_refuse_bad_arguments)
{
    const sample *reals = new_sample(TRIVET_F32, 9, ANYWHERE);
    const sample *words = new_sample(TRIVET_U32, 9, ANYWHERE);
    REFUSED("out has type f32", trivet_random_bits(ctx, reals->view, 0, 0, 0, 0));
    REFUSED("out has type u32", trivet_random_normal(ctx, words->view, 0, 0, 0, 0));
    REFUSED("first is", trivet_random_uniform(ctx, reals->view, 0, 0, UINT64_MAX - 7, 0));
    EXPECT(reals);
    EXPECT(words);
}
END_TEST

void add_random_cases(TCase *cases)
{
    tcase_add_test(cases, philox_gives_its_published_answers);
    tcase_add_loop_test(cases, bits_and_uniforms_match_the_reference_from_any_start, TRIVET_I8,
                        TYPE_LIMIT);
    tcase_add_loop_test(cases, normals_are_the_same_however_split, TRIVET_F32, TYPE_LIMIT);
    tcase_add_loop_test(cases, normals_follow_the_bell_curve, TRIVET_F32, TYPE_LIMIT);
    tcase_add_test(cases, double_normals_are_accurate);
    tcase_add_test(cases, random_calls_refuse_bad_arguments);
}
