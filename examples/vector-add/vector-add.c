/* cc vector-add.c $(pkg-config --cflags --libs trivet) */
#include <stdio.h>
#include <trivet.h>

int main(void)
{
    const float a[4] = {1, 2, 3, 4};
    const float b[4] = {10, 20, 30, 40};
    float sum[4];
    trivet_context *ctx;
    if (trivet_open(&ctx, NULL) != TRIVET_OK ||
        trivet_binary(ctx, trivet_host(sum, 4), TRIVET_ADD, trivet_host(a, 4), trivet_host(b, 4),
                      0) != TRIVET_OK) {
        fprintf(stderr, "%s\n", trivet_error());
        return 1;
    }
    /* Asking for the device's name would start a GPU, which so small a sum does not need. */
    const char *place =
        trivet_context_counters(ctx)->device_calls ? trivet_backend_name(ctx) : "cpu";
    printf("%g %g %g %g on %s\n", sum[0], sum[1], sum[2], sum[3], place);
    trivet_close(ctx);
    return 0;
}
