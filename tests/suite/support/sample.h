/* An array under test, between guard elements, with a mirror of what it should hold. */
#ifndef TRIVET_TESTS_SAMPLE_H
#define TRIVET_TESTS_SAMPLE_H

#include "tests/suite/support/number.h"
#include "tests/suite/support/random.h"
#include "tests/suite/support/suite.h"

typedef enum placement {
    ANYWHERE,
    ALIGNED_ON_DEVICE,
    ON_HOST
} placement;

typedef struct sample {
    trivet_array view; /* what a call gets */
    void *mirror;      /* the elements that view should hold */
    trivet_type type;
    size_t count;
    trivet_array whole; /* with the guards */
    char *whole_mirror;
    struct sample *next;
} sample;

/* Random elements. ANYWHERE is the host or the device, at any alignment, at random. */
sample *new_sample(trivet_type type, size_t count, placement where);
void free_samples(void);

number get(const sample *s, size_t i);
void set(sample *s, size_t i, number value);

/* Makes some elements awkward, and sends them. */
void sprinkle_awkward(sample *s);

/* Elements whose running result under op stays telling: a product neither vanishes nor
   overflows, and a minimum or maximum keeps changing. Sends them. */
void suit_to_op(sample *s, trivet_op op);

/* Copies the mirror to the array. */
void send(sample *s);

/* Asserts that the array and its guards equal the mirror, bit for bit but for NaNs. */
#define EXPECT(s) expect_at(s, __FILE__, __LINE__)
void expect_at(const sample *s, const char *file, int line);

/* 0, 1, a few small lengths, and each of the given boundaries with its neighbours. */
typedef struct lengths {
    size_t count;
    size_t at[40];
} lengths;

lengths lengths_around(const size_t *boundaries, size_t count, size_t divisor);

#endif
