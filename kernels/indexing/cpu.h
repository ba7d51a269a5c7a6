/* The loops of gather and scatter, which are built for each instruction set. Each stops at a bad
   index, or a little before that or the end, and returns how many it has done. */
#ifndef TRIVET_KERNELS_INDEXING_CPU_H
#define TRIVET_KERNELS_INDEXING_CPU_H

#include "kernels/common/isa.h"

enum {
    MAX_GATHERED_BYTES = 32,
    INDEX_BATCH = 8 /* a loop leaves fewer than so many before the place where it had to stop */
};

/* Elements are rows of one. Lengths and strides are in bytes. */
typedef struct trivet_moves {
    char *out;
    const char *in;
    const void *indices;
    size_t count;
    uint64_t last; /* the greatest index that is in range */
    size_t length;
    size_t out_stride;
    size_t in_stride; /* if 0 in a scatter, in has INDEX_BATCH equal elements */
    size_t foreseen;  /* how many indices may be read for prefetching; 0 if the cache holds all */
} trivet_moves;

typedef size_t trivet_mover(const trivet_moves *moves);

typedef struct trivet_indexing_steps {
    trivet_mover *gather; /* for dense rows of a power of two bytes, up to MAX_GATHERED_BYTES */
    trivet_mover *gather_rows;
    trivet_mover *scatter;
} trivet_indexing_steps;

/* By the word type of the indices. */
typedef struct trivet_indexing_code {
    const trivet_indexing_steps *of_type[TRIVET_TYPE_LIMIT];
} trivet_indexing_code;

TRIVET_DECLARE_PER_ISA(trivet_indexing_code, trivet_indexing_cpu);

#endif
