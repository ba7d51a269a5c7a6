/* The passes over a source's tree. */
#ifndef TRIVET_KERNEL_ANALYSIS_PASSES_H
#define TRIVET_KERNEL_ANALYSIS_PASSES_H

#include "syntax.h"
#include "tools/kernel/source.h"

/* rules.c. Returns whether code outside phases names memory that a phase could write. */
bool enforce_rules(const syntax *tree);

/* order.c: expressions whose value may depend on the order in which operands are evaluated. */
void find_written_pointers(const syntax *tree);
void warn_of_unordered_operands(const syntax *tree);
bool has_unordered_operands(const node *n);

/* footprint.c. Warns of large items. The rules must have been enforced. */
list measure_footprints(const syntax *tree);

/* independence.c. The rules must have been enforced. */
bool has_independent_items(const syntax *tree, symbol *function);

/* instrument.c: the source again, under other names, in the macros of language/inspection.h. */
#define COPY_PREFIX "trivet_seen_"
text instrument(const syntax *tree);

#endif
