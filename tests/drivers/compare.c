/* Usage: compare [STEP]...   Runs the fault workload, and some steps of its own, on host arrays and
   on device arrays. Each result must be the CPU's. Prints where each step ran. */
#include "tenth.h"
#include "tests/faults/workload.h"
#include "tests/kernels/expect.h"
#include "thirds.h"

#include <inttypes.h>
#include <stdbool.h>

enum {
    MAX_MOVED = 8
};

static workspace initial;
static workspace expected;
static workspace actual;

static struct {
    trivet_context *ctx;
    size_t count;
    trivet_array on_host[MAX_MOVED];
    trivet_array on_device[MAX_MOVED];
} moved;

static trivet_status doubles(trivet_context *ctx, workspace *w)
{
    static double wide[LENGTH];
    trivet_status status = trivet_convert(ctx, ALL(wide), ALL(w->x), 0);
    if (status == TRIVET_OK)
        status = trivet_scan(ctx, ALL(wide), TRIVET_ADD, ALL(wide), 0);
    return status == TRIVET_OK ? trivet_convert(ctx, ALL(w->y), ALL(wide), 0) : status;
}

static trivet_status literal(trivet_context *ctx, workspace *w)
{
    return tenth(ctx, trivet_range1(LENGTH), ALL(w->x));
}

static trivet_status slash(trivet_context *ctx, workspace *w)
{
    return thirds(ctx, trivet_range1(LENGTH), ALL(w->x), 3);
}

static trivet_status divide(trivet_context *ctx, workspace *w)
{
    return trivet_binary(ctx, PART(w->large, LENGTH), TRIVET_DIV, ALL(w->x), PART(w->y + 1, 1), 0);
}

static const step own_steps[] = {
    {"doubles", doubles}, {"literal", literal}, {"slash", slash}, {"divide", divide}, {0}};

static trivet_array move_to_device(trivet_array on_host)
{
    for (size_t i = 0; i < moved.count; i++) {
        if (moved.on_host[i].data == on_host.data)
            return moved.on_device[i];
    }
    EXPECT(moved.count < MAX_MOVED);
    trivet_array *on_device = &moved.on_device[moved.count];
    moved.on_host[moved.count++] = on_host;
    OK(trivet_alloc(moved.ctx, on_device, on_host.type, on_host.count));
    OK(trivet_copy(moved.ctx, *on_device, on_host));
    return *on_device;
}

static void move_back(void)
{
    for (size_t i = 0; i < moved.count; i++) {
        OK(trivet_copy(moved.ctx, moved.on_host[i], moved.on_device[i]));
        trivet_free(&moved.on_device[i]);
    }
    moved.count = 0;
}

static void run_step(trivet_context *ctx, const step *s, bool is_on_device)
{
    const trivet_counters *counters = trivet_context_counters(ctx);
    const trivet_counters before = *counters;
    actual = initial;
    moved.ctx = ctx;
    move_array = is_on_device ? move_to_device : NULL;
    printf("%s on %s arrays: ", s->name, is_on_device ? "device" : "host");
    fflush(stdout);
    const trivet_status status = s->run(ctx, &actual);
    EXPECT(status == TRIVET_OK || status == TRIVET_ERROR_INDEX);
    move_array = NULL;
    move_back();
    EXPECT(memcmp((char *)&actual, (char *)&expected, sizeof actual) == 0);
    EXPECT(!counters->is_device_lost);
    const bool used_cpu = counters->cpu_calls > before.cpu_calls;
    const bool used_device = counters->device_calls > before.device_calls;
    printf("%s, %" PRIu64 " bytes copied\n",
           !used_cpu     ? "GPU"
           : used_device ? "both"
                         : "CPU",
           counters->bytes_to_device - before.bytes_to_device + counters->bytes_from_device -
               before.bytes_from_device);
}

static void run_steps(trivet_context *ctx, trivet_context *cpu, const step *steps, char **chosen)
{
    for (const step *s = steps; s->name; s++) {
        if (!is_chosen_step(s->name, chosen))
            continue;
        expected = initial;
        OK(s->run(cpu, &expected));
        EXPECT(memcmp((char *)&initial, (char *)&expected, sizeof initial) != 0);
        run_step(ctx, s, false);
        run_step(ctx, s, true);
    }
}

int main(int argc, char **argv)
{
    trivet_context *ctx;
    trivet_context *cpu;
    (void)argc;
    OK(trivet_open(&ctx, NULL));
    OK(trivet_open(&cpu, "cpu"));
    EXPECT(strcmp(trivet_backend_name(ctx), "opencl") == 0);
    fill_workspace(&initial);
    for (const step *const *list = step_lists; *list; list++)
        run_steps(ctx, cpu, *list, argv + 1);
    run_steps(ctx, cpu, own_steps, argv + 1);
    trivet_close(cpu);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
