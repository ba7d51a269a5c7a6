#include "lib/backend/cpu/workers.h"

#include "lib/base/float_mode.h"
#include "lib/base/sizes.h"
#include "lib/os/os.h"

#include <stdatomic.h>

enum {
    /* A thread watches for so long before it sleeps, since waking it would take about as long. */
    WATCHING_NANOSECONDS = 200000,
    LOOKS_BEFORE_YIELD = 128,
    /* Pairs of cache lines are fetched together. */
    WORKER_ALIGNMENT = 128
};

typedef struct loop {
    trivet_part *part;
    void *data;
    size_t count;
    size_t step;
    atomic_size_t next_first;
} loop;

typedef enum worker_state {
    IDLE,
    OFFERED,
    WORKING
} worker_state;

/* A caller hires it for one loop, and meanwhile has the last three fields to itself. */
typedef struct worker {
    _Alignas(WORKER_ALIGNMENT) _Atomic(worker_state) state;
    _Atomic(loop *) loop; /* NULL if it is free */
    trivet_condition has_offer;
    bool is_asleep;
    bool needs_waking;
    size_t thread;
    struct worker *next_hired;
} worker;

/* The mutex guards what is not atomic, and hiring. */
static struct pool {
    trivet_mutex mutex;
    trivet_condition has_changed; /* a worker ended its work, or stopping ended */
    size_t members;
    size_t worker_count;
    atomic_size_t running_count;
    atomic_size_t sleeping_callers;
    atomic_bool is_stopping;
} pool = {.mutex = TRIVET_MUTEX_INIT, .has_changed = TRIVET_CONDITION_INIT};

static worker workers[TRIVET_MAX_THREADS];
static trivet_thread handles[TRIVET_MAX_THREADS];

static void lock(void)
{
    trivet_os_lock(&pool.mutex);
}

static void unlock(void)
{
    trivet_os_unlock(&pool.mutex);
}

/* False if none was left. */
static bool run_part(loop *l, size_t thread)
{
    const size_t first = atomic_fetch_add(&l->next_first, l->step);
    if (first < l->count)
        l->part(l->data, first, trivet_min(first + l->step, l->count), thread);
    return first < l->count;
}

/* False if the worker is still in the state when it is time to sleep. */
static bool watch(worker *w, worker_state state)
{
    const uint64_t start = trivet_os_nanoseconds();
    for (unsigned looks = 1; w->state == state; looks++) {
        if (looks % LOOKS_BEFORE_YIELD == 0)
            trivet_os_yield();
        if (trivet_os_nanoseconds() - start > WATCHING_NANOSECONDS)
            return false;
    }
    return true;
}

/* Even if the offer is gone by the time it wakes, the worker then watches for the next. */
static void sleep_until_offer(worker *w)
{
    lock();
    w->is_asleep = true;
    if (w->state == IDLE && !pool.is_stopping)
        trivet_os_sleep_on(&w->has_offer, &pool.mutex);
    w->is_asleep = false;
    unlock();
}

static void *work(void *unused)
{
    worker *w = &workers[pool.running_count++];
    trivet_swap_float_mode(TRIVET_DEFAULT_FLOAT_MODE);
    while (!pool.is_stopping) {
        if (!watch(w, IDLE))
            sleep_until_offer(w);
        if (!atomic_compare_exchange_strong(&w->state, &(worker_state){OFFERED}, WORKING))
            continue;
        while (run_part(w->loop, w->thread))
            continue;
        w->state = IDLE;
        if (pool.sleeping_callers > 0) {
            lock();
            trivet_os_wake_all(&pool.has_changed);
            unlock();
        }
    }
    return unused;
}

static void start_workers(size_t wanted)
{
    const size_t first = pool.worker_count;
    for (; pool.worker_count < wanted; pool.worker_count++) {
        workers[pool.worker_count] = (worker){.has_offer = TRIVET_CONDITION_INIT};
        if (!trivet_os_start_thread(&handles[pool.worker_count], work))
            break;
    }
    if (pool.worker_count > first)
        trivet_os_spread_threads(handles + first, pool.worker_count - first);
}

/* The first free workers join the list, so that a repeated call gives each the same number. */
static worker *hire(loop *l, worker *hired, size_t wanted, bool may_start)
{
    const worker *earlier = hired;
    size_t count = hired ? hired->thread : 0;
    lock();
    if (may_start)
        start_workers(wanted);
    for (worker *w = workers; w < workers + pool.worker_count && count < wanted; w++) {
        if (w->loop)
            continue;
        w->thread = ++count;
        w->next_hired = hired;
        w->needs_waking = w->is_asleep;
        atomic_store_explicit(&w->loop, l, memory_order_relaxed);
        atomic_store_explicit(&w->state, OFFERED, memory_order_release);
        hired = w;
    }
    unlock();
    for (worker *w = hired; w != earlier; w = w->next_hired) {
        if (w->needs_waking)
            trivet_os_wake_one(&w->has_offer);
    }
    return hired;
}

/* Takes back the offer, or else waits for the work. */
static void dismiss(worker *w)
{
    if (w->state != IDLE &&
        !atomic_compare_exchange_strong(&w->state, &(worker_state){OFFERED}, IDLE) &&
        !watch(w, WORKING)) {
        lock();
        pool.sleeping_callers++;
        while (w->state == WORKING)
            trivet_os_sleep_on(&pool.has_changed, &pool.mutex);
        pool.sleeping_callers--;
        unlock();
    }
    atomic_store_explicit(&w->loop, NULL, memory_order_release);
}

void trivet_parallel(size_t threads, size_t count, size_t step, trivet_part *part, void *data)
{
    if (threads == 1 || count <= step) {
        for (size_t first = 0; first < count; first += step)
            part(data, first, trivet_min(first + step, count), 0);
        return;
    }
    loop l = {part, data, count, step};
    const size_t wanted = trivet_min(threads, trivet_divide_up(count, step)) - 1;
    worker *hired = hire(&l, NULL, wanted, true);
    while (run_part(&l, 0)) {
        /* Another caller may have had the workers. */
        if ((!hired || hired->thread < wanted) && l.next_first < count)
            hired = hire(&l, hired, wanted, false);
    }
    while (hired) {
        worker *w = hired;
        hired = w->next_hired;
        dismiss(w);
    }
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
    pool.has_changed = (trivet_condition)TRIVET_CONDITION_INIT;
    pool.running_count = 0;
    pool.sleeping_callers = 0;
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
        for (size_t i = 0; i < pool.worker_count; i++)
            trivet_os_wake_one(&workers[i].has_offer);
        unlock();
        for (size_t i = 0; i < pool.worker_count; i++)
            trivet_os_join_thread(handles[i]);
        lock();
        pool.worker_count = 0;
        pool.running_count = 0;
        pool.is_stopping = false;
        trivet_os_wake_all(&pool.has_changed);
    }
    unlock();
}
