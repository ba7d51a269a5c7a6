/* Which kernels use 64-bit atomics, which some OpenCL devices lack. This reads declarations, and
   leaves a source in which it is sure of none to the driver's compiler: see language/atomics.h. */
#ifndef TRIVET_KERNEL_WIDE_ATOMICS_H
#define TRIVET_KERNEL_WIDE_ATOMICS_H

#include "source.h"

/* TRIVET_NEEDS_WIDE_ATOMICS or 0. */
unsigned atomic_needs_of(const source *s, const signature *kernel);

/* Tells the language whether every kernel that may use one has that need. */
void put_atomic_facts(text *out, const source *s);

#endif
