/* The words are a cached table, so that they are cleared only when they are new. */
#include "kernels/common/lookback.h"

#include "kernels/common/fill.h"

enum {
    MIN_WORDS = 4096,
    WORDS_PER_TILE = 2,
    /* More than memory moves while one load waits, and far less than the cache holds. */
    TRAFFIC_AHEAD_PER_UNIT = 32 << 10,
    /* When the tags run out, a new era gets new words. */
    TAGS_PER_ERA = 1 << 30
};

static trivet_status clear(trivet_context *ctx, trivet_array words, const void *era)
{
    (void)era;
    return trivet_fill_with(ctx, words, (trivet_element){0});
}

trivet_status trivet_lookback_words(trivet_context *ctx, trivet_array *words, uint32_t *tag,
                                    size_t tiles)
{
    /* Borrowing moves the mark on, so no two launches see the same one. */
    const trivet_scratch_mark serial = trivet_mark_scratch(ctx);
    const uint64_t era = serial / TAGS_PER_ERA;
    size_t count = MIN_WORDS;
    while (count < WORDS_PER_TILE * tiles)
        count *= 2;
    *tag = 2 * (uint32_t)(serial % TAGS_PER_ERA + 1);
    return trivet_borrow_table(ctx, words,
                               &(trivet_table_request){clear, TRIVET_U64, count, &era, sizeof era});
}

trivet_status trivet_borrow_zeros(trivet_context *ctx, trivet_array *zeros, size_t count)
{
    /* Under a limit, the application counts on every byte. */
    size_t rounded = trivet_has_memory_limit(ctx) ? count : MIN_WORDS;
    while (rounded < count)
        rounded *= 4;
    TRIVET_TRY(trivet_borrow_table(ctx, zeros,
                                   &(trivet_table_request){clear, TRIVET_U32, rounded, "", 1}));
    *zeros = trivet_slice(*zeros, 0, count);
    return TRIVET_OK;
}

trivet_status trivet_tickets(trivet_context *ctx, trivet_array *tickets)
{
    return trivet_borrow_table(ctx, tickets, &(trivet_table_request){clear, TRIVET_U32, 1, "", 1});
}

int trivet_elements_ahead(const trivet_context *ctx, size_t bytes_moved)
{
    return (int)(trivet_abilities_of(ctx)->units * (TRAFFIC_AHEAD_PER_UNIT / bytes_moved));
}
