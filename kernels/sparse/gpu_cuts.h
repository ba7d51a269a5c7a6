/* Where a share begins and ends. Half of the group searches the row starts for each.

   Even among bad starts, two groups find the same cut for one position, the first cut is in row 0,
   and the last is past every row. So some group walks each row, and checks it. */
#define PROBES (SPARSE_GROUP / 2)
#define PROBE_BITS (31 - LEADING_ZEROS(PROBES))
#define MAX_PASSES 16

typedef struct {
    trivet_index row;
    trivet_index entry;
    bool is_inside; /* past the row's start */
} cut;

typedef struct {
    int farthest[MAX_PASSES][2];
} cut_space;

HELPER cut cut_of(const row_starts a, trivet_index row, trivet_index start, trivet_index position)
{
    const trivet_index ahead = row < a.rows ? max(position - row - start, (trivet_index)0) : 0;
    const cut found = {row, start + (ahead >> BLOCK_BITS << BLOCK_BITS), ahead >= BLOCK};
    return found;
}

/* For every item. Each cut is in the last row that starts at its position or before. */
HELPER void find_cuts(cut *from, cut *to, IN_LOCAL cut_space *space, const row_starts a,
                      trivet_index position, int length)
{
    const int side = ITEM / PROBES;
    const int probe = ITEM % PROBES;
    if (probe < MAX_PASSES)
        space->farthest[probe][side] = 0;
    int pass = 0;
    while (a.rows >> (pass + 1) * PROBE_BITS > 0)
        pass++;
    trivet_index from_row = 0;
    trivet_index to_row = 0;
    BARRIER();
    FOR_ROLLED (; pass >= 0; pass--) {
        const int shift = pass * PROBE_BITS;
        const trivet_index row = (side ? to_row : from_row) + ((trivet_index)probe << shift);
        if (row <= a.rows && start_of(a, a.start_size, row) + row <= position + side * length)
            ATOMIC_MAX(&space->farthest[pass][side], probe);
        BARRIER();
        from_row += (trivet_index)space->farthest[pass][0] << shift;
        to_row += (trivet_index)space->farthest[pass][1] << shift;
    }
    trivet_index starts[2];
    WITH_INDEX_SIZE(a.start_size, starts[0] = start_of(a, constant_size, from_row);
                    starts[1] = start_of(a, constant_size, to_row));
    *from = cut_of(a, from_row, starts[0], position);
    *to = cut_of(a, to_row, starts[1], position + length);
}
