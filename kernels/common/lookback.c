#include "kernels/common/lookback.h"

#include "kernels/elementwise/fill.h"

enum {
    MIN_WORDS = 4096
};

trivet_status trivet_lookback_words(trivet_context *ctx, trivet_array *words, uint32_t *tag,
                                    size_t count)
{
    trivet_scratch_pool *pool = &ctx->scratch;
    if (pool->tagged_words.count < count || pool->last_tag >= UINT32_MAX - 3) {
        trivet_free(&pool->tagged_words);
        TRIVET_TRY(trivet_new_array(ctx, &pool->tagged_words, TRIVET_U64,
                                    trivet_most(count + count / 8, MIN_WORDS)));
        /* If clearing fails, the next call starts over. */
        pool->last_tag = UINT32_MAX;
        TRIVET_TRY(trivet_fill_with(ctx, pool->tagged_words, (trivet_element){0}));
        pool->last_tag = 0;
    }
    /* A launch uses its tag and the next number. */
    pool->last_tag += 2;
    *tag = pool->last_tag;
    *words = pool->tagged_words;
    return TRIVET_OK;
}
