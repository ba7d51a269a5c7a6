/* Elements of every type as bits, with a reference for conversions that shares nothing with the
   library's. A complex element is two parts. */
#ifndef TRIVET_TESTS_FORMATS_H
#define TRIVET_TESTS_FORMATS_H

#include "tests/suite/support/sample.h"

size_t parts_in(trivet_type type);
trivet_type part_of(trivet_type type);

/* For a type that is not complex. */
bool has_fraction(trivet_type type);
long double decode(trivet_type type, uint64_t bits);
uint64_t encode(trivet_type type, long double value, unsigned flags);
uint64_t converted_bits(trivet_type to, trivet_type from, uint64_t bits, unsigned flags);

/* Often a tie or next to one, for some narrower type, or else at the end of a type's range. */
uint64_t hard_bits(trivet_type type);

/* A sample of unsigned words, one for each part, that hold hard_bits. It may start at any word. */
sample *new_parts(trivet_type type, size_t count);

#endif
