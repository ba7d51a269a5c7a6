/* Runs a kernel that has lost all of its code but that for the instruction set given. */
#include "own.h"
#include "tests/kernels/expect.h"

#include <trivet/generated.h>

static void wrong_level(const trivet_share *share, const void *const *arguments)
{
    (void)share;
    (void)arguments;
    EXPECT(!"the level that was asked for is the one that runs");
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    const size_t level = strcmp(argv[1], "avx512") == 0 ? 2 : 1;
    trivet_kernel kernel = fused_kernel;
    EXPECT(kernel.cpu[level] != NULL);
    for (size_t i = 0; i < TRIVET_CPU_LEVELS; i++)
        kernel.cpu[i] = i == level ? kernel.cpu[i] : wrong_level;

    trivet_context *ctx;
    const trivet_options options = {sizeof options, .selector = "cpu", .cpu_isa = argv[1]};
    OK(trivet_open_with(&ctx, &options));
    float out = 0;
    const float x = 3;
    const trivet_array arrays[] = {trivet_host(&out, 1), trivet_host(&x, 1)};
    const void *const arguments[] = {&arrays[0], &arrays[1], &arrays[1]};
    OK(trivet_launch(ctx, &kernel, trivet_range1(1), arguments));
    EXPECT(out == 12);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
