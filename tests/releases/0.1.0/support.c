#include "support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SAMPLES = 256,
    RUBBISH = 0xa5
};

static trivet_array samples[MAX_SAMPLES];
static size_t sample_count;

void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "Failed: %s\nThe last error: %s\n", what, trivet_error());
        exit(EXIT_FAILURE);
    }
}

const char *backend_from(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Name a back end.\n", stderr);
        exit(EXIT_FAILURE);
    }
    return argv[1];
}

trivet_context *open_with(trivet_options options)
{
    trivet_options followed[4];
    memset(followed, RUBBISH, sizeof followed);
    followed[0] = options;
    followed[0].size = sizeof options;
    trivet_context *ctx;
    OK(trivet_open_with(&ctx, followed));
    return ctx;
}

static trivet_array keep(trivet_array array)
{
    EXPECT(sample_count < MAX_SAMPLES);
    return samples[sample_count++] = array;
}

trivet_array blank(trivet_type type, size_t count)
{
    const size_t bytes = count * trivet_type_size(type);
    void *data = malloc(bytes);
    if (!data)
        abort();
    return keep(trivet_view(memset(data, RUBBISH, bytes), type, count));
}

/* 24 bits from a linear congruential generator. */
static uint32_t next_bits(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return *state >> 8;
}

trivet_array floats(size_t count, uint32_t seed)
{
    const trivet_array array = blank(TRIVET_F32, count);
    for (size_t i = 0; i < count; i++)
        ((float *)array.data)[i] = (float)next_bits(&seed) * 0x1p-23F - 1;
    return array;
}

trivet_array integers(trivet_type type, size_t count, uint32_t limit, uint32_t seed)
{
    const trivet_array array = blank(type, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t value = (uint32_t)((uint64_t)next_bits(&seed) * limit >> 24);
        if (type == TRIVET_U8)
            ((uint8_t *)array.data)[i] = (uint8_t)value;
        else
            ((uint32_t *)array.data)[i] = value;
    }
    return array;
}

trivet_array on_device(trivet_context *ctx, trivet_array host)
{
    trivet_array array;
    OK(trivet_alloc(ctx, &array, host.type, host.count));
    OK(trivet_copy(ctx, array, host));
    return keep(array);
}

void free_samples(void)
{
    while (sample_count > 0) {
        trivet_array *array = &samples[--sample_count];
        if (array->buffer)
            trivet_free(array);
        else
            free(array->data);
    }
}

void show(trivet_context *ctx, const char *name, trivet_array array)
{
    if (array.buffer) {
        const trivet_array host = blank(array.type, array.count);
        OK(trivet_copy(ctx, host, array));
        array = host;
    }
    uint64_t fnv = 0xcbf29ce484222325;
    for (size_t i = 0; i < array.count * trivet_type_size(array.type); i++)
        fnv = (fnv ^ ((const uint8_t *)array.data)[i]) * 0x100000001b3;
    printf("%s %016" PRIx64 "\n", name, fnv);
}
