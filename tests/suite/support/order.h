/* Reference comparisons, and moves that keep every bit of a NaN. */
#ifndef TRIVET_TESTS_ORDER_H
#define TRIVET_TESTS_ORDER_H

#include "tests/suite/support/sample.h"

uint64_t bits_at(const sample *s, size_t i);
void copy_element(sample *to, size_t i, const sample *from, size_t j);

/* Gives some elements any bits at all, and some of those a NaN's exponent. Sends them. */
void sprinkle_any_bits(sample *s);

/* Negative if a[i] sorts before b[j], and 0 only for equal bits. */
int compare_in_sorted_order(const sample *a, size_t i, const sample *b, size_t j, unsigned flags);

bool holds(trivet_comparison comparison, const sample *a, size_t i, const sample *b, size_t j);

/* EXPECT, with NaNs' signs and payloads too. */
#define EXPECT_BITS(s) expect_bits_at(s, __FILE__, __LINE__)
void expect_bits_at(const sample *s, const char *file, int line);

#endif
