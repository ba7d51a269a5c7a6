/* Finding nvcc where trivet-probe cannot run: in the few places where Windows has it. */
#ifndef TRIVET_KERNEL_NVCC_SEARCH_H
#define TRIVET_KERNEL_NVCC_SEARCH_H

#include "compilers.h"

/* That nvcc, and where the C compiler is cl, the flag that makes it nvcc's too. */
list nvcc_command(const compilers *c, const char *nvcc, list c_compiler);

/* The architectures, nvcc, and then its flags; or nothing. The architectures are the first of each
   family that nvcc knows, or the oldest one's PTX alone. */
list search_without_shell(const compilers *c, list c_compiler, bool is_ptx_alone);

#endif
