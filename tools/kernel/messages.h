/* What the user sees of a compiler's messages. */
#ifndef TRIVET_KERNEL_MESSAGES_H
#define TRIVET_KERNEL_MESSAGES_H

#include "source.h"

/* Runs a compiler on the source, and passes its warnings on. If it fails, the tool stops with one
   line of advice for a mistake that it knows, and else with the compiler's first error. */
void run_compiler(const source *s, list command, const char *language);

#endif
