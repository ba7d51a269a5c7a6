#include "lib/backend/cpu/workers.h"

#include "lib/base/float_mode.h"
#include "lib/base/sizes.h"
#include "lib/os/os.h"

#include <stdatomic.h>

typedef struct loop {
    trivet_part *part;
    void *data;
    size_t count;
    size_t step;
    atomic_size_t next_first;
    size_t helpers_wanted;
    size_t helpers_joined;
    size_t helpers_left;
    struct loop *next;
} loop;

/* The mutex guards everything here, and the helper counts of the loops. */
static struct pool {
    trivet_mutex mutex;
    trivet_condition has_work;
    trivet_condition has_changed; /* a helper left a loop, or stopping ended */
    loop *loops;
    size_t members;
    size_t worker_count;
    bool is_stopping;
    trivet_thread workers[TRIVET_MAX_THREADS];
} pool = {.mutex = TRIVET_MUTEX_INIT,
          .has_work = TRIVET_CONDITION_INIT,
          .has_changed = TRIVET_CONDITION_INIT};

static void lock(void)
{
    trivet_os_lock(&pool.mutex);
}

static void unlock(void)
{
    trivet_os_unlock(&pool.mutex);
}

static void run_parts(loop *l, size_t thread)
{
    for (;;) {
        const size_t first = atomic_fetch_add(&l->next_first, l->step);
        if (first >= l->count)
            return;
        l->part(l->data, first, trivet_min(first + l->step, l->count), thread);
    }
}

static loop *loop_wanting_help(void)
{
    loop *l = pool.loops;
    while (l && l->helpers_joined == l->helpers_wanted)
        l = l->next;
    return l;
}

static void *work(void *unused)
{
    trivet_swap_float_mode(TRIVET_DEFAULT_FLOAT_MODE);
    lock();
    while (!pool.is_stopping) {
        loop *l = loop_wanting_help();
        if (!l) {
            trivet_os_sleep_on(&pool.has_work, &pool.mutex);
            continue;
        }
        const size_t thread = ++l->helpers_joined;
        unlock();
        run_parts(l, thread);
        lock();
        if (++l->helpers_left == l->helpers_joined)
            trivet_os_wake_all(&pool.has_changed);
    }
    unlock();
    return unused;
}

static void start_workers(size_t wanted)
{
    const size_t first = pool.worker_count;
    while (pool.worker_count < wanted &&
           trivet_os_start_thread(&pool.workers[pool.worker_count], work))
        pool.worker_count++;
    if (pool.worker_count > first)
        trivet_os_spread_threads(pool.workers + first, pool.worker_count - first);
}

static void offer(loop *l)
{
    lock();
    start_workers(l->helpers_wanted);
    l->next = pool.loops;
    pool.loops = l;
    const bool wants_all = l->helpers_wanted >= pool.worker_count;
    unlock();
    if (wants_all) {
        trivet_os_wake_all(&pool.has_work);
        return;
    }
    for (size_t i = 0; i < l->helpers_wanted; i++)
        trivet_os_wake_one(&pool.has_work);
}

static void withdraw(loop *l)
{
    lock();
    loop **link = &pool.loops;
    while (*link != l)
        link = &(*link)->next;
    *link = l->next;
    while (l->helpers_left < l->helpers_joined)
        trivet_os_sleep_on(&pool.has_changed, &pool.mutex);
    unlock();
}

void trivet_parallel(size_t threads, size_t count, size_t step, trivet_part *part, void *data)
{
    if (threads == 1 || count <= step) {
        for (size_t first = 0; first < count; first += step)
            part(data, first, trivet_min(first + step, count), 0);
        return;
    }
    loop l = {.part = part, .data = data, .count = count, .step = step};
    l.helpers_wanted = trivet_min(threads, trivet_divide_up(count, step)) - 1;
    offer(&l);
    run_parts(&l, 0);
    withdraw(&l);
}

void trivet_spin(unsigned *spins)
{
    enum {
        SPINS_BEFORE_YIELD = 2000
    };
    if (++*spins % SPINS_BEFORE_YIELD == 0)
        trivet_os_yield();
}

typedef struct task {
    void (*function)(void *data);
    void *data;
} task;

static void run_task(void *data)
{
    const task *t = data;
    trivet_swap_float_mode(TRIVET_DEFAULT_FLOAT_MODE);
    t->function(t->data);
}

bool trivet_run_with_stack(size_t bytes, void (*function)(void *data), void *data)
{
    /* musl gives a thread 128 KiB. */
    enum {
        SAFE_STACK_BYTES = 64 << 10
    };
    if (bytes > SAFE_STACK_BYTES)
        return trivet_os_run_on_thread(run_task, &(task){function, data}, 2 * bytes);
    function(data);
    return true;
}

/* A child has none of its parent's threads, and starts its own when it needs them. */
static void forget_workers(void)
{
    pool.has_work = (trivet_condition)TRIVET_CONDITION_INIT;
    pool.has_changed = (trivet_condition)TRIVET_CONDITION_INIT;
    pool.loops = NULL;
    pool.worker_count = 0;
    pool.is_stopping = false;
    unlock();
}

static void guard_across_fork(void)
{
    trivet_os_around_fork(lock, unlock, forget_workers);
}

void trivet_retain_workers(void)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_os_once(&once, guard_across_fork);
    lock();
    while (pool.is_stopping)
        trivet_os_sleep_on(&pool.has_changed, &pool.mutex);
    pool.members++;
    unlock();
}

void trivet_release_workers(void)
{
    lock();
    if (--pool.members == 0 && pool.worker_count > 0) {
        pool.is_stopping = true;
        trivet_os_wake_all(&pool.has_work);
        unlock();
        for (size_t i = 0; i < pool.worker_count; i++)
            trivet_os_join_thread(pool.workers[i]);
        lock();
        pool.worker_count = 0;
        pool.is_stopping = false;
        trivet_os_wake_all(&pool.has_changed);
    }
    unlock();
}
