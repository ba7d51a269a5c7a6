/* Prints for each drawn kernel that the checking mode reported it, or else a digest of its results.
   DRAWN lists the kernels. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <trivet.h>

enum {
    COUNT = 360 /* a multiple of each group's size */
};

typedef trivet_status drawn_kernel(trivet_context *, trivet_range, trivet_array, trivet_array,
                                   trivet_array, trivet_array);
#ifndef DRAWN
#define DRAWN k0
#endif
drawn_kernel DRAWN;

static uint32_t whole[COUNT];
static float real[COUNT];
static int a[COUNT];
static float x[COUNT];

static trivet_status run(trivet_context *ctx, drawn_kernel *kernel)
{
    return kernel(ctx, trivet_range1(COUNT), trivet_host(whole, COUNT), trivet_host(real, COUNT),
                  trivet_host(a, COUNT), trivet_host(x, COUNT));
}

static uint32_t digest(void)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t bits = 1;
        if (!isnan(real[i]))
            memcpy(&bits, &real[i], sizeof bits);
        sum = (sum * 31 + whole[i]) * 31 + bits;
    }
    return sum;
}

int main(void)
{
    drawn_kernel *const kernels[] = {DRAWN};
    for (int i = 0; i < COUNT; i++) {
        a[i] = i * 37 % 201 - 100;
        x[i] = (float)(i * 53 % 257 - 128) / 17;
    }
    trivet_context *checker = NULL;
    trivet_context *ctx = NULL;
    const trivet_options options = {.size = sizeof options, .selector = "cpu", .check_kernels = 1};
    trivet_status status = trivet_open_with(&checker, &options);
    if (status == TRIVET_OK)
        status = trivet_open(&ctx, NULL);
    for (size_t k = 0; k < sizeof kernels / sizeof kernels[0] && status == TRIVET_OK; k++) {
        if (run(checker, kernels[k]) == TRIVET_ERROR_KERNEL)
            printf("reported %s\n", trivet_error());
        else if ((status = run(ctx, kernels[k])) == TRIVET_OK)
            printf("passed k%zu: %08x on %s\n", k, (unsigned)digest(), trivet_backend_name(ctx));
    }
    if (status != TRIVET_OK)
        fprintf(stderr, "%s\n", trivet_error());
    trivet_close(checker);
    trivet_close(ctx);
    return status != TRIVET_OK;
}
