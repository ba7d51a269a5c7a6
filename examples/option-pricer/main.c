/* Prices a European call by Monte Carlo. The price has the same bits on every device.
 *
 *     trivet-kernel paths.trv -o paths.c
 *     cc -O2 main.c paths.c -o option-pricer $(pkg-config --cflags --libs trivet) */
#include "paths.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ITEMS = 1 << 22,
    PATHS_PER_ITEM = 4,
    SEED = 1
};

static void check(trivet_status status)
{
    if (status != TRIVET_OK) {
        fprintf(stderr, "option-pricer: %s\n", trivet_error());
        exit(EXIT_FAILURE);
    }
}

static double normal_below(double x)
{
    return erfc(-x / sqrt(2)) / 2;
}

static double black_scholes(call_option o)
{
    const double spread = o.volatility * sqrt((double)o.years);
    const double d = (log((double)o.spot / o.strike) + o.rate * o.years) / spread + spread / 2;
    const double discount = exp((double)-o.rate * o.years);
    return o.spot * normal_below(d) - o.strike * discount * normal_below(d - spread);
}

int main(void)
{
    const call_option option = {
        .spot = 100, .strike = 105, .rate = 0.03F, .volatility = 0.25F, .years = 1};
    /* Naming the kernel passes over any device that cannot run it. */
    const trivet_kernel *const kernels[] = {&follow_paths_kernel, NULL};
    trivet_context *ctx;
    trivet_array payoffs;
    float total;
    check(trivet_open_with(&ctx,
                           &(trivet_options){.size = sizeof(trivet_options), .kernels = kernels}));
    check(trivet_alloc(ctx, &payoffs, TRIVET_F32, ITEMS));
    check(follow_paths(ctx, trivet_range1(ITEMS), payoffs, option, SEED));
    check(trivet_reduce(ctx, trivet_host(&total, 1), TRIVET_ADD, payoffs, 0));
    printf("%d paths on %s\n", ITEMS * PATHS_PER_ITEM, trivet_backend_name(ctx));
    printf("price %.7f, by formula %.7f\n", (double)total / ITEMS, black_scholes(option));
    trivet_free(&payoffs);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
