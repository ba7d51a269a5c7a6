/* The checking mode, and kernels that were built without nvcc. */
#include "config.h"

#include "tests/suite/language/mistakes_trv.h"
#include "tests/suite/support/sample.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    COUNT = 40
};

#define CAUGHT(words, call) FAILS(TRIVET_ERROR_KERNEL, words, call)

static bool is_on_cuda(void)
{
    return strcmp(current->backend, "cuda") == 0;
}

START_TEST(checking_catches_each_mistake_and_changes_nothing)
{
    trivet_context *checker;
    OK(trivet_open_with(&checker, &(trivet_options){.size = sizeof(trivet_options),
                                                    .selector = current->backend,
                                                    .check_kernels = 1}));
    const sample *out = new_sample(TRIVET_I32, COUNT, ON_HOST);
    const trivet_array in = new_sample(TRIVET_I32, COUNT, ON_HOST)->view;
    const trivet_range all = trivet_range1(COUNT);
    trivet_array on_device;
    uint32_t total = 0;
    OK(trivet_alloc(checker, &on_device, TRIVET_U32, COUNT));
    OK(trivet_copy(checker, on_device, trivet_view(in.data, TRIVET_U32, COUNT)));
    CAUGHT("shift: item 39 used in[40], which is out of bounds: in has length 40",
           shift(checker, all, out->view, in, 1));
    CAUGHT("item 0 used in[-1]", shift(checker, all, out->view, in, -1));
    CAUGHT("used in[5000000]", shift(checker, all, out->view, in, 5000000));
    CAUGHT("item 40 used", copy_some(checker, trivet_range1(COUNT + 1), out->view, in, -1));
    CAUGHT("out[17] was not written", copy_some(checker, all, out->view, in, 17));
    CAUGHT("values[2] depends on the order", smear(checker, trivet_range1(COUNT - 1), out->view));
    CAUGHT("total[0] depends on the order",
           total_without_atomics(checker, all, trivet_host(&total, 1), on_device));
    CAUGHT("values[0] depends on the order", rotate(checker, all, out->view, 0));
    CAUGHT("group 5 used values[40]", rotate(checker, trivet_range1(COUNT + 1), out->view, 1));
    CAUGHT("out[3] was written, but it is out of bounds",
           paint(checker, trivet_range2(3, 4), trivet_as_image(out->view, 3, 4, 1, 20)));
    CAUGHT("out[1] depends on how the items are shared", count_up(checker, all, out->view));
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
    CAUGHT("item 6 trapped", divide(checker, all, out->view, in, 6));
#endif
    trivet_free(&on_device);
    trivet_close(checker);
    EXPECT(out);
}
END_TEST

/* Under auto, so that this also shows host arrays running on the CPU where CUDA has no code. */
START_TEST(checking_passes_a_correct_kernel)
{
    trivet_context *checker;
    setenv("TRIVET_CHECK", " On", 1);
    const trivet_status status = trivet_open(&checker, is_on_cuda() ? "auto" : current->backend);
    unsetenv("TRIVET_CHECK");
    OK(status);
    sample *s = new_sample(TRIVET_I32, COUNT, ON_HOST);
    CAUGHT("out of bounds", shift(checker, trivet_range1(COUNT), s->view, s->view, 1));
    OK(copy_some(checker, trivet_range1(COUNT), s->view, s->view, 3));
    OK(rotate(checker, trivet_range1(COUNT), s->view, 1));
    ck_assert_str_eq(trivet_backend_name(checker), current->backend);
    trivet_close(checker);
    for (size_t i = 0; i < COUNT; i++) {
        const number here = get(s, i);
        if (i % 8 < 7) {
            set(s, i, get(s, i + 1));
            set(s, i + 1, here);
        }
    }
    EXPECT(s);
}
END_TEST

/* Drivers keep the pages that they pin out of a forked child. So does this, in case none did. */
START_TEST(checking_works_on_pinned_arrays)
{
    enum {
        PAGE = 64 << 10
    };
    trivet_context *checker;
    trivet_array pinned;
    OK(trivet_open_with(&checker, &(trivet_options){sizeof(trivet_options),
                                                    is_on_cuda() ? "auto" : current->backend,
                                                    .check_kernels = 1}));
    OK(trivet_alloc_pinned(checker, &pinned, TRIVET_U8, (size_t)2 * PAGE));
    int *values = (int *)((char *)pinned.data + -(uintptr_t)pinned.data % PAGE);
    for (int i = 0; i < COUNT; i++)
        values[i] = 2 * i;
#ifdef MADV_DONTFORK
    (void)madvise(values, PAGE, MADV_DONTFORK);
#endif
    const trivet_array all = trivet_host(values, COUNT);
    CAUGHT("out of bounds", shift(checker, trivet_range1(COUNT), all, all, 1));
    OK(shift(checker, trivet_range1(COUNT), all, all, 0));
#ifdef MADV_DONTFORK
    (void)madvise(values, PAGE, MADV_DOFORK);
#endif
    for (int i = 0; i < COUNT; i++)
        ck_assert_int_eq(values[i], i);
    trivet_free(&pinned);
    trivet_close(checker);
}
END_TEST

START_TEST(naming_a_kernel_passes_over_a_device_without_its_code)
{
    const trivet_kernel *const kernels[] = {&shift_kernel, NULL};
    trivet_options options = {
        .size = sizeof options, .selector = current->backend, .kernels = kernels};
    trivet_context *opened;
    int value = 8;
    if (is_on_cuda()) {
        FAILS(TRIVET_ERROR_UNSUPPORTED, "built without nvcc",
              shift(ctx, trivet_range1(1), trivet_host(&value, 1), trivet_host(&value, 1), 0));
        FAILS(TRIVET_ERROR_NO_DEVICE, "built without nvcc", trivet_open_with(&opened, &options));
        options.selector = "auto";
    }
    OK(trivet_open_with(&opened, &options));
    ck_assert_str_ne(trivet_backend_name(opened), "cuda");
    trivet_context *opencl;
    if (is_on_cuda() && trivet_open(&opencl, "opencl") == TRIVET_OK) {
        ck_assert_int_eq(trivet_context_device(opened)->is_gpu,
                         trivet_context_device(opencl)->is_gpu);
        trivet_close(opencl);
    }
    OK(shift(opened, trivet_range1(1), trivet_host(&value, 1), trivet_host(&value, 1), 0));
    ck_assert_int_eq(value, 4);
    trivet_close(opened);
}
END_TEST

void add_mistake_cases(TCase *cases)
{
    tcase_add_test(cases, checking_catches_each_mistake_and_changes_nothing);
    tcase_add_test(cases, checking_passes_a_correct_kernel);
    tcase_add_test(cases, checking_works_on_pinned_arrays);
    tcase_add_test(cases, naming_a_kernel_passes_over_a_device_without_its_code);
}
