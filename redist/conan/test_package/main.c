#include "square.h"

#include <stdio.h>

int main(void)
{
    int x[] = {3, 4};
    trivet_context *ctx;
    if (trivet_open(&ctx, NULL) != TRIVET_OK ||
        square(ctx, trivet_range1(2), trivet_host(x, 2)) != TRIVET_OK) {
        fprintf(stderr, "%s\n", trivet_error());
        return 1;
    }
    trivet_close(ctx);
    printf("%d %d\n", x[0], x[1]);
    return x[0] != 9 || x[1] != 16;
}
