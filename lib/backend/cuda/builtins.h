/* The built-ins' CUDA code. It lies here, so that the rest of the library needs no toolkit. */
#ifndef TRIVET_LIB_BACKEND_CUDA_BUILTINS_H
#define TRIVET_LIB_BACKEND_CUDA_BUILTINS_H

#include <stdint.h>

/* NULL if no built-in of this release has that id. */
const void *trivet_cuda_builtin_image(uint64_t program_id);

#endif
