/* The steps of scanning one section: a run for each thread of the group, staged in local memory
   so that global memory is read and written in order. */

#define RUN_VECTORS (SCAN_RUN_BYTES / VECTOR_BYTES)
#define SECTION_VECTORS (SCAN_GROUP * RUN_VECTORS)
#define SECTION_LENGTH (SECTION_VECTORS * VECTOR_LENGTH)
#define SECTION_BLOCKS (SCAN_GROUP / SCAN_BLOCK_RUNS)

typedef struct {
    uint4 vectors[SECTION_VECTORS];
    T run_totals[SCAN_GROUP];
    T block_totals[SECTION_BLOCKS];
    T before_tile;
} stage;

/* What comes before this thread's run in its block and in its tile, and the tile's total so far. */
typedef struct {
    T runs;
    T blocks;
    T total;
} offsets;

/* Permuted within each run, so that neither way of walking the stage meets a bank conflict. */
HELPER int slot_of(int vector_index)
{
    return vector_index ^ (vector_index / RUN_VECTORS % RUN_VECTORS);
}

HELPER IN_LOCAL T *element_at(IN_LOCAL stage *s, int i)
{
    return (IN_LOCAL T *)&s->vectors[slot_of(i / VECTOR_LENGTH)] + i % VECTOR_LENGTH;
}

HELPER T load_widened(GLOBAL const uint8_t *in, int in_size, int in_is_signed, int i)
{
#if T_FLOAT
    return in_size == 4 ? (T)((GLOBAL const float *)in)[i] : ((GLOBAL const T *)in)[i];
#else
    if (in_size == sizeof(T))
        return ((GLOBAL const T *)in)[i];
    if (in_size == 1)
        return in_is_signed ? (T)(int8_t)in[i] : (T)in[i];
    if (in_size == 2)
        return in_is_signed ? (T)((GLOBAL const int16_t *)in)[i]
                            : (T)((GLOBAL const uint16_t *)in)[i];
    return in_is_signed ? (T)((GLOBAL const int32_t *)in)[i] : (T)((GLOBAL const uint32_t *)in)[i];
#endif
}

/* Left is the number of elements from in to the array's end. */
HELPER void load_section(IN_LOCAL stage *s, GLOBAL const uint8_t *in, trivet_index left,
                         int in_size, int in_is_signed, int op)
{
    if (left >= SECTION_LENGTH && in_size == sizeof(T) && IS_ALIGNED(in)) {
        uint4 loaded[RUN_VECTORS];
        FOR_UNROLLED (int v = 0; v < RUN_VECTORS; v++)
            loaded[v] = ((GLOBAL const uint4 *)in)[v * SCAN_GROUP + ITEM];
        FOR_UNROLLED (int v = 0; v < RUN_VECTORS; v++)
            s->vectors[v * SCAN_GROUP + slot_of(ITEM)] = loaded[v];
        return;
    }
    FOR_ROLLED (int first = ITEM; first < SECTION_LENGTH; first += 8 * SCAN_GROUP) {
        T loaded[8];
        FOR_UNROLLED (int k = 0; k < 8; k++) {
            const int i = first + k * SCAN_GROUP;
            loaded[k] = i < left ? load_widened(in, in_size, in_is_signed, i) : TYPED(identity)(op);
        }
        FOR_UNROLLED (int k = 0; k < 8; k++)
            *element_at(s, first + k * SCAN_GROUP) = loaded[k];
    }
}

HELPER void store_section(IN_LOCAL stage *s, GLOBAL T *out, trivet_index left)
{
    if (left >= SECTION_LENGTH && IS_ALIGNED(out)) {
        FOR_UNROLLED (int v = 0; v < RUN_VECTORS; v++)
            ((GLOBAL uint4 *)out)[v * SCAN_GROUP + ITEM] =
                s->vectors[v * SCAN_GROUP + slot_of(ITEM)];
        return;
    }
    FOR_ROLLED (int i = ITEM; i < SECTION_LENGTH && i < left; i += SCAN_GROUP)
        out[i] = *element_at(s, i);
}

HELPER T total_run(IN_LOCAL stage *s, int op)
{
    T total = TYPED(identity)(op);
    FOR_UNROLLED_BY_2 (int v = 0; v < RUN_VECTORS; v++) {
        vector held;
        held.bits = s->vectors[slot_of(ITEM * RUN_VECTORS + v)];
        FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++)
            total = TYPED(combine)(op, total, held.at[i]);
    }
    return total;
}

/* Combines the first count of limit values onto start. */
HELPER T chain(IN_LOCAL const T *values, int count, int limit, T start, int op)
{
    if (op == OP_ADD) {
        FOR_UNROLLED (int i = 0; i < limit; i++)
            start = TYPED(add)(start, i < count ? values[i] : TYPED(identity)(OP_ADD));
        return start;
    }
    FOR_ROLLED (int i = 0; i < count; i++)
        start = TYPED(combine)(op, start, values[i]);
    return start;
}

/* For every thread, after load_section. Earlier is the total of the tile's earlier sections. */
HELPER offsets find_offsets(IN_LOCAL stage *s, T earlier, int op)
{
    const int block = ITEM / SCAN_BLOCK_RUNS;
    const int run = ITEM % SCAN_BLOCK_RUNS;
    offsets found;
    BARRIER();
    const T total = op == OP_ADD ? total_run(s, OP_ADD) : total_run(s, op);
    s->run_totals[ITEM] = total;
    BARRIER();
    found.runs = chain(s->run_totals + ITEM - run, run, SCAN_BLOCK_RUNS, TYPED(identity)(op), op);
    if (run == SCAN_BLOCK_RUNS - 1)
        s->block_totals[block] = TYPED(combine)(op, found.runs, total);
    BARRIER();
    found.blocks = chain(s->block_totals, block, SECTION_BLOCKS, earlier, op);
    found.total = chain(s->block_totals, SECTION_BLOCKS, SECTION_BLOCKS, earlier, op);
    return found;
}

HELPER T result_of(T before_tile, const offsets at, T in_run, int op)
{
#if T_FLOAT
    return TYPED(combine)(op, before_tile,
                          TYPED(combine)(op, at.blocks, TYPED(combine)(op, at.runs, in_run)));
#else
    /* Integers are associative, and the first term is the same for the whole run. */
    return TYPED(combine)(
        op, TYPED(combine)(op, before_tile, TYPED(combine)(op, at.blocks, at.runs)), in_run);
#endif
}

HELPER void scan_run(IN_LOCAL stage *s, T before_tile, const offsets at, int is_exclusive, int op)
{
    T in_run = TYPED(identity)(op);
    FOR_ROLLED (int v = 0; v < RUN_VECTORS; v++) {
        IN_LOCAL uint4 *place = &s->vectors[slot_of(ITEM * RUN_VECTORS + v)];
        vector held;
        held.bits = *place;
        FOR_UNROLLED (int i = 0; i < VECTOR_LENGTH; i++) {
            const T next = TYPED(combine)(op, in_run, held.at[i]);
            held.at[i] = result_of(before_tile, at, is_exclusive ? in_run : next, op);
            in_run = next;
        }
        *place = held.bits;
    }
}

/* For every thread. First is the section's place in out. */
HELPER void finish_section(IN_LOCAL stage *s, GLOBAL T *out, trivet_index first,
                           trivet_index length, T before_tile, const offsets at, int is_exclusive,
                           int op)
{
    if (op == OP_ADD)
        scan_run(s, before_tile, at, is_exclusive, OP_ADD);
    else
        scan_run(s, before_tile, at, is_exclusive, op);
    /* An empty sum is +0, not the -0 that sums start from. */
    if (T_FLOAT && is_exclusive && op == OP_ADD && first == 0 && ITEM == 0)
        *element_at(s, 0) = 0;
    BARRIER();
    store_section(s, out + first, length - first);
}
