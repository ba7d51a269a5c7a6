/* What the checking mode finds through the instrumented copy of a source, and what it lets pass. */
#include "config.h"

#include "tests/suite/language/undefined_trv.h"
#include "tests/suite/support/suite.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    COUNT = 16
};

#define CAUGHT(words, call) FAILS(TRIVET_ERROR_KERNEL, words, call)
#define ALL trivet_range1(COUNT)

static trivet_context *open_checker(void)
{
    trivet_context *checker;
    OK(trivet_open_with(
        &checker, &(trivet_options){sizeof(trivet_options), current->backend, .check_kernels = 1}));
    return checker;
}

START_TEST(each_conversion_is_checked_at_its_limits)
{
    static const struct {
        float fits, does_not;
        const char *words;
    } routes[] = {{-128.9F, -129, "undefined.trv:20: item 0 converted -129 to int8_t"},
                  {65534.5F, 65535, "converted 65536 to uint16_t"},
                  {-0.9F, -3, "converted -3 to uint32_t"},
                  {32767.9F, NAN, "to int16_t"},
                  {255.9F, 256, "converted 256 to uint8_t"},
                  {-0x1p63F, 0x1p63F, "to int64_t"}};
    trivet_context *checker = open_checker();
    uint32_t out[COUNT];
    for (int i = 0; i < (int)COUNT_OF(routes); i++) {
        OK(convert_by(checker, ALL, trivet_host(out, COUNT), routes[i].fits, i));
        CAUGHT(routes[i].words,
               convert_by(checker, ALL, trivet_host(out, COUNT), routes[i].does_not, i));
    }
    trivet_close(checker);
}
END_TEST

START_TEST(integer_operations_are_checked_at_their_limits)
{
    static const struct {
        int a, operation, b, result;
        const char *words;
    } cases[] = {{INT_MAX - 1, '+', 1, INT_MAX},
                 {INT_MAX, '+', 1, 0, "overflowed int32_t in 2147483647 + 1"},
                 {-65536, '*', 32768, INT_MIN},
                 {65536, '*', 32768, 0, "overflowed"},
                 {INT_MIN, '/', 1, INT_MIN},
                 {INT_MIN, '/', -1, 0, "overflowed"},
                 {1, '/', 0, 0, "divided an integer by 0"},
                 {1, '<', 30, 1 << 30},
                 {1, '<', 32, 0, "shifted a 32-bit integer by 32"},
                 {1, '<', -1, 0, "by -1"},
                 {INT_MIN, '-', 0, 0, "overflowed"},
                 {-INT_MAX, 'a', 0, INT_MAX},
                 {INT_MIN, 'a', 0, 0, "overflowed"},
                 {INT_MAX, 'i', 0, 0, "overflowed"},
                 {INT_MAX, 'u', INT_MAX, 0},
                 {2, '[', 0, 3},
                 {3, '[', 0, 0, "index 3 of own, which is out of bounds: its length is 3"},
                 {-1, '[', 0, 0, "index -1 of own"}};
    trivet_context *checker = open_checker();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int out = 0;
        const trivet_status status = operate(checker, trivet_range1(1), trivet_host(&out, 1),
                                             cases[i].a, cases[i].operation, cases[i].b);
        if (cases[i].words)
            CAUGHT(cases[i].words, status);
        else
            OK(status);
        ck_assert_int_eq(out, cases[i].result);
    }
    uint32_t words[COUNT];
    OK(unset(checker, ALL, trivet_host(words, COUNT), 1));
    CAUGHT("had not been written", unset(checker, ALL, trivet_host(words, COUNT), 0));
    trivet_close(checker);
}
END_TEST

START_TEST(mistakes_in_groups_are_found_though_no_result_shows_them)
{
    static const char *const words[] = {
        "group 0 wrote out[0] outside EACH or PHASE",
        "item 1 of group 0 wrote byte 0 of flag, where another item writes something else",
        "changed uniform, which is declared outside the phase",
        "item 0 of group 0 gave MINE the number 7",
        "item 4 of group 0 read byte 12 of shared, which another item writes",
        "item 7 of group 0 used a pointer into shared out of bounds",
        "item 0 of group 1 read out[0], which another item writes"};
    trivet_context *checker = open_checker();
    int out[COUNT] = {0};
    for (int i = 0; i < (int)COUNT_OF(words); i++)
        CAUGHT(words[i], in_group(checker, ALL, trivet_host(out, COUNT), i + 1));
    OK(in_group(checker, ALL, trivet_host(out, COUNT), 0));
    for (int i = 0; i < COUNT; i++)
        ck_assert_int_eq(out[i], 2 * (i % 8) + 1);
    trivet_close(checker);
}
END_TEST

START_TEST(a_kernel_can_be_exempted)
{
    trivet_context *checker = open_checker();
    int kept[COUNT] = {0};
    int length = 0;
    const trivet_array counter = trivet_host(&length, 1);
    CAUGHT("#pragma trivet unordered", append(checker, ALL, trivet_host(kept, COUNT), counter));
    CAUGHT("kept[5], which is out of bounds",
           append_any(checker, ALL, trivet_host(kept, 5), counter));
    OK(append_any(checker, ALL, trivet_host(kept, COUNT), counter));
    ck_assert_int_eq(length, 6);
    ck_assert_int_eq(kept[0] + kept[1] + kept[2] + kept[3] + kept[4] + kept[5], 45);
    OK(append_unseen(checker, ALL, trivet_host(kept, COUNT), counter));
    OK(count_and_peek(checker, ALL, counter, 0));
    CAUGHT("item 1 read length[0]", count_and_peek(checker, ALL, counter, 1));
    ck_assert_int_eq(length, 12 + COUNT);
    trivet_close(checker);
}
END_TEST

START_TEST(an_endless_item_meets_the_deadline)
{
    trivet_context *checker;
    setenv("TRIVET_CHECK_TIMEOUT", "soon", 1);
    REFUSED("TRIVET_CHECK_TIMEOUT \"soon\" is not valid", trivet_open(&checker, "cpu"));
    setenv("TRIVET_CHECK_TIMEOUT", "1", 1);
    checker = open_checker();
    unsetenv("TRIVET_CHECK_TIMEOUT");
    int out = 0;
    CAUGHT("item 0 did not finish in 1 s",
           operate(checker, trivet_range1(1), trivet_host(&out, 1), 0, 'w', 2));
    OK(operate(checker, trivet_range1(1), trivet_host(&out, 1), 0, 'w', 1));
    ck_assert_int_eq(out, 1);
    trivet_close(checker);
}
END_TEST

void add_undefined_cases(TCase *cases)
{
    tcase_add_test(cases, each_conversion_is_checked_at_its_limits);
    tcase_add_test(cases, integer_operations_are_checked_at_their_limits);
    tcase_add_test(cases, mistakes_in_groups_are_found_though_no_result_shows_them);
    tcase_add_test(cases, a_kernel_can_be_exempted);
    tcase_add_test(cases, an_endless_item_meets_the_deadline);
}
