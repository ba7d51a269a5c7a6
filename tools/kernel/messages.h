/* What the user sees of a compiler's messages. */
#ifndef TRIVET_KERNEL_MESSAGES_H
#define TRIVET_KERNEL_MESSAGES_H

#include "source.h"

/* Stops with one line of advice for a mistake that the tool knows, and else with the compiler's
   first error. */
_Noreturn void explain_failure(const source *s, const char *said, const char *language);

/* Passes the compiler's warnings on, or explains its failure. */
void run_compiler(const source *s, list command, const char *language);

#endif
