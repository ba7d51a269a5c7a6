/* What the tool learns by parsing a source's bodies. It goes without if it has no C preprocessor,
   or if the source uses an extension of C. */
#ifndef TRIVET_KERNEL_ANALYSIS_H
#define TRIVET_KERNEL_ANALYSIS_H

#include "tools/kernel/source.h"

/* Stops with an error where the source breaks a rule of the language. The compiler may be empty. */
analysis analyse(const source *s, list c_compiler);

/* For a source that compiles: says so if the analysis was tried and stopped short. */
void note_incomplete_analysis(const source *s);

/* Zeros if unknown. */
footprint footprint_of(const source *s, const signature *kernel);

#endif
