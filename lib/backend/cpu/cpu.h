/* Running code on the CPU. Every context can, whatever its device. */
#ifndef TRIVET_LIB_BACKEND_CPU_CPU_H
#define TRIVET_LIB_BACKEND_CPU_CPU_H

#include <stdbool.h>
#include <trivet/generated.h>

/* Each level includes those before it. The baseline is SSE2 on x86-64 and NEON on 64-bit Arm. */
typedef enum trivet_isa {
    TRIVET_ISA_BASELINE,
    TRIVET_ISA_AVX2,
    TRIVET_ISA_AVX512,
    TRIVET_ISA_COUNT
} trivet_isa;

typedef struct trivet_cpu {
    trivet_isa isa;
    size_t threads;
} trivet_cpu;

const char *trivet_isa_name(trivet_isa isa);
trivet_isa trivet_best_isa(void);
size_t trivet_default_threads(void);

/* The AVX2 level includes F16C. Code for a level that has their registers may ask for the others.
 */
typedef enum trivet_cpu_feature {
    TRIVET_CPU_F16C = 1,
    TRIVET_CPU_AVX_VNNI = 2,
    TRIVET_CPU_AVX512_VNNI = 4,
    TRIVET_CPU_ARM_DOT = 8
} trivet_cpu_feature;

bool trivet_cpu_has(trivet_cpu_feature feature);

/* Whether the CPU keeps up with a long stream by itself, and is only slowed by prefetches. */
bool trivet_cpu_reads_ahead(void);

/* How many threads are worth waking for a pass over this many bytes: at least 1. */
size_t trivet_threads_for(const trivet_cpu *cpu, size_t bytes);

void trivet_cpu_copy(const trivet_cpu *cpu, void *to, const void *from, size_t bytes);

trivet_cpu_code *trivet_cpu_code_of(const trivet_cpu *cpu, const trivet_kernel *kernel);

/* All of a range: its items, or its groups. */
trivet_share trivet_whole_share(const trivet_kernel *kernel, trivet_range range);

/* Runs a generated kernel over a share of its range. Its arrays are on the host. */
trivet_status trivet_cpu_launch(const trivet_cpu *cpu, const trivet_kernel *kernel,
                                trivet_share share, const void *const *arguments);

#endif
