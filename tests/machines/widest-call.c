/* Under auto, each host array that is changed needs a copy on the GPU and a backup on the host. */
#include "tests/kernels/expect.h"
#include "widest.h"

#include <trivet/generated.h>

enum {
    LENGTH = 5000
};

static int values[TRIVET_MAX_PARAMETERS][LENGTH];

#define A(k) trivet_host(values[k], LENGTH)
#define SIX(k) A(k), A((k) + 1), A((k) + 2), A((k) + 3), A((k) + 4), A((k) + 5)

static trivet_status change_all(trivet_context *ctx)
{
    return widest(ctx, trivet_range1(LENGTH), SIX(0), SIX(6), SIX(12), SIX(18));
}

int main(void)
{
    trivet_context *ctx;
    OK(trivet_open_with(&ctx,
                        &(trivet_options){.size = sizeof(trivet_options), .prefer_device = 1}));
    for (int round = 0; round < 2; round++)
        OK(change_all(ctx));
    for (int k = 0; k < TRIVET_MAX_PARAMETERS; k++)
        EXPECT(values[k][0] == 2 * k && values[k][LENGTH - 1] == 2 * k);
    EXPECT(trivet_context_counters(ctx)->device_calls == 2);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
