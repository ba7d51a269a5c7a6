/* heavy large|few: runs a kernel of heavy.trv, and succeeds if its answer is right. */
#include <stdio.h>
#include <string.h>
#include <trivet.h>

enum {
    LARGE_ITEMS = 300,
    FEW_ITEMS = 32,
    THREADS = 8
};

trivet_status large(trivet_context *ctx, trivet_range range, trivet_array out, int step);
trivet_status few(trivet_context *ctx, trivet_range range, trivet_array busy, int threads);

static int runs_large_items(trivet_context *ctx)
{
    static int out[LARGE_ITEMS];
    if (large(ctx, trivet_range1(LARGE_ITEMS), trivet_host(out, LARGE_ITEMS), 7) != TRIVET_OK)
        return 0;
    int is_right = 1;
    for (int i = 0; i < LARGE_ITEMS; i++)
        is_right &= out[i] == 8 * i;
    return is_right;
}

static int shares_few_items(trivet_context *ctx)
{
    int busy[2] = {0, 0};
    return few(ctx, trivet_range1(FEW_ITEMS), trivet_host(busy, 2), THREADS) == TRIVET_OK &&
           busy[1] == THREADS;
}

int main(int argc, char **argv)
{
    trivet_context *ctx;
    const trivet_options options = {.size = sizeof options, .threads = THREADS};
    if (argc != 2 || trivet_open_with(&ctx, &options) != TRIVET_OK)
        return 2;
    const int is_right =
        strcmp(argv[1], "few") == 0 ? shares_few_items(ctx) : runs_large_items(ctx);
    printf("%s: %s\n", trivet_backend_name(ctx), is_right ? "right" : trivet_error());
    trivet_close(ctx);
    return !is_right;
}
