/* In a child process the kernel runs item by item, several times, on fresh copies:
   - forwards, with each array ending at a fence, and outputs and gaps filled with one poison;
   - backwards, with each array starting at a fence, and another poison;
   - all of its items in one call, as a thread would take them;
   - its even items alone, and its odd items alone.
   A fence stops a bad index, poison shows what was never written, and a correct kernel gives the
   same result whichever way its items are ordered or shared out. Where the code is instrumented,
   inspection.h also sees each doubtful operation. */
#include "lib/call/checking.h"

#include "lib/backend/cpu/workers.h"
#include "lib/base/generated_abi.h"
#include "lib/call/inspection.h"
#include "lib/call/overlap.h"
#include "lib/call/travel.h"
#include "lib/memory/buffer.h"
#include "lib/memory/rows.h"
#include "lib/memory/scratch.h"
#include "lib/os/os.h"

#include <string.h>

/* The time limit is set afresh this often, since that takes a system call. */
enum {
    RENEWAL_NANOSECONDS = 10000000
};

typedef enum way {
    FORWARDS,
    BACKWARDS,
    TOGETHER,
    EVEN_ONLY,
    ODD_ONLY,
    WAY_COUNT
} way;

static const unsigned char poisons[WAY_COUNT] = {0xa5, 0x5a, 0xa5, 0xa5, 0xa5};

typedef struct trial {
    const trivet_call *call;
    const char *originals[TRIVET_MAX_PARAMETERS]; /* packed, on the host; NULL if never read */
    trivet_array copies[WAY_COUNT][TRIVET_MAX_PARAMETERS];
    way way;
    trivet_share share; /* the item or group that is running */
    trivet_inspection inspection;
    uint32_t seconds;       /* that one item or group may take; 0 for no limit */
    uint32_t whole_seconds; /* that all of them took, at most */
    trivet_status status;
    trivet_reason *why;
} trial;

static bool is_unordered(const trial *t)
{
    return trivet_exemptions_of(t->call->kernel) & TRIVET_UNORDERED;
}

static const trivet_operand *operand_of(const trial *t, size_t i)
{
    return &t->call->operands[i];
}

/* The first operand that is the same array as operand i. */
static size_t first_alias(const trial *t, size_t i)
{
    size_t first = 0;
    while (!trivet_same_operand(operand_of(t, first), operand_of(t, i)))
        first++;
    return first;
}

static bool make_copies(trial *t)
{
    for (size_t i = 0; i < t->call->operand_count; i++) {
        const trivet_array array = operand_of(t, i)->array;
        const trivet_extent extent = trivet_extent_of(operand_of(t, i));
        char *copy = t->copies[t->way][first_alias(t, i)].data;
        if (!copy) {
            copy = trivet_os_fence_in(trivet_bytes_of(array), t->way != BACKWARDS);
            if (!copy)
                return false;
            memset(copy, poisons[t->way], trivet_bytes_of(array));
        }
        for (size_t row = 0; row < extent.rows && t->originals[i]; row++)
            memcpy(copy + row * extent.host_stride, t->originals[i] + row * extent.row_bytes,
                   extent.row_bytes);
        t->copies[t->way][i] = trivet_view(copy, array.type, array.count);
    }
    return true;
}

static bool start_inspection(trial *t)
{
    t->inspection = (trivet_inspection){.is_reversed = t->way == BACKWARDS,
                                        .finds_races = t->way == FORWARDS && !is_unordered(t),
                                        .poison = poisons[t->way]};
    t->share = trivet_whole_share(t->call->kernel, t->call->range);
    t->share.is_reversed = t->way == BACKWARDS;
    t->share.inspector = trivet_start_inspection(&t->inspection);
    bool is_ready = t->share.inspector != NULL;
    for (size_t i = 0; i < t->call->operand_count && is_ready; i++) {
        const trivet_array *copy = &t->copies[t->way][i];
        const size_t size = trivet_item_size(operand_of(t, i));
        if (trivet_is_written(operand_of(t, i)->passing) && copy->count > 0)
            is_ready = trivet_inspect_array(operand_of(t, i)->name, copy->data,
                                            trivet_bytes_of(*copy) / size, size);
    }
    return is_ready;
}

/* Local memory is on the stack, so reading it unwritten then gives each way its own result. */
__attribute__((noinline)) static void poison_stack(unsigned char poison)
{
    volatile unsigned char stack[64 << 10];
    for (size_t i = 0; i < sizeof stack; i++)
        stack[i] = poison;
}

static void run_items(void *data)
{
    trial *t = data;
    const trivet_kernel *kernel = t->call->kernel;
    trivet_operand operands[TRIVET_MAX_PARAMETERS];
    for (size_t i = 0; i < t->call->operand_count; i++) {
        operands[i] = *operand_of(t, i);
        operands[i].array = t->copies[t->way][i];
    }
    trivet_binding binding;
    trivet_bind(&binding, t->call, operands);
    const trivet_share whole = t->share;
    const size_t count = whole.end[0] * whole.end[1] * whole.end[2];
    poison_stack(poisons[t->way]);
    if (t->way == TOGETHER) {
        trivet_os_limit_attempt(t->seconds ? t->seconds + 2 * t->whole_seconds : 0);
        trivet_inspect_next_group();
        kernel->checked(&whole, binding.arguments);
        return;
    }
    const uint64_t start = trivet_os_nanoseconds();
    uint64_t renewed = 0;
    for (size_t done = t->way == ODD_ONLY; done < count; done += t->way < EVEN_ONLY ? 1 : 2) {
        const uint64_t now = trivet_os_nanoseconds();
        if (now - renewed > RENEWAL_NANOSECONDS) {
            trivet_os_limit_attempt(t->seconds);
            renewed = now;
        }
        trivet_inspect_next_group();
        size_t rest = t->way == BACKWARDS ? count - 1 - done : done;
        for (size_t d = 0; d < 3; rest /= whole.end[d++]) {
            t->share.first[d] = rest % whole.end[d];
            t->share.end[d] = t->share.first[d] + 1;
        }
        kernel->checked(&t->share, binding.arguments);
    }
    t->whole_seconds += (uint32_t)((trivet_os_nanoseconds() - start) / UINT64_C(1000000000));
}

static trivet_status explain_crash(const trial *t, trivet_os_ending ending, uintptr_t address,
                                   trivet_reason *why)
{
    const trivet_kernel *kernel = t->call->kernel;
    trivet_say(why, "%s %zu", kernel->group_size[0] ? "group" : "item", t->share.first[0]);
    for (size_t d = 1; d < kernel->dimensions; d++)
        trivet_say(why, "%s, %zu", why->text, t->share.first[d]);
    if (t->inspection.item >= 0)
        trivet_say(why, "item %d of %s", t->inspection.item, why->text);
    if (t->way == TOGETHER)
        trivet_say(why, "with all items in one call, one");
    if (ending == TRIVET_OS_ABANDONED)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_KERNEL, "%s: %s %s", t->inspection.where, why->text,
                              t->inspection.fault.text);
    if (ending == TRIVET_OS_OVERDUE)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_KERNEL,
                              "%s did not finish in %u s; look for an endless loop, or raise "
                              "TRIVET_CHECK_TIMEOUT",
                              why->text, (unsigned)t->seconds);
    if (ending == TRIVET_OS_TRAPPED)
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_KERNEL,
                              "%s trapped, as on dividing an integer by 0", why->text);
    for (size_t i = 0; i < t->call->operand_count; i++) {
        const trivet_array *copy = &t->copies[t->way][i];
        const ptrdiff_t offset = (ptrdiff_t)(address - (uintptr_t)copy->data);
        const ptrdiff_t size = (ptrdiff_t)trivet_max(trivet_item_size(operand_of(t, i)), 1);
        const char *name = operand_of(t, i)->name;
        if (offset >= -(ptrdiff_t)TRIVET_OS_FENCE &&
            offset < (ptrdiff_t)(trivet_bytes_of(*copy) + TRIVET_OS_FENCE))
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_KERNEL,
                                  "%s used %s[%td], which is out of bounds: %s has length %zu",
                                  why->text, name, offset / size, name,
                                  trivet_bytes_of(*copy) / (size_t)size);
    }
    return TRIVET_EXPLAIN(why, TRIVET_ERROR_KERNEL, "%s used an index far out of bounds",
                          why->text);
}

typedef struct bits {
    unsigned char bytes[sizeof(trivet_element)];
} bits;

static bool is_same(bits a, bits b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

/* One element of one operand, as each way left it and as it was. */
typedef struct element {
    bits after[WAY_COUNT];
    bits poison[WAY_COUNT];
    bits before;
} element;

static element element_of(const trial *t, size_t i, size_t index, const char *original)
{
    const size_t size = trivet_type_size(operand_of(t, i)->array.type);
    element e = {0};
    for (way w = 0; w < WAY_COUNT && t->copies[w][i].data; w++) {
        memcpy(&e.after[w], (const char *)t->copies[w][i].data + index * size, size);
        memset(&e.poison[w], poisons[w], size);
    }
    e.before = e.poison[FORWARDS];
    if (original)
        memcpy(&e.before, original, size);
    return e;
}

/* Whether the even and the odd items, each on their own, fail to make up the whole. */
static bool is_contended(const element *e)
{
    const bits even = e->after[EVEN_ONLY];
    const bits odd = e->after[ODD_ONLY];
    if (!is_same(even, e->before) && !is_same(odd, e->before) && !is_same(even, odd))
        return true;
    return !is_same(is_same(even, e->before) ? odd : even, e->after[FORWARDS]);
}

static const char *judge(const trial *t, const element *e, bool is_gap)
{
    const bool is_untouched = is_same(e->after[FORWARDS], e->poison[FORWARDS]) &&
                              is_same(e->after[BACKWARDS], e->poison[BACKWARDS]);
    if (is_gap)
        return is_untouched ? NULL : "was written, but it is out of bounds, between two rows";
    if (is_untouched && is_same(e->before, e->poison[FORWARDS]))
        return "was not written; write every element of an OUT array, or make it INOUT";
    if (is_unordered(t))
        return NULL;
    if (!is_same(e->after[FORWARDS], e->after[BACKWARDS]))
        return t->call->kernel->uses_atomics
                   ? "depends on the order of the items, or on memory that had not been written; "
                     "if any order will do, mark the kernel with #pragma trivet unordered"
                   : "depends on the order of the items or of operands, or on memory that had not "
                     "been written";
    if (!is_same(e->after[FORWARDS], e->after[TOGETHER]))
        return "depends on how the items are shared out: look for a break or return inside EACH, "
               "or a variable outside it that items change";
    if (!t->call->kernel->uses_atomics && is_contended(e))
        return "depends on the order of the items: one uses what another writes, with no atomic";
    return NULL;
}

static trivet_status judge_operand(const trial *t, size_t i, trivet_reason *why)
{
    const trivet_operand *operand = operand_of(t, i);
    const char *original = NULL;
    for (size_t j = 0; j < t->call->operand_count && !original; j++)
        original = first_alias(t, j) == first_alias(t, i) ? t->originals[j] : NULL;
    const trivet_runs runs = trivet_runs_of(operand);
    const size_t per_struct = trivet_max(operand->struct_size, 1);
    unsigned char is_member[TRIVET_MAX_STRUCT_BYTES] = {!operand->mark_members};
    if (operand->mark_members)
        operand->mark_members(is_member);
    for (size_t index = 0; index < operand->array.count; index++) {
        const bool is_gap = index % runs.stride >= runs.length;
        const element e = element_of(t, i, index, is_gap ? NULL : original);
        if (original && !is_gap)
            original += trivet_type_size(operand->array.type);
        const char *fault = is_member[index % per_struct] ? judge(t, &e, is_gap) : NULL;
        if (fault)
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_KERNEL, "%s[%zu] %s", operand->name,
                                  index / per_struct, fault);
    }
    return TRIVET_OK;
}

static trivet_status try_every_way(void *data, trivet_reason *why)
{
    trial *t = data;
    const way end = is_unordered(t)                 ? TOGETHER
                    : t->call->kernel->uses_atomics ? EVEN_ONLY
                                                    : WAY_COUNT;
    for (t->way = 0; t->way < end; t->way++) {
        if (!make_copies(t) || !start_inspection(t))
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "the checking mode is out of memory");
        uintptr_t address = 0;
        const trivet_os_ending ending = trivet_os_attempt(run_items, t, &address);
        if (ending == TRIVET_OS_NOT_TRIED)
            return TRIVET_EXPLAIN(why, TRIVET_ERROR_MEMORY, "the checking mode is out of memory");
        if (ending != TRIVET_OS_RETURNED)
            return explain_crash(t, ending, address, why);
    }
    for (size_t i = 0; i < t->call->operand_count; i++) {
        if (trivet_is_written(operand_of(t, i)->passing))
            TRIVET_TRY(judge_operand(t, i, why));
    }
    return TRIVET_OK;
}

/* Host arrays are copied too: a forked child lacks memory that a driver has pinned. */
static trivet_status copy_original(trivet_context *ctx, const char **original,
                                   const trivet_operand *operand)
{
    trivet_array from = operand->array;
    if (from.buffer && !trivet_is_cpu(ctx)) {
        TRIVET_TRY(trivet_host_scratch(ctx, &from, from.type, from.count));
        TRIVET_TRY(trivet_read(ctx, from.data, trivet_place_of(operand->array),
                               trivet_one_row(trivet_bytes_of(from))));
    }
    trivet_array packed;
    TRIVET_TRY(trivet_host_scratch(ctx, &packed, from.type, trivet_element_count(operand)));
    *original = packed.data;
    const trivet_extent rows = trivet_extent_of(operand);
    trivet_copy_rows(&ctx->cpu,
                     (trivet_row_copy){packed.data, rows.row_bytes, trivet_on_host(from).data,
                                       rows.host_stride, rows.row_bytes, rows.rows});
    return TRIVET_OK;
}

static void try_in_child(void *data)
{
    trial *t = data;
    t->status = trivet_os_in_child(try_every_way, t, t->why);
}

trivet_status trivet_check_kernel(trivet_context *ctx, const trivet_call *call)
{
    if (trivet_exemptions_of(call->kernel) & TRIVET_UNCHECKED)
        return TRIVET_OK;
    trial t = {.call = call, .seconds = ctx->check_seconds, .why = trivet_why()};
    for (size_t i = 0; i < call->operand_count; i++) {
        const trivet_operand *operand = &call->operands[i];
        if (trivet_is_read(operand->passing) && operand->array.count > 0)
            TRIVET_TRY(copy_original(ctx, &t.originals[i], operand));
    }
    if (!trivet_run_with_stack(trivet_stack_bytes_of(call->kernel), try_in_child, &t))
        return TRIVET_OUT_OF_MEMORY();
    return t.status;
}
