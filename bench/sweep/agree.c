/* Whether two sides' outputs agree. They are compared on the host, a stretch at a time. */
#include "bench/sweep/side.h"

#include "bench/common/must.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    STRETCH_BYTES = 16 << 20,
    MOMENT_SAMPLES = 1 << 16
};

/* Room is 0 or 1. What is already on the host stays there. */
static trivet_array on_host(const sweep_side *side, trivet_array stretch, int room)
{
    static trivet_array rooms[2];
    if (stretch.data)
        return stretch;
    if (!rooms[room].data)
        must(trivet_alloc_pinned(side->contender->ctx, &rooms[room], TRIVET_U8, STRETCH_BYTES));
    const trivet_array copy = trivet_view(rooms[room].data, stretch.type, stretch.count);
    must(trivet_copy(side->contender->ctx, copy, stretch));
    return copy;
}

/* Integers are read as unsigned. */
static double value_at(trivet_array array, size_t i)
{
    uint64_t bits = 0;
    if (array.type == TRIVET_F32)
        return ((const float *)array.data)[i];
    if (array.type == TRIVET_F64)
        return ((const double *)array.data)[i];
    if (array.type == TRIVET_U8)
        return ((const uint8_t *)array.data)[i];
    if (array.type == TRIVET_U16)
        return ((const uint16_t *)array.data)[i];
    memcpy(&bits, trivet_slice(array, i, 1).data, trivet_type_size(array.type));
    return (double)bits;
}

typedef struct moments {
    double mean;
    double deviation;
} moments;

static moments moments_of(trivet_array array)
{
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < array.count; i++) {
        const double value = value_at(array, i);
        sum += value;
        squares += value * value;
    }
    const double mean = sum / (double)array.count;
    return (moments){mean, sqrt(squares / (double)array.count - mean * mean)};
}

/* Of the last elements, to within six standard errors of a difference of means; or of an image's
   middle, since conventions differ at its edges. */
static bool moments_agree(const sweep_side *ours, const sweep_side *theirs, size_t operand)
{
    const size_t total = ours->arrays[operand].count;
    const size_t count = total < MOMENT_SAMPLES ? total : MOMENT_SAMPLES;
    const size_t first = (total - count) / (ours->call->takes_images ? 2 : 1);
    const moments a =
        moments_of(on_host(ours, trivet_slice(ours->arrays[operand], first, count), 0));
    const moments b =
        moments_of(on_host(theirs, trivet_slice(theirs->arrays[operand], first, count), 1));
    if (ours->call->agreement == SWEEP_SAME_MEAN)
        return fabs(a.mean - b.mean) <= 0.02 * b.mean + 0.5;
    const double slack = 6 * b.deviation * sqrt(2 / (double)count);
    return fabs(a.mean - b.mean) < slack && fabs(a.deviation - b.deviation) < slack;
}

/* How far the running totals of two histograms are apart, at the worst edge. */
static void follow_counts(trivet_array a, trivet_array b, double *apart, double *worst)
{
    for (size_t i = 0; i < a.count; i++) {
        *apart += value_at(a, i) - value_at(b, i);
        *worst = fmax(*worst, fabs(*apart));
    }
}

static bool values_are_near(const sweep_call *call, trivet_array a, trivet_array b)
{
    if (a.type == TRIVET_CF32 || a.type == TRIVET_CF64) {
        a = trivet_as_type(a, a.type == TRIVET_CF32 ? TRIVET_F32 : TRIVET_F64);
        b = trivet_as_type(b, a.type);
    }
    for (size_t i = 0; i < a.count; i++) {
        const double x = value_at(a, i);
        const double y = value_at(b, i);
        if (x != y &&
            !(fabs(x - y) <= call->absolute_error + call->relative_error * fabs(x) && isfinite(x)))
            return false;
    }
    return true;
}

static void print_first_difference(const sweep_call *call, trivet_array a, trivet_array b,
                                   size_t first)
{
    size_t i = 0;
    while (i < a.count && trivet_type_size(a.type) <= sizeof(double) &&
           values_are_near(call, trivet_slice(a, i, 1), trivet_slice(b, i, 1)))
        i++;
    if (i < a.count && trivet_type_size(a.type) <= sizeof(double))
        printf("In the next row, element %zu is %g, and the peer's is %g.\n", first + i,
               value_at(a, i), value_at(b, i));
}

static bool outputs_agree(const sweep_side *ours, const sweep_side *theirs, size_t operand)
{
    const sweep_call *call = ours->call;
    const size_t total = ours->arrays[operand].count;
    const size_t size = trivet_type_size(ours->arrays[operand].type);
    const bool may_round =
        call->agreement == SWEEP_NEAR_VALUES && theirs->contender->time != time_trivet;
    double apart = 0;
    double worst = 0;
    for (size_t first = 0; first < total; first += STRETCH_BYTES / size) {
        const size_t count =
            total - first < STRETCH_BYTES / size ? total - first : STRETCH_BYTES / size;
        const trivet_array a = on_host(ours, trivet_slice(ours->arrays[operand], first, count), 0);
        const trivet_array b =
            on_host(theirs, trivet_slice(theirs->arrays[operand], first, count), 1);
        if (memcmp(a.data, b.data, count * size) == 0 || (may_round && values_are_near(call, a, b)))
            continue;
        if (call->agreement != SWEEP_NEAR_COUNTS) {
            print_first_difference(call, a, b, first);
            return false;
        }
        follow_counts(a, b, &apart, &worst);
    }
    /* An f32 has 24 bits, so that many values of the data can lie on one edge. */
    return worst <= 4 + (double)call->length * 0x1p-19;
}

bool sides_agree(const sweep_side *ours, const sweep_side *theirs)
{
    const bool by_moments =
        ours->call->agreement == SWEEP_SAME_MOMENTS ||
        (ours->call->agreement == SWEEP_SAME_MEAN && theirs->contender->time != time_trivet);
    for (size_t i = 0; i < ours->call->operand_count; i++) {
        if (ours->call->operands[i].role == SWEEP_IN)
            continue;
        if (!(by_moments ? moments_agree(ours, theirs, i) : outputs_agree(ours, theirs, i)))
            return false;
    }
    return true;
}
