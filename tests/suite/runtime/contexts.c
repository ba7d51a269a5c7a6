/* Selectors, options, listing, and living in someone else's process. */
#include "config.h"

#include "lib/base/float_mode.h"
#include "tests/suite/support/sample.h"

#include <fenv.h>
#include <float.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SSE2__)
#define FLUSHING_BITS 0x8040
#elif defined(__aarch64__)
#define FLUSHING_BITS (1 << 24)
#else
#define FLUSHING_BITS 0
#endif

static void expect_backend(const char *selector, const char *backend)
{
    trivet_context *opened;
    OK(trivet_open(&opened, selector));
    ck_assert_str_eq(trivet_backend_name(opened), backend);
    trivet_close(opened);
}

START_TEST(selectors_are_read_as_people_type_them)
{
    char selector[64];
    snprintf(selector, sizeof selector, "cuda:999 , %s , cpu,",
             trivet_context_device(ctx)->selector);
    expect_backend(selector, current->backend);
    expect_backend(" CPU : 0\r\n", "cpu");
    setenv("TRIVET_DEVICE", current->backend, 1);
    expect_backend(NULL, current->backend);
    expect_backend("cpu", "cpu");
    unsetenv("TRIVET_DEVICE");
}
END_TEST

START_TEST(bad_selectors_list_the_valid_forms)
{
    const char *const bad[] = {"metal",
                               "cuda:",
                               "cuda:-1",
                               "cpu,,cuda",
                               "cpu,metal",
                               "gpu:0",
                               "opencl:99999999999999999999"};
    trivet_context *opened = ctx;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        REFUSED("is not valid; use auto, gpu, cuda", trivet_open(&opened, bad[i]));
        ck_assert_ptr_null(opened);
    }
    setenv("TRIVET_DEVICE", "metal", 1);
    const trivet_status status = trivet_open(&opened, NULL);
    unsetenv("TRIVET_DEVICE");
    REFUSED("TRIVET_DEVICE \"metal\"", status);
    char selector[32];
    snprintf(selector, sizeof selector, "%s:999", current->backend);
    FAILS(TRIVET_ERROR_NO_DEVICE, "there is no device 999", trivet_open(&opened, selector));
}
END_TEST

START_TEST(variables_cap_threads_and_instruction_set)
{
    trivet_context *opened;
    setenv("TRIVET_THREADS", " 5 ", 1);
    setenv("TRIVET_CPU_ISA", "Baseline", 1);
    OK(trivet_open(&opened, "cpu"));
    ck_assert_uint_eq(trivet_context_device(opened)->units, 5);
    ck_assert_str_eq(trivet_context_device(opened)->detail, "baseline");
    trivet_close(opened);
    setenv("TRIVET_CPU_ISA", "mmx", 1);
    REFUSED("TRIVET_CPU_ISA \"mmx\"", trivet_open(&opened, "cpu"));
    setenv("TRIVET_THREADS", "many", 1);
    REFUSED("TRIVET_THREADS \"many\"", trivet_open(&opened, "cpu"));
    unsetenv("TRIVET_CPU_ISA");
    unsetenv("TRIVET_THREADS");
}
END_TEST

START_TEST(options_from_other_releases)
{
    struct {
        trivet_options known;
        size_t later_field;
    } longer = {{.size = sizeof longer, .selector = "cpu"}, 0};
    trivet_context *opened;
    OK(trivet_open_with(&opened, &longer.known));
    trivet_close(opened);
    longer.later_field = 1;
    REFUSED("upgrade libtrivet", trivet_open_with(&opened, &longer.known));
    REFUSED("options.size is 0", trivet_open_with(&opened, &(trivet_options){0}));
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", TRIVET_VERSION_MAJOR, TRIVET_VERSION_MINOR,
             TRIVET_VERSION_PATCH);
    ck_assert_str_eq(trivet_version(), version);
    ck_assert_int_eq(trivet_version_number(), TRIVET_VERSION_NUMBER);
}
END_TEST

START_TEST(listing_marks_what_open_chooses)
{
    const trivet_options options = {.size = sizeof options,
                                    .selector = _i ? current->backend : "auto"};
    trivet_context *opened;
    trivet_device_list *list;
    OK(trivet_open_with(&opened, &options));
    OK(trivet_list_devices(&list, &options));
    const trivet_device *in_use = trivet_context_device(opened);
    ck_assert(_i || in_use->is_gpu || strcmp(in_use->backend, "cpu") == 0);
    size_t chosen = 0;
    for (size_t i = 0; i < trivet_device_count(list); i++) {
        const trivet_device *device = trivet_device_at(list, i);
        ck_assert_int_eq(device->is_chosen, strcmp(device->selector, in_use->selector) == 0);
        ck_assert_int_eq(device->is_chosen, device->reason[0] == '\0');
        chosen += device->is_chosen;
    }
    ck_assert_uint_eq(chosen, 1);
    ck_assert_ptr_null(trivet_device_at(list, trivet_device_count(list)));
    trivet_free_devices(list);
    trivet_close(opened);
}
END_TEST

START_TEST(the_callers_float_mode_changes_nothing)
{
    sample *y = new_sample(TRIVET_F32, 600000, ANYWHERE);
    sample *x = new_sample(TRIVET_F32, y->count, ANYWHERE);
    for (size_t i = 0; i < y->count; i += 2) {
        set(x, i, number_from(TRIVET_F32, FLT_MIN * random_unit()));
        set(y, i, number_from(TRIVET_F32, 0));
    }
    send(x);
    send(y);
    fesetround(FE_DOWNWARD);
    const trivet_float_mode usual = trivet_swap_float_mode(TRIVET_DEFAULT_FLOAT_MODE);
    const trivet_float_mode flushing = usual | FLUSHING_BITS;
    trivet_swap_float_mode(flushing);
    const trivet_status status = trivet_axpy(ctx, y->view, 0.1, x->view, 0);
    const bool is_kept = trivet_swap_float_mode(usual) == flushing && fegetround() == FE_DOWNWARD;
    fesetround(FE_TONEAREST);
    OK(status);
    ck_assert(is_kept);
    for (size_t i = 0; i < y->count; i++) {
        const number product =
            apply(TRIVET_F32, TRIVET_MUL, number_from(TRIVET_F32, 0.1), get(x, i));
        set(y, i, apply(TRIVET_F32, TRIVET_ADD, product, get(y, i)));
    }
    EXPECT(y);
}
END_TEST

/* Sets *result to the last running sum of a million copies of *result. */
static void *scan_in_own_context(void *result)
{
    enum {
        COUNT = 1000000
    };
    uint32_t *value = result;
    trivet_context *own;
    trivet_array array = {0};
    bool is_fine = open_target(&own, current) == TRIVET_OK &&
                   trivet_alloc(own, &array, TRIVET_U32, COUNT) == TRIVET_OK;
    for (int round = 0; round < 5 && is_fine; round++)
        is_fine = trivet_fill(own, array, trivet_host(value, 1), 0) == TRIVET_OK &&
                  trivet_scan(own, array, TRIVET_ADD, array, 0) == TRIVET_OK;
    if (is_fine && trivet_error()[0] == '\0')
        trivet_copy(own, trivet_host(value, 1), trivet_slice(array, COUNT - 1, 1));
    trivet_free(&array);
    trivet_close(own);
    return NULL;
}

START_TEST(threads_use_their_own_contexts_and_errors)
{
    pthread_t threads[3];
    uint32_t results[COUNT_OF(threads)];
    REFUSED("ctx is null", trivet_wait(NULL));
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        results[i] = (uint32_t)i + 1;
        ck_assert_int_eq(pthread_create(&threads[i], NULL, scan_in_own_context, &results[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        ck_assert_uint_eq(results[i], (i + 1) * 1000000);
}
END_TEST

void add_context_cases(TCase *cases)
{
    tcase_add_test(cases, selectors_are_read_as_people_type_them);
    tcase_add_test(cases, bad_selectors_list_the_valid_forms);
    tcase_add_test(cases, variables_cap_threads_and_instruction_set);
    tcase_add_test(cases, options_from_other_releases);
    tcase_add_loop_test(cases, listing_marks_what_open_chooses, 0, 2);
    tcase_add_test(cases, the_callers_float_mode_changes_nothing);
    tcase_add_test(cases, threads_use_their_own_contexts_and_errors);
}
