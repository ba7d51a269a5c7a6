/* The steps of a filter. A box has copies of its own, in which only the adds are left. */
#include "kernels/image/cpu_block.h"

enum {
    /* Independent sums, to hide an add's latency and share each weight's load. */
    SUMS_AT_ONCE = 2 * TRIVET_BLOCK_REGISTERS
};

HELPER void sum_taps(trivet_sink out, const float *const *rows, trivet_window w, bool is_box)
{
    for (size_t i = 0; i < out.count; i += SUMS_AT_ONCE * LANES) {
        floats sums[SUMS_AT_ONCE];
#pragma GCC unroll 16
        for (size_t v = 0; v < SUMS_AT_ONCE; v++)
            sums[v] = (is_box ? 1 : w.weights[0]) * load(rows[0] + i + v * LANES);
        for (size_t y = 0; y < w.down; y++) {
            for (size_t x = y == 0; x < w.across; x++) {
                const float weight = is_box ? 1 : w.weights[y * w.stride + x];
                const float *from = rows[y] + i + x * w.step;
#pragma GCC unroll 16
                for (size_t v = 0; v < SUMS_AT_ONCE; v++)
                    sums[v] += weight * load(from + v * LANES);
            }
        }
#pragma GCC unroll 16
        for (size_t v = 0; v < SUMS_AT_ONCE; v++)
            sums[v] *= is_box ? w.scale : 1;
        put(&out, i, sums);
        put(&out, i + BLOCK_LENGTH, sums + TRIVET_BLOCK_REGISTERS);
    }
}

static void weigh(trivet_sink out, const float *const *rows, const trivet_window *window)
{
    if (window->weights)
        sum_taps(out, rows, *window, false);
    else
        sum_taps(out, rows, *window, true);
}

HELPER void add_terms(floats *sums, bool is_first, float weight, const float *from)
{
#pragma GCC unroll 16
    for (size_t v = 0; v < TRIVET_BLOCK_REGISTERS; v++) {
        if (is_first)
            sums[v] = weight * load(from + v * LANES);
        else
            sums[v] += weight * load(from + v * LANES);
    }
}

HELPER void sum_both_ways(trivet_sink out, const float *in, float *const *ring,
                          trivet_window across, trivet_window down, size_t taps, bool is_box)
{
    float weights[2][TRIVET_MAX_FUSED_TAPS];
    float *rows[TRIVET_MAX_FUSED_TAPS];
#pragma GCC unroll 16
    for (size_t t = 0; t < taps; t++) {
        weights[0][t] = is_box ? 1 : across.weights[t];
        weights[1][t] = is_box ? 1 : down.weights[t];
        rows[t] = ring[t];
    }
    for (size_t i = 0; i < out.count; i += BLOCK_LENGTH) {
        floats along[TRIVET_BLOCK_REGISTERS];
        floats sums[TRIVET_BLOCK_REGISTERS];
#pragma GCC unroll 16
        for (size_t t = 0; t < taps; t++)
            add_terms(along, t == 0, weights[0][t], in + i + t * across.step);
#pragma GCC unroll 16
        for (size_t t = 0; t < taps - 1; t++)
            add_terms(sums, t == 0, weights[1][t], rows[t] + i);
        store_floats(rows[0] + i, along);
#pragma GCC unroll 16
        for (size_t v = 0; v < TRIVET_BLOCK_REGISTERS; v++)
            sums[v] = (sums[v] + weights[1][taps - 1] * along[v]) * (is_box ? down.scale : 1);
        put(&out, i, sums);
    }
}

static void weigh_both_ways(trivet_sink out, const float *in, float *const *ring,
                            const trivet_window *across, const trivet_window *down)
{
    if (across->across == 3 && across->weights)
        sum_both_ways(out, in, ring, *across, *down, 3, false);
    else if (across->across == 3)
        sum_both_ways(out, in, ring, *across, *down, 3, true);
    else if (across->weights)
        sum_both_ways(out, in, ring, *across, *down, 5, false);
    else
        sum_both_ways(out, in, ring, *across, *down, 5, true);
}
