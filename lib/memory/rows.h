/* Copying rows of bytes on the host, on many threads. */
#ifndef TRIVET_LIB_MEMORY_ROWS_H
#define TRIVET_LIB_MEMORY_ROWS_H

#include "lib/backend/cpu/cpu.h"

typedef struct trivet_row_copy {
    char *to;
    size_t to_stride; /* bytes */
    const char *from;
    size_t from_stride;
    size_t row_bytes;
    size_t rows;
    char *second; /* gets a packed copy too, unless it is NULL */
} trivet_row_copy;

void trivet_copy_rows(const trivet_cpu *cpu, trivet_row_copy copy);

#endif
