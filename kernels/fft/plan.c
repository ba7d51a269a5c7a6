#include "kernels/fft/plan.h"

#include <trivet/fft.h>

enum {
    /* Five stages of a longer transform would not split into two passes that a GPU can hold. */
    MAX_IN_FIVE_STAGES = 1 << 18
};

typedef struct search {
    size_t count;
    size_t radices[TRIVET_FFT_MAX_STAGES];
    size_t best[TRIVET_FFT_MAX_STAGES];
    size_t best_sum;
} search;

static bool is_smooth(size_t length)
{
    static const size_t primes[] = {3, 5, 7, 11, 13};
    length >>= __builtin_ctzll(length);
    for (size_t i = 0; i < TRIVET_COUNT_OF(primes) && length > 1; i++) {
        while (length % primes[i] == 0)
            length /= primes[i];
    }
    return length == 1;
}

static bool can_reach(size_t radix, size_t count, size_t length)
{
    size_t reach = 1;
    for (; count > 0 && reach < length; count--)
        reach *= radix;
    return reach >= length;
}

/* Finds the falling radices that have the least sum, and of those the first in this order. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each stage */
static void find_radices(search *s, size_t done, size_t left, size_t max_radix, size_t sum)
{
    if (done == s->count) {
        if (sum < s->best_sum) {
            s->best_sum = sum;
            memcpy(s->best, s->radices, done * sizeof *s->best);
        }
        return;
    }
    for (size_t radix = trivet_min(max_radix, left);
         radix > 1 && can_reach(radix, s->count - done, left); radix--) {
        if (left % radix != 0)
            continue;
        s->radices[done] = radix;
        find_radices(s, done + 1, left / radix, radix, sum + radix);
    }
}

trivet_twiddles trivet_place_twiddles(size_t first, size_t order, size_t columns)
{
    if (order <= TRIVET_FFT_MAX_DIRECT)
        return (trivet_twiddles){(uint32_t)first, (uint32_t)(columns + FFT_OVERHANG)};
    const uint32_t low_bits = (uint32_t)(65 - __builtin_clzll(columns - 1)) / 2;
    const uint32_t high_offset = (1U << low_bits) + FFT_OVERHANG;
    return (trivet_twiddles){(uint32_t)first, high_offset + (uint32_t)(columns >> low_bits) + 2,
                             low_bits, high_offset};
}

static void add_stage(trivet_fft_plan *plan, size_t radix)
{
    const size_t left =
        plan->stage_count > 0 ? plan->stages[plan->stage_count - 1].columns : plan->length;
    trivet_fft_stage *stage = &plan->stages[plan->stage_count++];
    *stage = (trivet_fft_stage){radix, left / radix};
    if (stage->columns == 1)
        return;
    stage->twiddles = trivet_place_twiddles(plan->table_end, left, stage->columns);
    plan->table_end += (radix - 1) * stage->twiddles.pitch;
}

bool trivet_plan_fft(trivet_fft_plan *plan, size_t length)
{
    plan->length = length;
    plan->stage_count = plan->table_end = 0;
    if (length == 1 || !is_smooth(length))
        return length == 1;
    search s;
    s.best_sum = SIZE_MAX;
    for (s.count = 0; s.best_sum == SIZE_MAX;) {
        s.count += s.count == 4 && length > MAX_IN_FIVE_STAGES ? 2 : 1;
        find_radices(&s, 0, length, FFT_MAX_RADIX, 0);
    }
    /* An even number of radices is dealt to two halves, there and back, so that those are alike. */
    for (size_t half = 0; half < 2; half++) {
        for (size_t i = 0; i < s.count; i++) {
            if ((s.count % 2 == 0 ? (i + 1) / 2 % 2 : 0) == half)
                add_stage(plan, s.best[i]);
        }
    }
    return true;
}

void trivet_reverse_plan(trivet_fft_plan *plan, const trivet_fft_plan *model)
{
    plan->length = model->length;
    plan->stage_count = 0;
    plan->table_end = model->table_end;
    for (size_t i = model->stage_count; i-- > 0;)
        add_stage(plan, model->stages[i].radix);
}

size_t trivet_padded_length(size_t length)
{
    const size_t needed = 2 * length - 1;
    const size_t step = (size_t)1 << (61 - __builtin_clzll(needed));
    return trivet_divide_up(needed, step) * step;
}

size_t trivet_next_fast_length(size_t length)
{
    if (length <= 1 || length > TRIVET_FFT_MAX_LENGTH)
        return length <= 1;
    size_t best = TRIVET_FFT_MAX_LENGTH;
    for (size_t sevens = 2; sevens < best; sevens *= 7) {
        for (size_t fives = sevens; fives < best; fives *= 5) {
            for (size_t threes = fives; threes < best; threes *= 3) {
                size_t fast = threes;
                while (fast < length)
                    fast *= 2;
                best = trivet_min(best, fast);
            }
        }
    }
    return best;
}
