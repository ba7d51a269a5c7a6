/* Adds up 1 to 1000 with a kernel of its own, or else with Trivet's CPU code. */
#include <stdio.h>
#include <trivet.h>

#include "total.h"

enum {
    COUNT = 1000
};

static trivet_status total_on_cpu(uint32_t *total, const uint32_t *values)
{
    trivet_context *ctx = NULL;
    trivet_status status = trivet_open(&ctx, "cpu");
    if (status == TRIVET_OK)
        status =
            trivet_reduce(ctx, trivet_host(total, 1), TRIVET_ADD, trivet_host(values, COUNT), 0);
    trivet_close(ctx);
    return status;
}

int main(void)
{
    uint32_t values[COUNT];
    uint32_t total = 0;
    for (uint32_t i = 0; i < COUNT; i++)
        values[i] = i + 1;

#ifdef HAVE_CUDA
    const char *no_gpu = total_on_gpu(&total, values, COUNT);
#else
    const char *no_gpu = "built without CUDA";
#endif
    if (!no_gpu) {
        printf("path: cuda\n");
    } else if (total_on_cpu(&total, values) == TRIVET_OK) {
        printf("path: cpu (%s)\n", no_gpu);
    } else {
        fprintf(stderr, "%s\n", trivet_error());
        return 1;
    }
    printf("sum: %u\n", (unsigned)total);
    return total != COUNT * (COUNT + 1) / 2;
}
