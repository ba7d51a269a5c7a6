#include "lib/backend/cpu/cpu.h"

#include "lib/backend/cpu/workers.h"
#include "lib/base/sizes.h"
#include "lib/os/os.h"

#include <stdatomic.h>
#include <string.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

/* About what one thread streams in the time that it takes to wake one that has gone to sleep. */
enum {
    BYTES_PER_THREAD = 512 << 10
};

const char *trivet_isa_name(trivet_isa isa)
{
    static const char *const names[TRIVET_ISA_COUNT] = {"baseline", "avx2", "avx512"};
    return names[isa];
}

trivet_isa trivet_best_isa(void)
{
#ifdef __x86_64__
    /* These also ask whether the operating system has enabled the registers. */
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2") || !trivet_cpu_has(TRIVET_CPU_F16C))
        return TRIVET_ISA_BASELINE;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return TRIVET_ISA_AVX2;
    return TRIVET_ISA_AVX512;
#else
    return TRIVET_ISA_BASELINE;
#endif
}

static unsigned find_features(void)
{
#if defined(__x86_64__)
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    unsigned found = __get_cpuid(1, &a, &b, &c, &d) && c >> 29 & 1 ? TRIVET_CPU_F16C : 0;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d))
        return found;
    found |= c >> 11 & 1 ? TRIVET_CPU_AVX512_VNNI : 0;
    if (a >= 1 && __get_cpuid_count(7, 1, &a, &b, &c, &d))
        found |= a >> 4 & 1 ? TRIVET_CPU_AVX_VNNI : 0;
    return found;
#elif defined(__ARM_FEATURE_DOTPROD)
    return TRIVET_CPU_ARM_DOT;
#else
    return trivet_os_has_arm_dot() ? TRIVET_CPU_ARM_DOT : 0;
#endif
}

bool trivet_cpu_has(trivet_cpu_feature feature)
{
    /* In a virtual machine, asking takes microseconds. */
    static atomic_uint known;
    const unsigned is_known = 1U << 31;
    unsigned features = atomic_load_explicit(&known, memory_order_relaxed);
    if (!features) {
        features = find_features() | is_known;
        atomic_store_explicit(&known, features, memory_order_relaxed);
    }
    return (features & feature) != 0;
}

bool trivet_cpu_reads_ahead(void)
{
#ifdef __x86_64__
    /* Nothing but the maker's name tells. trivet_best_isa has had it read. */
    return __builtin_cpu_is("amd");
#else
    return false;
#endif
}

size_t trivet_default_threads(void)
{
    return trivet_min(trivet_os_cpu_count(), TRIVET_MAX_THREADS);
}

size_t trivet_threads_for(const trivet_cpu *cpu, size_t bytes)
{
    return trivet_max(trivet_min(cpu->threads, bytes / BYTES_PER_THREAD), 1);
}

typedef struct copy_job {
    char *to;
    const char *from;
} copy_job;

static void copy_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const copy_job *job = data;
    memcpy(job->to + first, job->from + first, end - first);
}

void trivet_cpu_copy(const trivet_cpu *cpu, void *to, const void *from, size_t bytes)
{
    /* One piece a thread: memcpy bypasses the cache only when it sees a large size. */
    const size_t threads = trivet_threads_for(cpu, bytes);
    copy_job job = {to, from};
    trivet_parallel(threads, bytes, trivet_divide_up(bytes, threads), copy_part, &job);
}
