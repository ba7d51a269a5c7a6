/* Hand-written element-wise code for the CPU. A loop takes only whole blocks, so that it compiles
   to vector code with no ragged end. trivet_run_loop sees to the ends, alignment and threads. */
#ifndef TRIVET_KERNELS_COMMON_LOOP_H
#define TRIVET_KERNELS_COMMON_LOOP_H

#include "kernels/common/isa.h"

enum {
    TRIVET_BLOCK_LENGTH = 64
};

typedef struct trivet_loop_call trivet_loop_call;

/* Out may be exactly a or b. Blocks is not 0. Of the call, it reads the sizes, how and details. */
typedef void trivet_loop(char *out, const char *a, const char *b, size_t blocks,
                         const trivet_loop_call *call);

typedef struct trivet_loop_input {
    const char *data; /* never NULL */
    size_t size;      /* of an element; 0 if every block of out gets the same data */
} trivet_loop_input;

struct trivet_loop_call {
    trivet_loop *loop;
    int how; /* the loop's own parameter */
    char *out;
    size_t out_size;
    size_t count;
    trivet_loop_input a;
    trivet_loop_input b;
    const void *details; /* for a loop that needs more than how */
};

void trivet_run_loop(const trivet_cpu *cpu, const trivet_loop_call *call);

typedef struct trivet_loop_block {
    _Alignas(64) char bytes[TRIVET_BLOCK_LENGTH * sizeof(trivet_element)];
} trivet_loop_block;

#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#define TRIVET_ITEMS_APART _Pragma("clang loop vectorize(assume_safety)")
#else
#define TRIVET_ITEMS_APART _Pragma("GCC ivdep")
#endif

/* For use in a loop, whose parameters must have the names above. EACH_BLOCK moves those along, and
   EACH_OF_BLOCK also runs its statement for each k of the block. */
#define EACH_BLOCK(out_size)                                                                       \
    for (const size_t a_step = call->a.size * TRIVET_BLOCK_LENGTH,                                 \
                      b_step = call->b.size * TRIVET_BLOCK_LENGTH;                                 \
         blocks > 0;                                                                               \
         blocks--, out += (size_t)TRIVET_BLOCK_LENGTH * (out_size), a += a_step, b += b_step)
#define EACH_OF_BLOCK(k, out_size)                                                                 \
    EACH_BLOCK (out_size)                                                                          \
    TRIVET_ITEMS_APART for (size_t k = 0; (k) < TRIVET_BLOCK_LENGTH; (k)++)

#endif
