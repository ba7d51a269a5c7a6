/* A group walks its share in steps, each of as many rows and entries as fit in local memory.

   The items load a step's entries side by side, whatever its rows. Then a team adds each whole
   chain, and a team adds up each row. The step's last row is left open after a whole chain, and is
   the next step's first. A row that stays inside the share has fewer than 32 blocks, so two sums
   carry it.

   The includer defines the type stage, and stage_entries and chain_terms. */
#include "kernels/sparse/gpu_cuts.h"
#include "kernels/sparse/gpu_nodes.h"

#define STEP_CHAINS (STEP_ENTRIES / CHAIN)
#define NO_CHAIN (-1)

/* A whole chain is known by the one multiple of 32 that it covers. */
#define CHAIN_AT(place) (((place) + CHAIN - 1) >> CHAIN_BITS)

/* What is left of the share: so many whole rows, and so many entries, from a place on. */
typedef struct {
    trivet_index row;
    trivet_index entry;
    int rows;
    int entries;
    bool is_in_head;
} course;

/* What a step still reads while the next one is planned. */
typedef struct {
    sums block[MAX_TEAM]; /* of the first row: the sum of its open block, and of those before */
    sums total[MAX_TEAM];
    int chains; /* in that block */
    uint16_t bounds[STEP_ROWS + 2];
} step_plan;

typedef struct {
    stage staged;
    sums chain_sums[STEP_CHAINS][MAX_TEAM];
    step_plan steps[2];
    int chain_starts[STEP_CHAINS];
    int open_row;
    int is_bad;
    cut_space search;
    trivet_index head_row; /* these two only wait here, to spare registers */
    int has_tail;
} walk_space;

/* Any that lies past the step gives STEP_ENTRIES + 1. */
HELPER int place_of(trivet_index entry, const course at)
{
    return (int)min(max(entry - at.entry, (trivet_index)0), (trivet_index)STEP_ENTRIES + 1);
}

/* Checks the rows, and finds their bounds. Only bad starts could make two rows the open one. */
HELPER void plan_step(IN_LOCAL walk_space *s, IN_LOCAL step_plan *now, const row_starts a,
                      const course at)
{
    const int last = min(at.rows, STEP_ROWS - 1);
    trivet_index starts[STEP_ROWS_EACH];
    trivet_index stops[STEP_ROWS_EACH];
    WITH_INDEX_SIZE(
        a.start_size, FOR_UNROLLED (int k = 0; k < STEP_ROWS_EACH; k++) {
            const int i = k * SPARSE_GROUP + ITEM;
            starts[k] = start_of(a, constant_size, at.row + min(i, at.rows));
            stops[k] = start_of(a, constant_size, at.row + min(i + 1, at.rows));
        });
    FOR_UNROLLED (int k = 0; k < STEP_ROWS_EACH; k++) {
        const int i = k * SPARSE_GROUP + ITEM;
        const trivet_index stop = i == at.rows ? at.entry + at.entries : stops[k];
        const int begin = place_of(starts[k], at);
        const int end = place_of(stop, at);
        const bool is_open =
            i <= last && begin <= STEP_ENTRIES && (end > STEP_ENTRIES || i == last);
        now->bounds[i + 1] =
            (uint16_t)(is_open ? begin + ((min(end, STEP_ENTRIES) - begin) & -CHAIN) : end);
        if (is_open)
            ATOMIC_EXCHANGE(&s->open_row, i);
        if (i <= last && (starts[k] > stop || stop > at.entry + at.entries))
            ATOMIC_EXCHANGE(&s->is_bad, 1);
    }
}

HELPER void mark_chains(IN_LOCAL walk_space *s, IN_LOCAL const step_plan *now, int rows)
{
    FOR_ROLLED (int i = ITEM; i < rows; i += SPARSE_GROUP) {
        const int end = now->bounds[i + 1];
        FOR_ROLLED (int place = now->bounds[i]; place + CHAIN <= end; place += CHAIN)
            s->chain_starts[CHAIN_AT(place)] = place;
    }
}

HELPER void add_chains(IN_LOCAL walk_space *s, const factors f, const results out)
{
    FOR_ROLLED (int i = ITEM >> out.team_bits; i < STEP_CHAINS;
                i += SPARSE_GROUP >> out.team_bits) {
        const int place = s->chain_starts[i];
        if (place != NO_CHAIN)
            keep(&s->chain_sums[i][lane_of(out)], chain_terms(&s->staged, f, out, place, CHAIN));
    }
}

HELPER void add_rows(IN_LOCAL walk_space *s, int parity, int rows, const course at, const factors f,
                     const board b, const results out)
{
    IN_LOCAL const step_plan *now = &s->steps[parity];
    IN_LOCAL step_plan *next = &s->steps[parity ^ 1];
    const int lane = lane_of(out);
    FOR_ROLLED (int i = ITEM >> out.team_bits; i < rows; i += SPARSE_GROUP >> out.team_bits) {
        int place = now->bounds[i];
        const int end = now->bounds[i + 1];
        sums block = no_sums();
        sums total = no_sums();
        int chains = 0;
        if (i == 0) {
            block = now->block[lane];
            total = now->total[lane];
            chains = now->chains;
        }
        while (end - place >= CHAIN) {
            const int count = min((end - place) >> CHAIN_BITS, CHAIN - chains);
            FOR_UNROLLED_BY_4 (int k = 0; k < count; k++)
                block = added(block, s->chain_sums[CHAIN_AT(place) + k][lane]);
            place += count * CHAIN;
            chains += count;
            if (chains == CHAIN) {
                store_node(b, b.shares + ((at.entry + place) >> BLOCK_BITS) - 1, block);
                total = added(total, block);
                block = no_sums();
                chains = 0;
            }
        }
        block = added(block, chain_terms(&s->staged, f, out, place, end - place));
        if (i == rows - 1) {
            keep(&next->block[lane], block);
            keep(&next->total[lane], total);
            if (lane == 0)
                next->chains = chains;
        } else if (i == 0 && at.is_in_head) {
            store_node(b, b.share, block);
        } else {
            store_row(out, at.row + i, added(total, block));
        }
    }
}

HELPER void clear_space(IN_LOCAL walk_space *s)
{
    if (ITEM < MAX_TEAM) {
        keep(&s->steps[0].block[ITEM], no_sums());
        keep(&s->steps[0].total[ITEM], no_sums());
    }
    if (ITEM < STEP_CHAINS)
        s->chain_starts[ITEM] = NO_CHAIN;
    if (ITEM == 0) {
        s->steps[0].chains = 0;
        s->steps[0].bounds[0] = 0;
        s->steps[1].bounds[0] = 0;
        s->is_bad = 0;
    }
}

/* For every item. Cuts that sound row starts could not give leave nothing to do. */
HELPER course find_course(IN_LOCAL walk_space *s, bool *is_bad, const row_starts a, const board b)
{
    cut from;
    cut to;
    find_cuts(&from, &to, &s->search, a, b.share * b.share_length, b.share_length);
    const uint64_t rows = to.row - from.row;
    const uint64_t entries = to.entry - from.entry;
    const uint64_t most = b.share_length + BLOCK;
    *is_bad = rows > most || entries > most || to.entry > a.entries;
    if (ITEM == 0) {
        s->head_row = from.is_inside ? from.row : NO_HEAD;
        s->has_tail = to.is_inside;
    }
    const course whole = {from.row, from.entry, *is_bad ? 0 : (int)rows, *is_bad ? 0 : (int)entries,
                          from.is_inside};
    return whole;
}

/* For every item. Heads is for finish_level, and is left out where groups can look back. */
HELPER void walk_share(IN_LOCAL walk_space *s, const row_starts a, const factors f, const board b,
                       const results out, GLOBAL int64_t *heads)
{
    bool is_bad;
    clear_space(s);
    course at = find_course(s, &is_bad, a, b);
    for (int parity = 0; !is_bad && (at.rows > 0 || at.entries > 0); parity ^= 1) {
        IN_LOCAL step_plan *now = &s->steps[parity];
        plan_step(s, now, a, at);
        BARRIER();
        is_bad = s->is_bad;
        const int open_row = is_bad ? 0 : s->open_row;
        const int length = is_bad ? 0 : now->bounds[open_row + 1];
        const course next = {at.row + open_row, at.entry + length, at.rows - open_row,
                             at.entries - length, at.is_in_head && open_row == 0};
        const int rows = is_bad ? 0 : open_row + 1;
        if (length > 0)
            WITH_INDEX_SIZE(f.index_size,
                            stage_entries(&s->staged, f, constant_size, at.entry, length));
        mark_chains(s, now, rows);
        BARRIER();
        add_chains(s, f, out);
        BARRIER();
        if (ITEM < STEP_CHAINS)
            s->chain_starts[ITEM] = NO_CHAIN;
        add_rows(s, parity, rows, at, f, b, out);
        at = next;
    }
    if (is_bad && ITEM == 0)
        f.fault[0] = 1;
    /* With fewer entries, no row leaves its share. */
    if (a.entries < BLOCK)
        return;
#if CAN_LOOK_BACK
    BARRIER();
    if (ITEM < SUBGROUP_WIDTH)
        finish_share(b, a, is_bad ? NO_HEAD : s->head_row, s->has_tail, out);
#else
    if (ITEM == 0 && out.column == 0)
        heads[b.share] = is_bad ? NO_HEAD : s->head_row;
#endif
}
