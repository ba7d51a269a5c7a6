/* Usage: bench [GROUP]...   With no group, runs them all. */
#include "config.h"

#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(const devices *d);
} groups[] = {
#ifdef TRIVET_WITH_CUDA
    {"basics-gpu", bench_basics_on_gpu},
#endif
    {"basics-cpu", bench_basics_on_cpu},
};

static trivet_context *open_if_present(const char *selector)
{
    trivet_context *ctx;
    if (trivet_open(&ctx, selector) != TRIVET_OK)
        printf("Skipping %s. %s\n", selector, trivet_error());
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
    for (int i = 1; i < argc; i++)
        find_group(argv[i]);
    devices d = {.cuda = open_if_present("cuda"), .opencl = open_if_present("opencl")};
    if (d.opencl && !trivet_context_device(d.opencl)->is_gpu) {
        d.opencl_cpu = d.opencl;
        d.opencl = NULL;
    }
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
