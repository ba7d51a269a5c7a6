#include <stdio.h>

#include "settings.h"

int main(void)
{
    int32_t seen[8] = {0};
    float x = 1;
    trivet_context *ctx = NULL;
    if (trivet_open(&ctx, NULL) != TRIVET_OK ||
        settings(ctx, trivet_range1(8), trivet_host(seen, 8)) != TRIVET_OK ||
        absorb(ctx, trivet_range1(1), trivet_host(&x, 1)) != TRIVET_OK) {
        puts(trivet_error());
        return 1;
    }
    for (int i = 0; i < 8; i++)
        printf("%d ", (int)seen[i]);
    printf("%g\n", (double)x);
    trivet_close(ctx);
    return 0;
}
