/* The built-in programs, as the runtime sees them. kernels/common/builtins.c has the list. */
#ifndef TRIVET_LIB_DEVICE_BUILTINS_H
#define TRIVET_LIB_DEVICE_BUILTINS_H

#include "lib/backend/abilities.h"

#include <trivet/generated.h>

typedef struct trivet_trial trivet_trial;

/* One instance of a .trv file, by any of its kernels. */
typedef struct trivet_variant {
    const trivet_kernel *kernel;
    trivet_type type; /* T and T2, or TRIVET_UNTYPED */
    trivet_type type2;
} trivet_variant;

typedef struct trivet_builtin {
    const char *family;
    trivet_variant variant;
    void (*steps)(trivet_trial *trial);
    bool (*suits)(const trivet_abilities *can); /* NULL if any device may be given it */
} trivet_builtin;

/* False if there is none such. */
bool trivet_builtin_at(size_t index, trivet_builtin *builtin);
bool trivet_find_builtin(uint64_t program_id, uint32_t variant, trivet_builtin *builtin);

void trivet_name_builtin(const trivet_builtin *builtin, char *name, size_t size);

/* Takes the steps on both contexts. Fails if one of them does; else tells whether they agree. */
trivet_status trivet_run_trial(const trivet_builtin *builtin, trivet_context *ctx,
                               trivet_context *reference, bool *is_right);

#endif
