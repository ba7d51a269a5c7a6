/* Gives a scalar, which came later, to a kernel that the first release generated. */
#include "frozen/examples.h"
#include "tests/kernels/expect.h"

int main(int argc, char **argv)
{
    trivet_context *ctx;
    trivet_array on_device;
    uint8_t result = 0;
    EXPECT(argc == 2);
    OK(trivet_open(&ctx, argv[1]));
    OK(trivet_alloc(ctx, &on_device, TRIVET_U8, 1));
    OK(mix(ctx, trivet_range1(1), on_device, trivet_scalar(TRIVET_U8, 77)));
    OK(trivet_copy(ctx, trivet_host(&result, 1), on_device));
    EXPECT(result == 77);
    trivet_free(&on_device);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
