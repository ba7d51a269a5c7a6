/* Built with -O3 -march=native, and free to fuse multiplies and adds. It has Trivet's math
   functions, since the C library's would not vectorise. */
#include "bench/language/direct.h"

#include <math.h>

#define TRIVET_CPU 1
#define TRIVET_INLINE static inline __attribute__((always_inline, unused))
#include "language/division.h"
#include "language/math.h"

#include "language/trigonometry.h"

#include "language/random.h"

#include "bench/language/shared.h"

static void run_saxpy(int n, float a, const float *restrict x, float *restrict y)
{
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        y[i] = a * x[i] + y[i];
}

static void run_stencil(long side, float *restrict out, const float *restrict in,
                        stencil_weights weights)
{
#pragma omp parallel for firstprivate(weights)
    for (long y = 0; y < side; y++) {
#pragma omp simd
        for (long x = 0; x < side; x++) {
            float sum = 0;
            for (int row = 0; row < 5; row++) {
                for (int column = 0; column < 5; column++)
                    sum += weights.at[row][column] * in[(y + row) * (side + 4) + x + column];
            }
            out[y * side + x] = sum;
        }
    }
}

static void run_pricer(int n, float *restrict payoffs, call_option o)
{
    enum {
        PART = 4096
    };
#pragma omp parallel for firstprivate(o)
    for (int first = 0; first < n; first += PART) {
        for (int i = first; i < first + PART; i++)
            payoffs[i] = direct_paths(i, o.spot, o.strike, o.rate, o.volatility, o.years);
    }
}

static void run_n_body(const problem *p)
{
    const float *x = p->in[0].data, *y = p->in[1].data, *z = p->in[2].data, *mass = p->in[3].data;
    float *vx = p->out[0].data, *vy = p->out[1].data, *vz = p->out[2].data;
    const float factor = p->factor;
    const int n = p->size;
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        float ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
        for (int j = 0; j < n; j++) {
            const float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
            const float pull = direct_pull(dx, dy, dz, mass[j], factor);
            ax += dx * pull;
            ay += dy * pull;
            az += dz * pull;
        }
        vx[i] += factor * ax;
        vy[i] += factor * ay;
        vz[i] += factor * az;
    }
}

void direct_openmp(void *data)
{
    const problem *p = data;
    if (p->kernel == SAXPY)
        run_saxpy(p->size, p->factor, p->in[0].data, p->out[0].data);
    else if (p->kernel == STENCIL)
        run_stencil(p->size, p->out[0].data, p->in[0].data, p->weights);
    else if (p->kernel == PRICER)
        run_pricer(p->size, p->out[0].data, p->option);
    else
        run_n_body(p);
}
