#include "lib/call/inspection.h"

#include "lib/base/sizes.h"
#include "lib/call/races.h"
#include "lib/os/os.h"

#include <inttypes.h>
#include <string.h>

/* What is past a limit goes unwatched. */
enum {
    MAX_REGIONS = 128,
    MAX_REWRITES = 256,
    MAX_ARRAY_BYTES = 32 << 20,
    MAX_LOCAL_BYTES = 256 << 10
};

typedef struct region {
    const char *name;
    uintptr_t start;
    size_t bytes;
    size_t element_bytes;         /* 0 for a variable */
    trivet_byte_history *history; /* NULL for one that no item may change */
} region;

/* A byte that an item is about to write, and that another has written. */
typedef struct rewrite {
    const region *in;
    const unsigned char *byte;
    unsigned char before;
    const char *where;
} rewrite;

static struct state {
    trivet_inspection *inspection;
    trivet_steps steps;
    bool is_in_item;
    /* The arrays, then the group's local memory, then the phase's uniform variables. */
    region regions[MAX_REGIONS];
    size_t array_count;
    size_t shared_count;
    size_t region_count;
    trivet_byte_history *local_history;
    size_t local_bytes;
    rewrite rewrites[MAX_REWRITES];
    size_t rewrite_count;
} state;

#define FAULT(place, ...)                                                                          \
    (state.inspection->where = (place), trivet_say(&state.inspection->fault, __VA_ARGS__),         \
     trivet_os_abandon_attempt())

static int bits_of(int type)
{
    return type < 0 ? -type : type;
}

static void see_conversion(int type, double value, const char *where)
{
    const double half = (double)(UINT64_C(1) << (bits_of(type) - 1));
    const double min = type < 0 ? -half : 0;
    if (!((value >= min || value > min - 1) && value < min + 2 * half))
        FAULT(where, "converted %.9g to %sint%d_t, which cannot hold it; use a saturating cast",
              value, type < 0 ? "" : "u", bits_of(type));
}

static bool overflows(int bits, int64_t a, char operation, int64_t b)
{
    const int64_t max = (int64_t)(UINT64_MAX >> (65 - bits));
    int64_t result;
    if (operation == '/' || operation == '%')
        return a == -max - 1 && b == -1;
    const bool is_huge = operation == '+'   ? __builtin_add_overflow(a, b, &result)
                         : operation == '-' ? __builtin_sub_overflow(a, b, &result)
                                            : __builtin_mul_overflow(a, b, &result);
    return is_huge || result > max || result < -max - 1;
}

static void see_operation(int type, int64_t a, char operation, int64_t b, const char *where)
{
    const int bits = bits_of(type);
    if ((operation == '<' || operation == '>') && (b < 0 || b >= bits))
        FAULT(where, "shifted a %d-bit integer by %" PRId64 ", which is not from 0 to %d", bits, b,
              bits - 1);
    if ((operation == '/' || operation == '%') && b == 0)
        FAULT(where, "divided an integer by 0");
    if (type < 0 && strchr("+-*/%", operation) && overflows(bits, a, operation, b))
        FAULT(where,
              "overflowed int%d_t in %" PRId64 " %c %" PRId64 "; only unsigned types wrap around",
              bits, a, operation, b);
}

static int64_t see_index(int64_t index, int64_t length, int is_address, const char *name,
                         const char *where)
{
    if (length > 0 && (index < 0 || index >= length + is_address))
        FAULT(where, "used index %" PRId64 " of %s, which is out of bounds: its length is %" PRId64,
              index, name, length);
    return index;
}

static int64_t see_owner(int64_t item, const char *where)
{
    if (item != state.inspection->item)
        FAULT(where, "gave MINE the number %" PRId64 ", which is not its own; share through LOCAL",
              item);
    return item;
}

static const region *region_at(uintptr_t address)
{
    for (size_t i = 0; i < state.region_count; i++) {
        if (address - state.regions[i].start < state.regions[i].bytes)
            return &state.regions[i];
    }
    return NULL;
}

static trivet_reason name_of(const region *r, uintptr_t address)
{
    trivet_reason name;
    if (r->element_bytes)
        trivet_say(&name, "%s[%zu]", r->name, (size_t)(address - r->start) / r->element_bytes);
    else
        trivet_say(&name, "byte %zu of %s", (size_t)(address - r->start), r->name);
    return name;
}

/* NOLINTBEGIN(performance-no-int-to-ptr): addresses come as numbers, whatever their qualifiers */
static void note_rewrite(const region *r, uintptr_t address, const char *where)
{
    const unsigned char *byte = (const unsigned char *)address;
    if (state.rewrite_count < MAX_REWRITES)
        state.rewrites[state.rewrite_count++] = (rewrite){r, byte, *byte, where};
}

static void poison(uintptr_t address, size_t bytes)
{
    memset((void *)address, state.inspection->poison, bytes);
}
/* NOLINTEND(performance-no-int-to-ptr) */

static void trace(const region *r, trivet_access access, uintptr_t address, size_t bytes,
                  const char *where)
{
    for (uintptr_t at = address; at < address + bytes && at - r->start < r->bytes; at++) {
        const trivet_race race =
            trivet_note_access(&r->history[at - r->start], &state.steps, access);
        if (race == TRIVET_BOTH_WRITE)
            note_rewrite(r, at, where);
        else if (race != TRIVET_NO_RACE)
            FAULT(where,
                  "%s %s, which another item %s, so the result depends on the order of the items",
                  access == TRIVET_READ ? "read" : "changed", name_of(r, at).text,
                  race == TRIVET_OTHER_READ ? "reads" : "writes");
    }
}

/* A pointer to a variable's start may also be the end of the one before it. */
static void check_offset(uintptr_t base, uintptr_t address, const char *where)
{
    const region *from = region_at(base);
    const region *to = region_at(address);
    if (!from || from->element_bytes || from == to)
        return;
    if (base != from->start || !to || to->start + to->bytes != base)
        FAULT(where, "used a pointer into %s out of bounds", from->name);
}

static void see_access(trivet_access access, uintptr_t address, size_t bytes, uintptr_t base,
                       const char *where)
{
    check_offset(base, address, where);
    const region *r = region_at(address);
    if (!r)
        return;
    if (access != TRIVET_READ && !r->history)
        FAULT(where, "changed %s, which is declared outside the phase; use PRIVATE or LOCAL",
              r->name);
    if (access != TRIVET_READ && !state.is_in_item)
        FAULT(where, "wrote %s outside EACH or PHASE", name_of(r, address).text);
    if (r->history && state.inspection->finds_races && state.steps.current < TRIVET_MAX_STEP)
        trace(r, access, address, bytes, where);
}

static void see_variable(trivet_variable kind, uintptr_t address, size_t bytes, const char *name)
{
    if (kind != TRIVET_UNIFORM)
        poison(address, bytes);
    if (kind == TRIVET_UNSET || state.region_count == MAX_REGIONS)
        return;
    if (kind == TRIVET_UNIFORM) {
        state.regions[state.region_count++] = (region){name, address, bytes};
    } else if (bytes <= MAX_LOCAL_BYTES - state.local_bytes) {
        trivet_byte_history *history = state.local_history + state.local_bytes;
        memset(history, 0, bytes * sizeof *history);
        state.local_bytes += bytes;
        state.regions[state.region_count++] = (region){name, address, bytes, 0, history};
        state.shared_count = state.region_count;
    }
}

static void end_item(void)
{
    for (size_t i = 0; i < state.rewrite_count; i++) {
        const rewrite *r = &state.rewrites[i];
        if (*r->byte != r->before)
            FAULT(r->where,
                  "wrote %s, where another item writes something else, so the result depends on "
                  "the order of the items",
                  name_of(r->in, (uintptr_t)r->byte).text);
    }
    state.rewrite_count = 0;
}

static void next_step(void)
{
    state.steps.current += state.steps.current < TRIVET_MAX_STEP;
}

static void enter(int is_phase)
{
    state.is_in_item = true;
    if (is_phase)
        state.steps.first_of_phase = state.steps.current + 1;
}

static void next_item(int item)
{
    end_item();
    next_step();
    state.inspection->item = item;
}

static void leave(int is_phase)
{
    end_item();
    state.is_in_item = false;
    if (!is_phase)
        return;
    next_step();
    state.steps.first_of_phase = state.steps.current;
    state.region_count = state.shared_count;
    state.inspection->item = -1;
}

const trivet_inspector *trivet_start_inspection(trivet_inspection *inspection)
{
    static trivet_inspector inspector = {0,         see_conversion, see_operation, see_index,
                                         see_owner, see_access,     see_variable,  enter,
                                         next_item, leave};
    inspector.is_reversed = inspection->is_reversed;
    inspection->item = -1;
    memset(&state, 0, sizeof state);
    state.inspection = inspection;
    state.local_history = trivet_os_fence_in(MAX_LOCAL_BYTES * sizeof(trivet_byte_history), false);
    return state.local_history ? &inspector : NULL;
}

bool trivet_inspect_array(const char *name, const void *data, size_t count, size_t element_bytes)
{
    const size_t bytes = count * element_bytes;
    if (bytes == 0 || bytes > MAX_ARRAY_BYTES || !state.inspection->finds_races)
        return true;
    trivet_byte_history *history = trivet_os_fence_in(bytes * sizeof *history, false);
    state.regions[state.array_count++] =
        (region){name, (uintptr_t)data, bytes, element_bytes, history};
    return history != NULL;
}

void trivet_inspect_next_group(void)
{
    next_step();
    state.steps.first_of_group = state.steps.first_of_phase = state.steps.current;
    state.region_count = state.shared_count = state.array_count;
    state.local_bytes = 0;
}
