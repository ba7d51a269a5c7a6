/* The program around a guide's example, whose statements expect an open context. */
#include <stdio.h>
#include <trivet.h>

static void run_example(trivet_context *ctx)
{
    (void)ctx;
    /* The example goes here. */
}

int main(void)
{
    trivet_context *ctx;
    if (trivet_open(&ctx, NULL) == TRIVET_OK) {
        run_example(ctx);
        trivet_wait(ctx);
        trivet_close(ctx);
    }
    /* The examples look at no status, but a failure leaves its message. */
    fputs(trivet_error(), stderr);
    return trivet_error()[0] != '\0';
}
