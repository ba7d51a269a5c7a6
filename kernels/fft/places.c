#include "kernels/fft/places.h"

#include "kernels/fft/gpu_shape.h"

trivet_fft_digits trivet_digits_of(const trivet_fft_step *stages)
{
    trivet_fft_digits d = {0};
    for (size_t s = stages->first_stage; s < stages->end_stage; s++)
        d.radices[d.count++] = (uint32_t)stages->plan->stages[s].radix;
    return d;
}

static uint32_t length_of(const trivet_fft_digits *d, uint32_t first_digit)
{
    uint32_t length = 1;
    for (uint32_t digit = first_digit; digit < d->count; digit++)
        length *= d->radices[digit];
    return length;
}

uint32_t trivet_digit_pitch(const trivet_fft_digits *d, uint32_t digit)
{
    return length_of(d, digit + 1) | (digit == 0);
}

size_t trivet_line_span(const trivet_fft_digits *d)
{
    return d->count > 0 ? (size_t)d->radices[0] * trivet_digit_pitch(d, 0) : 1;
}

static uint32_t count_for(const trivet_fft_digits *d, uint32_t digit)
{
    return length_of(d, 0) / (digit < d->count ? d->radices[digit] : 1);
}

uint32_t trivet_first_entry(const trivet_fft_digits *d, uint32_t digit, bool is_reversed)
{
    uint32_t first = is_reversed ? count_for(d, digit) : 0;
    for (uint32_t earlier = 0; earlier < digit; earlier++)
        first += 2 * count_for(d, earlier);
    return first;
}

/* Of the digits from lowest on, in the direction of the higher ones: the index that they make. */
static uint32_t index_of(const trivet_fft_digits *shape, const uint32_t *digits, int lowest,
                         int end)
{
    const int step = lowest < end ? 1 : -1;
    uint32_t index = 0;
    for (int d = end - step; d != lowest - step; d -= step)
        index = index * shape->radices[d] + digits[d];
    return index;
}

static uint32_t place_of(const trivet_fft_digits *shape, const uint32_t *digits)
{
    uint32_t place = 0;
    for (uint32_t d = 0; d < shape->count; d++)
        place += digits[d] * trivet_digit_pitch(shape, d);
    return place;
}

/* Counts with the first digit as the lowest, or as the highest, and passes over one. */
static void count_on(const trivet_fft_digits *shape, uint32_t *digits, bool is_first_lowest,
                     uint32_t skipped)
{
    for (uint32_t i = 0; i < shape->count; i++) {
        const uint32_t d = is_first_lowest ? i : shape->count - 1 - i;
        if (d == skipped)
            continue;
        if (++digits[d] < shape->radices[d])
            return;
        digits[d] = 0;
    }
}

/* Neighbouring butterflies differ in the first digit where they can, and so use different banks.
   The index is the column for its twiddles, or after the last stage that of its first result. */
static void write_butterflies(uint32_t *entries, const trivet_fft_digits *shape, uint32_t digit,
                              bool is_reversed)
{
    const int last = (int)shape->count - 1;
    uint32_t digits[TRIVET_FFT_MAX_DIGITS] = {0};
    const uint32_t count = count_for(shape, digit);
    for (uint32_t i = 0; i < count; i++, count_on(shape, digits, digit > 0, digit)) {
        uint32_t index = i;
        if (is_reversed && digit > 0)
            index = index_of(shape, digits, 0, (int)digit);
        else if (!is_reversed && (int)digit < last)
            index = index_of(shape, digits, last, (int)digit);
        entries[i] = index << FFT_PLACE_BITS | place_of(shape, digits);
    }
}

static trivet_status fill(trivet_context *ctx, trivet_array table, const void *key)
{
    const trivet_fft_digits *d = key;
    const uint32_t length = length_of(d, 0);
    trivet_array draft;
    TRIVET_TRY(trivet_host_scratch(ctx, &draft, TRIVET_U32, table.count));
    uint32_t *entries = draft.data;
    for (int is_reversed = 0; is_reversed < 2; is_reversed++) {
        uint32_t *places = entries + trivet_first_entry(d, d->count, is_reversed);
        uint32_t digits[TRIVET_FFT_MAX_DIGITS] = {0};
        for (uint32_t digit = 0; digit < d->count; digit++)
            write_butterflies(entries + trivet_first_entry(d, digit, is_reversed), d, digit,
                              is_reversed);
        for (uint32_t j = 0; j < length;
             j++, count_on(d, digits, is_reversed, TRIVET_FFT_MAX_DIGITS))
            places[j] = place_of(d, digits);
    }
    return trivet_upload(ctx, table, draft);
}

trivet_status trivet_borrow_entries(trivet_context *ctx, trivet_array *entries,
                                    const trivet_fft_digits *d)
{
    return trivet_borrow_table(ctx, entries,
                               &(trivet_table_request){fill, TRIVET_U32,
                                                       trivet_first_entry(d, d->count + 1, false),
                                                       d, sizeof *d});
}
