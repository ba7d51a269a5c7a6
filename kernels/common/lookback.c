/* The words are a cached table, so that they are cleared only when they are new. */
#include "kernels/common/lookback.h"

#include "kernels/common/fill.h"

enum {
    MIN_WORDS = 4096,
    WORDS_PER_TILE = 2,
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
