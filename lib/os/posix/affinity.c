/* The CPUs of the process. Affinity belongs to threads, so the caller's alone does not tell. */
#include "config.h"

#include "lib/os/posix/affinity.h"

#include "lib/os/os.h"

#include <dirent.h>
#include <dlfcn.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static size_t count_online(void)
{
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

#ifdef __linux__

static void add_thread(cpu_set_t *cpus, pid_t thread)
{
    cpu_set_t own;
    if (sched_getaffinity(thread, sizeof own, &own) == 0)
        CPU_OR(cpus, cpus, &own);
}

static void add_all_threads(cpu_set_t *cpus)
{
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return;
    for (const struct dirent *entry; (entry = readdir(threads));)
        add_thread(cpus, (pid_t)strtol(entry->d_name, NULL, 10));
    closedir(threads);
}

/* An OpenMP runtime that binds threads may bind the first before main, and then it alone knows what
   the process was given. Asking can start the runtime, so one that binds nothing is left alone. */
static void add_openmp_places(cpu_set_t *cpus)
{
    if (!getenv("OMP_PROC_BIND") && !getenv("OMP_PLACES") && !getenv("GOMP_CPU_AFFINITY"))
        return;
    int (*count_places)(void) =
        (int (*)(void))trivet_os_find_function(RTLD_DEFAULT, "omp_get_num_places");
    int (*count_in)(int) =
        (int (*)(int))trivet_os_find_function(RTLD_DEFAULT, "omp_get_place_num_procs");
    void (*list)(int, int *) =
        (void (*)(int, int *))trivet_os_find_function(RTLD_DEFAULT, "omp_get_place_proc_ids");
    const int places = count_places && count_in && list ? count_places() : 0;
    for (int place = 0; place < places; place++) {
        int numbers[CPU_SETSIZE];
        const int count = count_in(place);
        if (count > CPU_SETSIZE)
            continue;
        list(place, numbers);
        for (int i = 0; i < count; i++)
            CPU_SET((size_t)numbers[i], cpus);
    }
}

/* Empty if the machine has more CPUs than a set holds. */
static cpu_set_t cpus_of_process(void)
{
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    add_thread(&cpus, 0);
    if ((size_t)CPU_COUNT(&cpus) < count_online()) {
        add_all_threads(&cpus);
        add_openmp_places(&cpus);
    }
    return cpus;
}

size_t trivet_os_allowed_by_affinity(void)
{
    const cpu_set_t cpus = cpus_of_process();
    const int count = CPU_COUNT(&cpus);
    return count > 0 ? (size_t)count : count_online();
}

void trivet_os_spread_threads(const trivet_thread *threads, size_t count)
{
    const cpu_set_t cpus = cpus_of_process();
    for (size_t i = 0; i < count; i++)
        pthread_setaffinity_np(threads[i], sizeof cpus, &cpus);
}

void trivet_os_spread_process(pid_t child)
{
    const cpu_set_t cpus = cpus_of_process();
    sched_setaffinity(child, sizeof cpus, &cpus);
}

void trivet_os_run_unpinned(void (*function)(void *data), void *data)
{
    const cpu_set_t all = cpus_of_process();
    cpu_set_t own;
    const bool is_pinned = sched_getaffinity(0, sizeof own, &own) == 0 && !CPU_EQUAL(&own, &all) &&
                           sched_setaffinity(0, sizeof all, &all) == 0;
    function(data);
    if (is_pinned)
        sched_setaffinity(0, sizeof own, &own);
}

#else

void trivet_os_spread_process(pid_t child)
{
    (void)child;
}

void trivet_os_run_unpinned(void (*function)(void *data), void *data)
{
    function(data);
}

size_t trivet_os_allowed_by_affinity(void)
{
    return count_online();
}

void trivet_os_spread_threads(const trivet_thread *threads, size_t count)
{
    (void)threads;
    (void)count;
}

#endif
