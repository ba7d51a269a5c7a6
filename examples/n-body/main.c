/* Lets a cloud of bodies fall together. The figures have the same bits on every device.
 *
 *     trivet-kernel gravity.trv -o gravity.c
 *     cc -O2 main.c gravity.c -o n-body $(pkg-config --cflags --libs trivet) */
#include "gravity.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BODIES = 3000,
    STEPS = 10,
    SEED = 1
};

static const float step = 0.1F;
static const float softening = 0.01F;

static void check(trivet_status status)
{
    if (status != TRIVET_OK) {
        fprintf(stderr, "n-body: %s\n", trivet_error());
        exit(EXIT_FAILURE);
    }
}

static trivet_array new_zeros(trivet_context *ctx, size_t count)
{
    const float zero = 0;
    trivet_array array;
    check(trivet_alloc(ctx, &array, TRIVET_F32, count));
    check(trivet_fill(ctx, array, trivet_host(&zero, 1), 0));
    return array;
}

/* All the x coordinates come first, then y, then z. */
static trivet_array axis(trivet_array vectors, size_t index)
{
    return trivet_slice(vectors, index * BODIES, BODIES);
}

static double mean_square(trivet_context *ctx, trivet_array vectors)
{
    float total;
    trivet_array squares = new_zeros(ctx, vectors.count);
    check(trivet_binary(ctx, squares, TRIVET_MUL, vectors, vectors, 0));
    check(trivet_reduce(ctx, trivet_host(&total, 1), TRIVET_ADD, squares, 0));
    trivet_free(&squares);
    return (double)total / BODIES;
}

int main(void)
{
    const trivet_kernel *const kernels[] = {&scatter_bodies_kernel, &accelerate_kernel, NULL};
    trivet_context *ctx;
    check(trivet_open_with(&ctx,
                           &(trivet_options){.size = sizeof(trivet_options), .kernels = kernels}));
    const trivet_range all = trivet_range1(BODIES);
    trivet_array places = new_zeros(ctx, (size_t)3 * BODIES);
    trivet_array speeds = new_zeros(ctx, (size_t)3 * BODIES);
    trivet_array masses = new_zeros(ctx, BODIES);
    check(
        scatter_bodies(ctx, all, axis(places, 0), axis(places, 1), axis(places, 2), masses, SEED));
    const double before = mean_square(ctx, places);
    for (int i = 0; i < STEPS; i++) {
        check(accelerate(ctx, all, axis(speeds, 0), axis(speeds, 1), axis(speeds, 2),
                         axis(places, 0), axis(places, 1), axis(places, 2), masses, step,
                         softening));
        check(trivet_axpy(ctx, places, step, speeds, 0));
    }
    printf("%d bodies on %s\n", BODIES, trivet_backend_name(ctx));
    printf("mean square radius %.8f, then %.8f\n", before, mean_square(ctx, places));
    trivet_free(&places);
    trivet_free(&speeds);
    trivet_free(&masses);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
