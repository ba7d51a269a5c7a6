/* Trials: small problems that reach a GPU program's paths. A trial's steps are taken on the device
   and on the CPU, on the same drawn arrays, and every bit of every array must then agree.

   A trial should need no program that the calls of its own do not, and never one whose trial needs
   it. It must meet no denormal and no NaN, on which sound devices may differ. */
#ifndef TRIVET_KERNELS_COMMON_TRIAL_H
#define TRIVET_KERNELS_COMMON_TRIAL_H

#include "lib/family.h"

#include <trivet.h>

enum {
    TRIVET_MAX_DRAWN = 6, /* arrays in one step */
    /* Gives a map whole batches, whole groups and part of one. */
    TRIVET_MAP_LENGTH = 5003
};

struct trivet_trial {
    trivet_context *ctx;
    trivet_type type;
    trivet_type type2;

    bool is_skewed; /* each trial runs twice, and then its arrays start off any alignment */
    uint64_t random;
    uint64_t digest;
    trivet_status status;
    trivet_reason failure;
    size_t drawn_count;
    trivet_array drawn[TRIVET_MAX_DRAWN]; /* with their margins */
};

/* These make an array where the context works, which lasts until the end of the step. */

/* Integers have any value, and floats are between -4 and 4. */
trivet_array trivet_draw(trivet_trial *t, trivet_type type, size_t count);

/* From low, and below high. */
trivet_array trivet_draw_between(trivet_trial *t, trivet_type type, size_t count, double low,
                                 double high);

/* Values that the operation can combine by the thousand, and still be told from a constant. */
trivet_array trivet_draw_for(trivet_trial *t, trivet_type type, size_t count, trivet_op op);

/* With a gap after each row. */
trivet_matrix trivet_draw_matrix(trivet_trial *t, trivet_type type, size_t rows, size_t columns);

/* Makes the call, unless something has failed, and takes in its status and the drawn arrays. */
#define TRIVET_STEP(t, call) trivet_end_step(t, (t)->status == TRIVET_OK ? (call) : TRIVET_OK)
void trivet_end_step(trivet_trial *t, trivet_status status);

/* The variants are a generated header's VARIANTS_OF_NAME, for any kernel of the program. */
typedef struct trivet_trial_entry {
    const trivet_variant *variants;
    void (*steps)(trivet_trial *t);
    bool (*suits)(const trivet_abilities *can);
} trivet_trial_entry;

/* Each kernels/NAME/trials.c defines trivet_NAME_trials, which ends with an empty entry. */
#define TRIVET_TRIALS(family)                                                                      \
    extern const trivet_trial_entry trivet_##family##_trials[];                                    \
    const trivet_trial_entry trivet_##family##_trials[]

#endif
