#include <stdio.h>
#include <trivet.h>

int main(void)
{
    trivet_context *ctx = NULL;
    if (trivet_open(&ctx, "cpu") != TRIVET_OK) {
        fprintf(stderr, "%s\n", trivet_error());
        return 1;
    }
    printf("%s\n", trivet_backend_name(ctx));
    trivet_close(ctx);
    return 0;
}
