/* Usage: bench [GROUP]...   With no group, runs them all. */
#include "config.h"

#include "bench/host/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GPU_GROUP(name) {#name "-gpu", bench_##name##_on_gpu},
#define CPU_GROUP(name) {#name "-cpu", bench_##name##_on_cpu},

static const struct {
    const char *name;
    void (*run)(const devices *d);
} groups[] = {
/* clang-format off */
#ifdef TRIVET_WITH_CUDA
    FOR_EACH_FAMILY(GPU_GROUP)
    {"language-gpu", bench_language_on_gpu},
    {"copies", bench_copies},
#endif
    FOR_EACH_FAMILY(CPU_GROUP)
    {"language-cpu", bench_language_on_cpu},
    {"marks", bench_marks},
    {"overheads", bench_overheads},
    {"routing", bench_routing},
    {"start-up", bench_start_up},
    /* clang-format on */
};

static trivet_context *open_if_present(const char *selector)
{
    trivet_context *ctx;
    if (trivet_open(&ctx, selector) != TRIVET_OK)
        printf("Skipping %s. %s\n", selector, trivet_error());
    return ctx;
}

static trivet_context *open_opencl(bool is_gpu)
{
    trivet_device_list *list;
    trivet_context *ctx = NULL;
    must(trivet_list_devices(&list, NULL));
    for (size_t i = 0; i < trivet_device_count(list) && !ctx; i++) {
        const trivet_device *device = trivet_device_at(list, i);
        if (strcmp(device->backend, "opencl") == 0 && device->is_usable && device->is_gpu == is_gpu)
            must(trivet_open(&ctx, device->selector));
    }
    trivet_free_devices(list);
    if (!ctx)
        printf("Skipping OpenCL on a %s: there is no such device.\n", is_gpu ? "GPU" : "CPU");
    return ctx;
}

static size_t find_group(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (strcmp(groups[i].name, name) == 0)
            return i;
    }
    fprintf(stderr, "bench: there is no group %s in this build; it has:\n", name);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        fprintf(stderr, "  %s\n", groups[i].name);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "--start") == 0)
        return time_one_start(argv[2]);
    for (int i = 1; i < argc; i++)
        find_group(argv[i]);
    devices d = {.cuda = open_if_present("cuda"),
                 .opencl = open_opencl(true),
                 .opencl_cpu = open_opencl(false)};
    must(trivet_open(&d.cpu, "cpu"));
    for (size_t i = 0; i < COUNT_OF(groups) && argc == 1; i++)
        groups[i].run(&d);
    for (int i = 1; i < argc; i++)
        groups[find_group(argv[i])].run(&d);
    trivet_close(d.cuda);
    trivet_close(d.opencl);
    trivet_close(d.opencl_cpu);
    trivet_close(d.cpu);
    return EXIT_SUCCESS;
}
