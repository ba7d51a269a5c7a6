/* One pass of the CPU's threads over lines, which gives a result for each part of each. Their
   tasks are strips, or tiles of long rows. */
#ifndef TRIVET_KERNELS_STATISTICS_TASKS_H
#define TRIVET_KERNELS_STATISTICS_TASKS_H

#include "kernels/statistics/cpu.h"
#include "kernels/statistics/statistics.h"

enum {
    TRIVET_TASK_BYTES = 256 << 10
};

typedef struct trivet_pass {
    trivet_lines in;
    trivet_lines out; /* its length is the number of parts */
    size_t part_length;
    trivet_op op;
    trivet_statistic statistic;
    trivet_term term;
    trivet_type lane_type;
    size_t in_plane_step; /* as in a trivet_strip */
    size_t out_plane_step;
    /* Out gets means. Seconds are by line, and are as divide takes them. */
    bool divides;
    const char *seconds;
} trivet_pass;

typedef struct trivet_tasks {
    const trivet_pass *pass;
    const trivet_cpu *cpu;
    const trivet_moves_code *moves;
    size_t size;
    size_t lane_size;
    bool is_transposed;
    bool prefetches;
    trivet_strip strip; /* the first */
    size_t strips_across;
    /* Each thread's room has the results, then the stack, and then any copy of the input. */
    char *room;
    size_t room_bytes;
    size_t plane_bytes;
    size_t stack_start;
    size_t copy_start;
    size_t copy_step;
} trivet_tasks;

/* For the results of so many vectors. Room_bytes comes as what the copy needs. */
trivet_status trivet_borrow_room(trivet_context *ctx, trivet_tasks *t, size_t vectors,
                                 size_t threads);

/* So many results that lie side by side in out, from a line of this outer and inner on. */
void trivet_store_results(const trivet_tasks *t, size_t outer, size_t part, size_t inner,
                          const char *results, size_t count);

#endif
