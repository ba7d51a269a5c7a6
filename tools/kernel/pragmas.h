/* The directives that only built-ins have:

   #pragma trivet types f32 words integers:u64 numbers:T
       A variant for each type, with T and its macros defined. After a colon comes T2, where T means
       the same type again. The sets are in types.h.
   #pragma trivet gpu_only
       The family has CPU code of its own, and plans the grid of each group kernel.
   #pragma trivet per_architecture
       nvcc compiles the source for each GPU, and not once for the oldest, so it can test which.
   #pragma trivet elementwise [PARAMETER]...
       The kernels run through kernels/common/map.h. The arrays named are indexed freely. */
#ifndef TRIVET_KERNEL_PRAGMAS_H
#define TRIVET_KERNEL_PRAGMAS_H

#include "source.h"

/* The words are those after "#pragma trivet". */
void obey_pragma(source *s, place at, const char *const *word);

/* "unordered NAME..." and "unchecked NAME..." spare users' kernels some or all of the checking
   mode. The first of these stops if a name is no kernel's; the second gives flags of
   trivet/generated.h. */
void check_exemptions(const source *s);
unsigned exemptions_of(const source *s, const signature *kernel);

#endif
