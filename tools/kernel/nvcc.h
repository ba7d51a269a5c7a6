/* Turning a source into a fatbin. */
#ifndef TRIVET_KERNEL_NVCC_H
#define TRIVET_KERNEL_NVCC_H

#include "source.h"

typedef struct nvcc {
    const char *program; /* NULL if there is none */
    list flags;
    const char *architectures; /* numbers, separated by commas or spaces */
} nvcc;

text compile_cuda(const source *s, const nvcc *compiler);

#endif
