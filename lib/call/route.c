#include "lib/call/route.h"

#include "lib/device/open.h"
#include "lib/memory/pinned.h"
#include "lib/memory/sharing.h"
#include "lib/os/os.h"

/* The model, in nanoseconds and bytes. It need only be right to within a few times. */
enum {
    CORE_BYTES_PER_NANOSECOND = 10,
    NANOSECONDS_PER_THREAD = 50000,
    DEVICE_LATENCY = 25000,
    LAUNCH_LATENCY = 10000,
    PLAIN_BYTES_PER_NANOSECOND = 6,
    STAGED_BYTES_PER_NANOSECOND = 20,
    PINNED_BYTES_PER_NANOSECOND = 40,
    MIN_BYTES_FOR_FAST_COPIES = 16 << 20,
    MIN_BYTES_TO_ASK_IF_PINNED = 1 << 20,
    SHARED_BYTES_PER_NANOSECOND = 20,
    LANES_PER_CORE = 64,
    ITEMS_PER_CORE = 64,
    BINARY_LOAD = 2000000,
    SOURCE_BUILD = 300000000,
    /* Starting a driver and ending it with the process; and a further context on a running one. */
    FIRST_START = 400000000,
    FURTHER_START = 10000000,
    TYPICAL_DEVICE_CORES = 128,

    /* Calls quicker than this are not even timed. */
    SURELY_FOR_CPU = 4000,
    /* Where the effort is unknown, the device goes first: a light kernel loses a copy there, but a
       heavy one could lose minutes on the CPU. */
    MIN_ITEMS_FOR_DEVICE = 1024,
    /* The time to spend, for each unit of time risked on a side that is known to be slower. */
    PATIENCE = 32,
    FAILURE_PENALTY = 4
};

typedef struct demand {
    double copied; /* bytes */
    double effort;
    bool is_pinned;
} demand;

static double min(double a, double b)
{
    return a < b ? a : b;
}

static double max(double a, double b)
{
    return a > b ? a : b;
}

static size_t payload_of(const trivet_operand *operand)
{
    return trivet_element_count(operand) * trivet_type_size(operand->array.type);
}

static demand demand_of(const trivet_job *job)
{
    size_t copied = 0;
    for (size_t i = 0; i < job->operand_count; i++) {
        const trivet_operand *operand = &job->operands[i];
        copied += payload_of(operand) * (operand->passing == TRIVET_PASS_INOUT ? 2 : 1);
    }
    return (demand){(double)copied, job->effort ? job->effort(job->operands, job->details) : 0};
}

static bool is_mostly_pinned(const trivet_context *ctx, const trivet_job *job, demand d)
{
    double pinned = 0;
    for (size_t i = 0; i < job->operand_count; i++) {
        const size_t bytes = payload_of(&job->operands[i]);
        if (bytes >= MIN_BYTES_TO_ASK_IF_PINNED &&
            trivet_is_pinned(ctx, job->operands[i].array.data))
            pinned += (double)bytes;
    }
    return pinned >= d.copied / 2;
}

/* How many times as fast the threads are as one core, at work that takes it so long. */
static double speed_up(const trivet_cpu *cpu, double alone)
{
    return (1 + max(min((double)cpu->threads, alone / NANOSECONDS_PER_THREAD), 1)) / 2;
}

static double cpu_model(const trivet_cpu *cpu, demand d)
{
    static const double slowness[TRIVET_ISA_COUNT] = {3, 1, 0.8};
    const double alone =
        1 + max(d.effort * slowness[cpu->isa], d.copied / CORE_BYTES_PER_NANOSECOND);
    return alone / speed_up(cpu, alone);
}

static double device_cores(const trivet_context *ctx)
{
    const trivet_abilities *can = trivet_abilities_of(ctx);
    return ctx->deferred ? TYPICAL_DEVICE_CORES : (double)can->units * can->lanes / LANES_PER_CORE;
}

static double device_model(const trivet_context *ctx, demand d)
{
    double speed = PLAIN_BYTES_PER_NANOSECOND;
    if (trivet_can_share(ctx))
        speed = SHARED_BYTES_PER_NANOSECOND;
    else if (d.is_pinned)
        speed = PINNED_BYTES_PER_NANOSECOND;
    else if (d.copied >= MIN_BYTES_FOR_FAST_COPIES)
        speed = min(speed * (double)ctx->cpu.threads, STAGED_BYTES_PER_NANOSECOND);
    return DEVICE_LATENCY + d.copied / speed + d.effort / device_cores(ctx);
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static uint64_t magnitude(double amount)
{
    return (uint64_t)__builtin_clzll((uint64_t)min(amount, 0x1p62) | 1);
}

/* The name is never followed: the kernel that owned it may have been unloaded. */
static uint64_t kind_of(const trivet_job *job)
{
    uint64_t kind = mix(0, (uintptr_t)job->name);
    for (size_t i = 0; i < job->operand_count; i++)
        kind = mix(kind, job->operands[i].array.type);
    return kind;
}

/* Takes the least used of a few slots for a key that is new. */
static trivet_timing *timing_of(trivet_timings *timings, uint64_t key)
{
    enum {
        WAYS = 4
    };
    trivet_timing *ways = &timings->slots[key % (TRIVET_TIMINGS / WAYS) * WAYS];
    trivet_timing *spare = ways;
    for (trivet_timing *t = ways; t < ways + WAYS; t++) {
        if (t->key == key)
            return t;
        if (t->spent < spare->spent)
            spare = t;
    }
    *spare = (trivet_timing){.key = key};
    return spare;
}

static trivet_route route_for(trivet_context *ctx, const trivet_job *job, demand d)
{
    const uint64_t kind = kind_of(job);
    const uint64_t scale = magnitude(d.copied) << 16 | magnitude(d.effort) << 8 | d.is_pinned;
    return (trivet_route){.timing = timing_of(ctx->timings, mix(kind, scale)),
                          .kind = kind,
                          .size = d.copied + d.effort};
}

/* A busy machine only ever makes a call slower, so the quicker of two is the better guide. */
static double estimate(trivet_pace pace, double size, double modelled)
{
    if (pace.latest == 0)
        return modelled;
    return size * (pace.previous > 0 ? min(pace.latest, pace.previous) : pace.latest);
}

typedef struct side {
    double time;
    double setup; /* paid once */
    bool is_known;
} side;

static bool is_due(trivet_timing *t, side slower, side quicker)
{
    const double ratio = slower.time / quicker.time;
    const double risk = ratio > 1 ? ratio * ratio * slower.time : 0;
    if (t->spent < (slower.is_known ? PATIENCE : 1) * risk + slower.setup)
        return false;
    t->spent = 0;
    return true;
}

static bool device_wins(trivet_timing *t, side cpu, side device)
{
    if (device.time + device.setup < cpu.time)
        return !is_due(t, cpu, device);
    return is_due(t, device, cpu);
}

bool trivet_is_exact_for(const trivet_context *ctx, const trivet_job *job)
{
    const trivet_abilities *can = trivet_abilities_of(ctx);
    bool needs_denormals = job->needs & TRIVET_NEEDS_DENORMALS;
    for (size_t i = 0; i < job->operand_count && !job->is_exact_anywhere; i++)
        needs_denormals |= trivet_compute_type(job->operands[i].array.type) == TRIVET_F32;
    return (can->keeps_denormals || !needs_denormals) &&
           (can->rounds_division || !(job->needs & TRIVET_NEEDS_DIVISION));
}

bool trivet_is_tiny(const trivet_context *ctx, const trivet_job *job)
{
    enum {
        TINY_LENGTH = 1024
    };
    size_t longest = 0;
    for (size_t i = 0; i < job->operand_count; i++)
        longest = trivet_max(longest, trivet_element_count(&job->operands[i]));
    return longest <= TINY_LENGTH && !job->effort_is_unknown && !ctx->prefers_device;
}

trivet_route trivet_choose_route(trivet_context *ctx, const trivet_job *job)
{
    /* Where the device is not exact, results would depend on the choice. */
    if (ctx->counters.is_device_lost || ctx->prefers_device || !trivet_is_exact_for(ctx, job))
        return (trivet_route){.is_on_device = ctx->prefers_device && !ctx->counters.is_device_lost};
    demand d = demand_of(job);
    if (!job->effort_is_unknown && cpu_model(&ctx->cpu, d) < SURELY_FOR_CPU)
        return (trivet_route){.is_on_device = false};
    d.is_pinned = is_mostly_pinned(ctx, job, d);
    trivet_route route = route_for(ctx, job, d);
    trivet_timing *t = route.timing;
    const bool is_untried = job->effort_is_unknown && d.effort >= MIN_ITEMS_FOR_DEVICE &&
                            t->on_device.latest == 0 && !t->has_failed;
    if (job->effort_is_unknown)
        d.effort = t->kernel_pace * route.size * min(device_cores(ctx), d.effort / ITEMS_PER_CORE);
    const bool is_loaded = ctx->timings->loaded_kinds[route.kind % TRIVET_TIMINGS] == route.kind;
    const double load = trivet_abilities_of(ctx)->compiles_source ? SOURCE_BUILD : BINARY_LOAD;
    const side cpu = {estimate(t->on_cpu, route.size, cpu_model(&ctx->cpu, d)), 0,
                      t->on_cpu.previous > 0};
    side device = {estimate(t->on_device, route.size, device_model(ctx, d)),
                   is_loaded || t->is_set_up ? 0 : load, t->on_device.previous > 0};
    if (t->has_failed)
        device = (side){FAILURE_PENALTY * cpu.time, load, true};
    route.is_on_device = is_untried || device_wins(t, cpu, device);
    return route;
}

static double saving(const trivet_route *route, double cpu_time)
{
    return max(cpu_time * (1 - route->typical_fraction) - route->typical_time, 0);
}

trivet_route trivet_choose_route_before_start(trivet_context *ctx, const trivet_job *job)
{
    if (trivet_is_tiny(ctx, job) || trivet_os_is_exiting())
        return (trivet_route){.is_on_device = false};
    const demand d = demand_of(job);
    const double cpu_time = cpu_model(&ctx->cpu, d);
    if (!job->effort_is_unknown && cpu_time < SURELY_FOR_CPU)
        return (trivet_route){.is_on_device = false};
    trivet_route route = route_for(ctx, job, d);
    route.typical_time = device_model(ctx, d);
    if (job->effort_is_unknown) {
        const double cores = min(device_cores(ctx), d.effort / ITEMS_PER_CORE);
        route.typical_fraction = min(speed_up(&ctx->cpu, FIRST_START) / cores, 1);
    }
    const double start = trivet_has_open_gpu() ? FURTHER_START : FIRST_START;
    const double unpaid = max(start - ctx->timings->forgone, 0);
    route.is_on_device =
        saving(&route, estimate(route.timing->on_cpu, route.size, cpu_time)) > unpaid;
    if (job->sample && d.effort >= MIN_ITEMS_FOR_DEVICE && route.timing->on_cpu.latest == 0 &&
        route.typical_fraction < 1)
        route.patience = (unpaid + route.typical_time) / (1 - route.typical_fraction);
    return route;
}

void trivet_start_route(const trivet_context *ctx, trivet_route *route)
{
    route->setups = ctx->setups;
    route->start = route->timing ? trivet_os_nanoseconds() : 0;
}

static void note(trivet_pace *pace, double latest)
{
    *pace = (trivet_pace){latest, pace->latest};
}

void trivet_end_route(trivet_context *ctx, const trivet_route *route, uint64_t kernel_nanoseconds)
{
    trivet_timing *t = route->timing;
    if (!t)
        return;
    const double taken = (double)(trivet_os_nanoseconds() - route->start) + 1;
    if (!route->is_on_device) {
        t->spent += taken;
        note(&t->on_cpu, taken / route->size);
        ctx->timings->forgone += ctx->deferred ? saving(route, taken) : 0;
        return;
    }
    /* A first call that had to load and allocate says nothing about the next. */
    if (t->is_set_up || ctx->setups == route->setups) {
        t->spent += taken;
        note(&t->on_device, taken / route->size);
        t->kernel_pace = max((double)kernel_nanoseconds - LAUNCH_LATENCY, 0) / route->size;
    }
    t->is_set_up = true;
    t->has_failed = false;
    ctx->timings->loaded_kinds[route->kind % TRIVET_TIMINGS] = route->kind;
}

void trivet_abandon_route(const trivet_route *route)
{
    if (route->timing) {
        route->timing->has_failed = true;
        route->timing->spent = 0;
    }
}
