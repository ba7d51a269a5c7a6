#include "bench/grouping/k_means.h"

#include "bench/common/bench.h"
#include "bench/common/data.h"
#include "examples/k-means/cluster.h"

#include <math.h>

enum {
    WIDTH = 600,
    HEIGHT = 400,
    MAX_COLOURS = 256,
    ITERATIONS = 20
};

typedef struct problem {
    trivet_context *ctx;
    size_t pixels;
    size_t colours;
    uint8_t *picture;
    uint8_t *entries;
    uint8_t palette[3 * MAX_COLOURS];
} problem;

static void call_cluster(void *data)
{
    problem *p = data;
    cluster(p->ctx, trivet_host(p->palette, 3 * p->colours), trivet_host(p->entries, p->pixels),
            trivet_host(p->picture, 3 * p->pixels), ITERATIONS);
}

/* One pass finds each pixel's nearest centre, and adds it to that centre's sums. */
static void iterate_plainly(const problem *p, float centres[][3])
{
    const size_t colours = p->colours;
    uint32_t sums[MAX_COLOURS][4] = {{0}};
    for (size_t i = 0; i < p->pixels; i++) {
        const uint8_t *pixel = p->picture + 3 * i;
        float least = INFINITY;
        size_t nearest = 0;
        for (size_t c = 0; c < colours; c++) {
            const float red = (float)pixel[0] - centres[c][0];
            const float green = (float)pixel[1] - centres[c][1];
            const float blue = (float)pixel[2] - centres[c][2];
            const float distance = red * red + green * green + blue * blue;
            nearest = distance < least ? c : nearest;
            least = distance < least ? distance : least;
        }
        for (size_t k = 0; k < 3; k++)
            sums[nearest][k] += pixel[k];
        sums[nearest][3]++;
        p->entries[i] = (uint8_t)nearest;
    }
    for (size_t c = 0; c < colours; c++) {
        for (size_t k = 0; k < 3; k++)
            centres[c][k] = (centres[c][k] + (float)sums[c][k]) / (float)(sums[c][3] + 1);
    }
}

/* Its first centres are pixels at even steps, which costs it less than the example's choice. */
static void cluster_plainly(void *data)
{
    problem *p = data;
    float centres[MAX_COLOURS][3] = {{0}};
    const size_t step = (p->pixels - 1) / p->colours;
    for (size_t c = 0; c < p->colours; c++) {
        const uint8_t *pixel = p->picture + 3 * (step / 2 + c * step);
        for (size_t k = 0; k < 3; k++)
            centres[c][k] = pixel[k];
    }
    for (int i = 0; i < ITERATIONS; i++)
        iterate_plainly(p, centres);
    for (size_t c = 0; c < p->colours; c++) {
        for (size_t k = 0; k < 3; k++)
            p->palette[3 * c + k] = (uint8_t)lrintf(centres[c][k]);
    }
}

/* Smooth, as a photograph is, so that the plain loop's branches are easy to predict. */
static void paint(uint8_t *picture)
{
    for (size_t i = 0; i < 3 * (size_t)WIDTH * HEIGHT; i++) {
        const size_t line = i / 3 / WIDTH;
        const double x = (double)(i / 3 % WIDTH) / (double)(60 + 25 * (i % 3));
        const double y = (double)line / (double)(90 - 20 * (i % 3));
        picture[i] = (uint8_t)(128 + 127 * sin(x) * cos(y));
    }
}

void bench_k_means(void)
{
    const size_t pixels = (size_t)WIDTH * HEIGHT;
    problem p = {open_cpu(1), pixels, 16, new_host_memory(3 * pixels), new_host_memory(pixels)};
    paint(p.picture);
    print_heading("k-means, one thread", p.ctx);
    compare((row){"600 x 400 pixels to 16 colours", NULL, 1},
            (contender){"Trivet", call_cluster, NULL, &p},
            (contender){"plain loop", cluster_plainly, NULL, &p});
    trivet_close(p.ctx);
    free(p.picture);
    free(p.entries);
}
