#include "lib/backend/cuda/builtins.h"

#include <stddef.h>

static const struct {
    uint64_t program_id;
    const uint64_t *image;
} builtins[] = {
#include "builtins_cuda.inc"
};

const void *trivet_cuda_builtin_image(uint64_t program_id)
{
    for (size_t i = 0; i < sizeof builtins / sizeof builtins[0]; i++) {
        if (builtins[i].program_id == program_id)
            return builtins[i].image;
    }
    return NULL;
}
