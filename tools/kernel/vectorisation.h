/* --explain-vectorisation: which loops over items the C compiler did not vectorise, and why. */
#ifndef TRIVET_KERNEL_VECTORISATION_H
#define TRIVET_KERNEL_VECTORISATION_H

#include "source.h"

/* Compiles the source with gcc or clang, and prints a note for each such EACH or PHASE. */
void explain_vectorisation(const source *s, const list *compiler, bool is_proven_unfused);

#endif
