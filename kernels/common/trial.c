#include "kernels/common/trial.h"

#include "kernels/common/element.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 64 /* elements on either side, in which a stray store shows */
};

typedef struct spread {
    double low;
    double high;       /* for integers, equal to low if they have any value */
    uint64_t set_bits; /* of such integers */
} spread;

static uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static trivet_element next_element(trivet_trial *t, trivet_type type, spread s)
{
    const uint64_t bits = mix(++t->random);
    if (trivet_is_float(type))
        return trivet_element_of(type, s.low + (s.high - s.low) * (double)(bits >> 11) * 0x1p-53);
    if (s.low == s.high)
        return (trivet_element){.u64 = bits | s.set_bits};
    return (trivet_element){.i64 = (int64_t)s.low + (int64_t)(bits % (uint64_t)(s.high - s.low))};
}

static void note_status(trivet_trial *t, trivet_status status)
{
    if (t->status != TRIVET_OK || status == TRIVET_OK)
        return;
    t->status = status;
    t->failure = *trivet_why();
}

/* After a failure it gives an empty array, with which the step's call does nothing. */
static trivet_array draw(trivet_trial *t, trivet_type type, size_t count, spread s)
{
    const size_t size = trivet_type_size(type);
    const size_t total = MARGIN + count + MARGIN;
    char *values = t->status == TRIVET_OK ? malloc(total * size) : NULL;
    if (!values) {
        note_status(t, TRIVET_OUT_OF_MEMORY());
        return (trivet_array){.type = type};
    }
    for (size_t i = 0; i < total; i++)
        memcpy(values + i * size, next_element(t, type, s).bytes, size);
    trivet_array *whole = &t->drawn[t->drawn_count++];
    *whole = trivet_view(values, type, total);
    if (!trivet_is_cpu(t->ctx)) {
        note_status(t, trivet_alloc(t->ctx, whole, type, total));
        note_status(t, trivet_copy(t->ctx, *whole, trivet_view(values, type, total)));
        free(values);
    }
    return t->status == TRIVET_OK ? trivet_slice(*whole, MARGIN + t->is_skewed, count)
                                  : (trivet_array){.type = type};
}

trivet_array trivet_draw(trivet_trial *t, trivet_type type, size_t count)
{
    return trivet_draw_for(t, type, count, TRIVET_ADD);
}

trivet_array trivet_draw_between(trivet_trial *t, trivet_type type, size_t count, double low,
                                 double high)
{
    return draw(t, type, count, (spread){low, high});
}

trivet_array trivet_draw_for(trivet_trial *t, trivet_type type, size_t count, trivet_op op)
{
    if (!trivet_is_float(type))
        return draw(t, type, count, (spread){.set_bits = op == TRIVET_MUL});
    return draw(t, type, count, op == TRIVET_MUL ? (spread){0.99, 1.01} : (spread){-4, 4});
}

trivet_matrix trivet_draw_matrix(trivet_trial *t, trivet_type type, size_t rows, size_t columns)
{
    const size_t stride = trivet_divide_up(columns + 1, 16) * 16 + t->is_skewed;
    return trivet_as_matrix(trivet_draw(t, type, rows * stride), rows, columns, stride);
}

static void digest(trivet_trial *t, trivet_array array)
{
    const size_t count = trivet_divide_up(trivet_bytes_of(array), sizeof(uint64_t));
    uint64_t *words = calloc(count, sizeof *words);
    if (!words) {
        note_status(t, TRIVET_OUT_OF_MEMORY());
        return;
    }
    note_status(t, trivet_copy(t->ctx, trivet_view(words, array.type, array.count), array));
    for (size_t i = 0; i < count; i++)
        t->digest = mix(t->digest + 1) ^ words[i];
    free(words);
}

void trivet_end_step(trivet_trial *t, trivet_status status)
{
    note_status(t, status);
    trivet_release_scratch(t->ctx, 0);
    for (size_t i = 0; i < t->drawn_count; i++) {
        if (t->status == TRIVET_OK)
            digest(t, t->drawn[i]);
        if (t->drawn[i].buffer)
            trivet_free(&t->drawn[i]);
        else
            free(t->drawn[i].data);
    }
    t->drawn_count = 0;
}

static trivet_status take_steps(const trivet_builtin *builtin, trivet_context *ctx,
                                uint64_t *result)
{
    trivet_trial t = {ctx, builtin->variant.type, builtin->variant.type2};
    builtin->steps(&t);
    t.is_skewed = true;
    builtin->steps(&t);
    if (t.status != TRIVET_OK)
        *trivet_why() = t.failure;
    *result = t.digest;
    return t.status;
}

trivet_status trivet_run_trial(const trivet_builtin *builtin, trivet_context *ctx,
                               trivet_context *reference, bool *is_right)
{
    uint64_t expected;
    uint64_t found;
    TRIVET_TRY(take_steps(builtin, reference, &expected));
    TRIVET_TRY(take_steps(builtin, ctx, &found));
    *is_right = found == expected;
    return TRIVET_OK;
}
