/* The calls that do not compute, and the structs that a program and the library both lay out. */
#include "support.h"

#include <stdio.h>
#include <string.h>
#include <trivet/cuda.h>
#include <trivet/opencl.h>

enum {
    N = 1000,
    BYTES = N * sizeof(float),
    MEMORY_LIMIT = 1 << 23
};

static const char *backend;

static bool is_on(const char *name)
{
    return strcmp(backend, name) == 0;
}

static void names(void)
{
    char version[32];
    const int number = trivet_version_number();
    snprintf(version, sizeof version, "%d.%d.%d", number / 10000, number / 100 % 100, number % 100);
    EXPECT(number >= TRIVET_VERSION_NUMBER && strcmp(version, trivet_version()) == 0);
    for (trivet_status status = TRIVET_OK; status <= TRIVET_ERROR_KERNEL; status++)
        printf("status %d is %s\n", (int)status, trivet_status_name(status));
    for (trivet_type type = TRIVET_I8; type <= TRIVET_F64; type++)
        printf("type %d is %s, of %zu\n", (int)type, trivet_type_name(type),
               trivet_type_size(type));
}

static void views(trivet_context *ctx)
{
    const trivet_array all = floats(N, 1);
    const trivet_array slice = trivet_slice(all, 10, 900);
    const trivet_matrix m = trivet_submatrix(trivet_as_matrix(slice, 20, 30, 40), 1, 2, 3, 4);
    const trivet_image p = trivet_crop(trivet_as_image(slice, 10, 20, 3, 160), 1, 2, 3, 4);
    const float *first = all.data;
    printf("a slice at %td: %zu of %s\n", (float *)slice.data - first, slice.count,
           trivet_type_name(slice.type));
    printf("a submatrix at %td: %zu x %zu, stride %zu\n", (float *)m.array.data - first, m.rows,
           m.columns, m.row_stride);
    printf("a crop at %td: %zu x %zu x %zu, rows of %zu bytes\n", (float *)p.array.data - first,
           p.width, p.height, p.channels, p.row_bytes);
    const trivet_array bad = trivet_slice(all, N, 1);
    EXPECT(bad.flaw != 0 && slice.flaw == 0);
    EXPECT(trivet_copy(ctx, bad, bad) == TRIVET_ERROR_ARGUMENT);
    EXPECT(trivet_copy(ctx, trivet_const_view(first, TRIVET_F32, N), floats(N, 2)) ==
           TRIVET_ERROR_ARGUMENT);
    EXPECT(strstr(trivet_error(), "trivet_copy") != NULL);
    OK(trivet_copy(ctx, (trivet_array){0}, (trivet_array){0}));
}

static void devices(const trivet_context *ctx)
{
    const trivet_device *opened = trivet_context_device(ctx);
    EXPECT(is_on(opened->backend) && opened->memory > 0 && opened->units > 0);
    EXPECT(opened->is_exact == 1 && opened->is_usable == 1 && opened->is_chosen == 1);
    EXPECT(!is_on("cpu") || (opened->is_gpu == 0 && opened->has_f64 == 1));
    trivet_device_list *list;
    OK(trivet_list_devices(&list, &(trivet_options){sizeof(trivet_options), backend}));
    size_t chosen = 0;
    for (size_t i = 0; i < trivet_device_count(list); i++) {
        const trivet_device *device = trivet_device_at(list, i);
        if (device->is_chosen) {
            chosen++;
            EXPECT(strcmp(device->selector, opened->selector) == 0);
            EXPECT(strcmp(device->name, opened->name) == 0 && *device->reason == '\0');
        }
    }
    printf("%zu device is chosen\n", chosen);
    EXPECT(trivet_device_at(list, trivet_device_count(list)) == NULL);
    trivet_free_devices(list);
}

static void count_line(void *data, trivet_log_level level, const char *line)
{
    *(size_t *)data += level == TRIVET_LOG_CALLS && strstr(line, "trivet_axpy");
}

static void options_and_counters(void)
{
    size_t logged_calls = 0;
    trivet_context *ctx = open_with((trivet_options){.selector = backend,
                                                     .threads = 3,
                                                     .cpu_isa = "baseline",
                                                     .memory_limit = MEMORY_LIMIT,
                                                     .prefer_device = 1,
                                                     .log = count_line,
                                                     .log_data = &logged_calls,
                                                     .log_level = TRIVET_LOG_CALLS});
    const bool is_cpu = is_on("cpu");
    const trivet_device *device = trivet_context_device(ctx);
    EXPECT(!is_cpu || (device->units == 3 && strcmp(device->detail, "baseline") == 0));

    const trivet_counters *counters = trivet_context_counters(ctx);
    const trivet_array y = on_device(ctx, floats(N, 3));
    const trivet_array x = on_device(ctx, floats(N, 4));
    SHOW(y, trivet_axpy, y, 2, x, 0);
    EXPECT(counters->size >= sizeof *counters && logged_calls > 0);
    EXPECT(counters->cpu_calls == is_cpu && counters->device_calls == !is_cpu);
    EXPECT(is_cpu || (counters->bytes_to_device == (uint64_t)2 * BYTES &&
                      counters->bytes_from_device == BYTES));

    const trivet_array large = floats(MEMORY_LIMIT / sizeof(float), 5);
    SHOW(large, trivet_axpy, large, 3, floats(large.count, 6), 0);
    EXPECT(counters->streamed_calls == !is_cpu && counters->rescued_calls == 0);
    EXPECT(is_cpu ||
           (counters->peak_device_bytes > BYTES && counters->peak_device_bytes <= MEMORY_LIMIT));
    EXPECT(*counters->last_rescue == '\0' && counters->is_device_lost == 0);
    trivet_close(ctx);
}

static void pinned_memory(trivet_context *ctx)
{
    trivet_array pinned;
    OK(trivet_alloc_pinned(ctx, &pinned, TRIVET_F32, N));
    memcpy(pinned.data, floats(N, 7).data, BYTES);
    OK(trivet_axpy(ctx, pinned, 4, floats(N, 8), 0));
    OK(trivet_wait(ctx));
    OK(trivet_trim(ctx));
    show(ctx, "pinned memory", trivet_host((float *)pinned.data, N));
    trivet_free(&pinned);
    EXPECT(pinned.data == NULL && pinned.count == 0);
}

/* A second context plays the application, which owns the queue and the memory. */
static void shared_queue(trivet_context *owner)
{
    const trivet_array owned = on_device(owner, floats(N, 9));
    trivet_context *guest = NULL;
    trivet_array wrapped = {0};
    if (is_on("cuda")) {
        int device;
        trivet_cuda_stream stream;
        void *pointer;
        OK(trivet_cuda_get_stream(owner, &device, &stream));
        OK(trivet_cuda_get_pointer(owned, &pointer));
        OK(trivet_cuda_open(&guest, device, stream, NULL));
        OK(trivet_cuda_wrap(guest, &wrapped, pointer, TRIVET_F32, N));
    } else if (is_on("opencl")) {
        trivet_opencl_queue queue;
        trivet_opencl_mem mem;
        size_t offset;
        OK(trivet_opencl_get_queue(owner, NULL, NULL, &queue));
        OK(trivet_opencl_get_mem(owned, &mem, &offset));
        OK(trivet_opencl_open(&guest, queue, NULL));
        OK(trivet_opencl_wrap(guest, &wrapped, mem, TRIVET_F32, offset + N));
        EXPECT(offset == 0);
    } else {
        EXPECT(trivet_cuda_get_stream(owner, NULL, NULL) == TRIVET_ERROR_ARGUMENT);
        EXPECT(trivet_opencl_get_queue(owner, NULL, NULL, NULL) == TRIVET_ERROR_ARGUMENT);
    }
    OK(trivet_axpy(guest ? guest : owner, guest ? wrapped : owned, 5, floats(N, 10), 0));
    trivet_free(&wrapped);
    trivet_close(guest);
    show(owner, "a shared queue", owned);
}

int main(int argc, char **argv)
{
    backend = backend_from(argc, argv);
    trivet_context *ctx = open_with((trivet_options){.selector = backend});
    names();
    views(ctx);
    devices(ctx);
    options_and_counters();
    pinned_memory(ctx);
    shared_queue(ctx);
    free_samples();
    trivet_close(ctx);
    return 0;
}
