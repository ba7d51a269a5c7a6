/* Turning a source into PTX with clang, which needs no CUDA toolkit. */
#ifndef TRIVET_KERNEL_PTX_H
#define TRIVET_KERNEL_PTX_H

#include "source.h"

/* Apple's clang does not. An empty command does not either. */
bool makes_ptx(list clang);

/* A source may be valid and still need the toolkit, for a function that only it has. That is fatal
   if CUDA is required. Otherwise it draws a warning, and the text is empty. */
text compile_ptx(const source *s, list clang, bool is_required);

#endif
