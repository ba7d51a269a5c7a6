/* Calls that must return while the application holds up the queue. One that waits never ends. */
#ifndef TRIVET_TESTS_HELD_QUEUE_H
#define TRIVET_TESTS_HELD_QUEUE_H

#include "tests/kernels/expect.h"

#include <unistd.h>

/* Leaves 1000 * (3 * value + 1) in total. */
static inline void queue_work(trivet_context *ctx, trivet_array total, int value)
{
    trivet_array array;
    OK(trivet_alloc(ctx, &array, TRIVET_F32, 1000));
    OK(trivet_fill(ctx, array, trivet_scalar(TRIVET_F32, 1), 0));
    OK(trivet_axpy(ctx, array, 3, trivet_scalar(TRIVET_F32, value), 0));
    OK(trivet_reduce(ctx, total, TRIVET_ADD, array, 0));
    trivet_free(&array);
}

static inline void expect_no_waits(trivet_context *ctx, void (*hold)(trivet_context *ctx),
                                   void (*release)(void))
{
    enum {
        ROUNDS = 40,
        SECONDS = 120
    };
    trivet_array totals;
    float got[ROUNDS];
    OK(trivet_alloc(ctx, &totals, TRIVET_F32, ROUNDS));
    /* A driver may wait when it loads code. */
    queue_work(ctx, trivet_slice(totals, 0, 1), -1);
    OK(trivet_wait(ctx));
    alarm(SECONDS);
    hold(ctx);
    for (int round = 0; round < ROUNDS; round++)
        queue_work(ctx, trivet_slice(totals, (size_t)round, 1), round);
    release();
    alarm(0);
    OK(trivet_copy(ctx, trivet_host(got, ROUNDS), totals));
    for (int round = 0; round < ROUNDS; round++)
        EXPECT(got[round] == (float)(1000 * (3 * round + 1)));
    trivet_free(&totals);
}

#endif
