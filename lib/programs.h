/* The GPU code that a context has loaded. Each program loads on first use. */
#ifndef TRIVET_LIB_PROGRAMS_H
#define TRIVET_LIB_PROGRAMS_H

#include <stdbool.h>
#include <trivet/generated.h>

enum {
    TRIVET_PROGRAM_BUCKETS = 61
};

typedef struct trivet_programs {
    struct trivet_loaded *buckets[TRIVET_PROGRAM_BUCKETS]; /* by program id */
} trivet_programs;

trivet_status trivet_check_abi(const trivet_kernel *kernel);
trivet_status trivet_find_function(trivet_context *ctx, const trivet_kernel *kernel,
                                   bool is_batched, void **function);
void trivet_forget_programs(trivet_programs *programs);

#endif
