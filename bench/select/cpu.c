/* Selection on one thread, beside a plain loop. Operand b takes the number that were kept. */
#include "bench/common/cpu_rows.h"
#include "bench/common/data.h"

#include <stdlib.h>

static const uint32_t half = 1U << 31;

static void select_lower_half(void *data)
{
    const operands *o = data;
    must(trivet_select_if(o->ctx, o->out, o->b, TRIVET_LESS, o->a, trivet_host(&half, 1), 0));
}

/* Without a branch, which would be mispredicted half of the time. */
static void select_plainly(void *data)
{
    const operands *o = data;
    const uint32_t *in = o->a.data;
    uint32_t *out = o->out.data;
    uint32_t kept = 0;
    for (size_t i = 0; i < o->a.count; i++) {
        const uint32_t word = in[i];
        out[kept] = word;
        kept += word < half;
    }
    *(uint32_t *)o->b.data = kept;
}

void bench_select_on_cpu(const devices *d)
{
    const size_t count = 1 << 24;
    uint32_t *in = new_random_words(count);
    uint32_t *out = new_host_memory(count * sizeof *out);
    uint32_t kept = 0;
    const operands o = {
        .out = trivet_host(out, count), .a = trivet_host(in, count), .b = trivet_host(&kept, 1)};
    print_heading("Selection, one thread", d->cpu);
    against_loop((row){"select half of u32, 2^24", "GB/s", 1}, select_lower_half, select_plainly, o,
                 1.5);
    free(in);
    free(out);
}
