/* What a kernel's code asks of a device. It is judged by the whole file, which is built as one. */
#ifndef TRIVET_KERNEL_NEEDS_H
#define TRIVET_KERNEL_NEEDS_H

#include "source.h"

/* TRIVET_NEEDS_ flags. A built-in's calls know what else they need, so it has only the first. */
unsigned needs_of(const source *s, const variant *v);

/* Whether an application's file may have both floats and doubles. */
bool mixes_precisions(const source *s);

/* Where a file that never says "double" has one all the same. */
void warn_of_double_literals(const source *s);

#endif
