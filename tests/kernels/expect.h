/* Assertions for the small programs that shell tests build against the installed SDK. */
#ifndef TRIVET_TESTS_EXPECT_H
#define TRIVET_TESTS_EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trivet.h>

static inline void expect_at(int holds, const char *what, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: %s does not hold (%s)\n", line, what, trivet_error());
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect_at(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == TRIVET_OK)
#define REFUSED(words, call)                                                                       \
    EXPECT((call) == TRIVET_ERROR_ARGUMENT && strstr(trivet_error(), words))

#endif
