/* Sorts past 2^32 elements, and with the device full. Prints TAP.
   TRIVET_TEST_HUGE names the device, which needs 40 GiB. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trivet.h>

static const size_t length = ((size_t)1 << 32) + 12345;
static trivet_context *ctx;

static void must(trivet_status status)
{
    if (status != TRIVET_OK) {
        printf("Bail out! %s\n", trivet_error());
        exit(EXIT_FAILURE);
    }
}

/* Of the keys, and of their squares. */
static void sum_up(uint32_t sums[2], trivet_array keys)
{
    must(trivet_reduce(ctx, trivet_host(&sums[0], 1), TRIVET_ADD, keys, 0));
    must(trivet_dot(ctx, trivet_host(&sums[1], 1), keys, keys, 0));
}

static bool has_sums(const uint32_t wanted[2], trivet_array keys)
{
    uint32_t sums[2];
    sum_up(sums, keys);
    return memcmp(sums, wanted, sizeof sums) == 0;
}

static uint64_t count_rises(trivet_array keys)
{
    const trivet_array earlier = trivet_slice(keys, 0, length - 1);
    trivet_array mask;
    uint64_t count = 0;
    must(trivet_alloc(ctx, &mask, TRIVET_U8, length - 1));
    must(trivet_compare(ctx, mask, TRIVET_LESS_EQUAL, earlier, trivet_slice(keys, 1, length - 1),
                        0));
    must(trivet_select(ctx, (trivet_array){0}, trivet_host(&count, 1), earlier, mask, 0));
    trivet_free(&mask);
    return count;
}

static bool fails_cleanly_when_full(const uint32_t sums[2], trivet_array keys)
{
    trivet_array ballast[64] = {0};
    for (size_t i = 0; i < 64 && trivet_alloc(ctx, &ballast[i], TRIVET_U32, length) == TRIVET_OK;)
        i++;
    const trivet_status status = trivet_sort(ctx, keys, 0);
    for (size_t i = 0; i < 64; i++)
        trivet_free(&ballast[i]);
    return status == TRIVET_ERROR_MEMORY && has_sums(sums, keys) &&
           count_rises(keys) < length / 3 * 2;
}

int main(void)
{
    const char *selector = getenv("TRIVET_TEST_HUGE");
    if (!selector) {
        puts("1..0 # SKIP TRIVET_TEST_HUGE names no device");
        return EXIT_SUCCESS;
    }
    trivet_array keys;
    uint32_t sums[2];
    must(trivet_open(&ctx, selector));
    must(trivet_alloc(ctx, &keys, TRIVET_U32, length));
    must(trivet_random_bits(ctx, keys, 1, 0, 0, 0));
    sum_up(sums, keys);
    const bool can_fill = strcmp(trivet_backend_name(ctx), "cuda") == 0;
    const bool is_whole = !can_fill || fails_cleanly_when_full(sums, keys);
    printf("%sok 1 - a full device leaves the keys whole%s\n", is_whole ? "" : "not ",
           can_fill ? "" : " # SKIP this back end may promise more memory than it has");
    must(trivet_sort(ctx, keys, 0));
    const bool is_sorted = has_sums(sums, keys) && count_rises(keys) == length - 1;
    printf("%sok 2 - sort and select past 2^32 elements\n1..2\n", is_sorted ? "" : "not ");
    trivet_free(&keys);
    trivet_close(ctx);
    return is_whole && is_sorted ? EXIT_SUCCESS : EXIT_FAILURE;
}
