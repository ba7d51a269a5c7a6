/* A GPU copies as it maps, by a walk. */
#include "kernels/common/strided.h"
#include "kernels/common/strided_kernels.h"
#include "kernels/common/tensor_map.h"

enum {
    OUT,
    IN,
    BOTH
};

/* Turns elements into the widest words that all the runs are made of. The axis along the runs is
   taken away, and this gives their length. */
static size_t cut_into_words(trivet_tensor *pair)
{
    const size_t size = trivet_type_size(pair->array.type);
    const size_t last = pair->rank - 1;
    const bool has_runs = pair[OUT].strides[last] == 1 && pair[IN].strides[last] == 1;
    const size_t run = has_runs ? pair->shape[last] * size : size;
    size_t bits = sizeof(uint64_t) | run;
    for (trivet_tensor *t = pair; t < pair + BOTH; t++) {
        t->rank -= has_runs;
        bits |= trivet_start_of(&t->array);
        for (size_t axis = 0; axis < t->rank; axis++)
            bits |= (size_t)t->strides[axis] * size;
    }
    const size_t word = trivet_common_alignment(bits);
    for (trivet_tensor *t = pair; t < pair + BOTH; t++) {
        t->array = trivet_retype(t->array, trivet_integer_type(word, false));
        for (size_t axis = 0; axis < t->rank; axis++)
            t->strides[axis] = t->strides[axis] * (ptrdiff_t)size / (ptrdiff_t)word;
    }
    return run / word;
}

trivet_status trivet_copy_strided_on_gpu(trivet_context *ctx, const trivet_tensor *out,
                                         const trivet_tensor *in)
{
    const trivet_tensor_map map = {.variants = VARIANTS_OF_copy_units};
    trivet_tensor pair[BOTH] = {*out, *in};
    const size_t run = cut_into_words(pair);
    /* A complex number may be two words, and have no axis to spare for them. */
    const size_t launches = pair->rank == TRIVET_MAX_RANK ? run : 1;
    for (size_t word = 0; word < launches; word++) {
        trivet_tensor words[BOTH] = {pair[OUT], pair[IN]};
        for (trivet_tensor *t = words; t < words + BOTH; t++) {
            t->array = trivet_slice(t->array, word, t->array.count - (launches - 1));
            if (t->rank < TRIVET_MAX_RANK) {
                t->shape[t->rank] = run;
                t->strides[t->rank++] = 1;
            }
        }
        TRIVET_TRY(trivet_map_on_gpu(ctx, &map, words, BOTH));
    }
    return TRIVET_OK;
}
