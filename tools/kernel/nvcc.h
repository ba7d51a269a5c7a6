/* Turning a source into a fatbin. */
#ifndef TRIVET_KERNEL_NVCC_H
#define TRIVET_KERNEL_NVCC_H

#include "compilers.h"

/* The start of the command: nvcc, its flags and its architectures. Empty if there is no nvcc,
   which needs no explaining if there is a fallback. */
list find_nvcc(const source *s, const compilers *c, list c_compiler, bool has_fallback);

text compile_cuda(const source *s, list nvcc);

#endif
