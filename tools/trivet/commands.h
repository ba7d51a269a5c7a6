#ifndef TRIVET_TOOL_COMMANDS_H
#define TRIVET_TOOL_COMMANDS_H

#include <stdbool.h>
#include <trivet.h>

enum {
    EXIT_BAD_USAGE = 2
};

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct request {
    trivet_options options;
    const char *only; /* the start of the names of the checks to make */
    bool wants_json;
} request;

/* Each returns the exit status. */
int show_devices(const request *r);
int run_selftest(const request *r);
int run_bench(const request *r);

#endif
