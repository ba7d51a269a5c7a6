/* The rows that leave their shares. A share's head is the row that it begins inside.

   The walk stores each whole block's sum, and the rest of a head that ends in the share. A higher
   node is made by the share that has its last block, and the row's sum by the one that has its end.
   So no step adds more than one chain, however long the row.

   Where groups can look back, a group's first subgroup does that after the walk. It waits on the
   progress of groups, and not on nodes, which bad row starts could leave unwritten for ever.
   Elsewhere each level is a launch. */

/* The nodes hold a rest for each share, and then the whole nodes of each level. */
typedef struct {
    GLOBAL volatile T *nodes; /* from this item's column on */
    int stride;
    trivet_index shares;
    trivet_index share;
    int share_length;
    GLOBAL volatile uint64_t *progress; /* from this panel on */
    int panels;
    uint32_t tag;
} board;

typedef struct {
    trivet_index row;
    trivet_index start;
    trivet_index length;
} long_row;

HELPER void store_node(const board b, trivet_index slot, const sums node)
{
    FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++)
        b.nodes[slot * b.stride + k] = node.at[k];
}

HELPER sums load_node(const board b, trivet_index slot)
{
    sums node;
    FOR_UNROLLED (int k = 0; k < ITEM_COLUMNS; k++)
        node.at[k] = b.nodes[slot * b.stride + k];
    return node;
}

/* Of the whole node that starts at an entry. Those of one level are too long to share a slot. */
HELPER trivet_index slot_of(const board b, const row_starts a, int shift, trivet_index entry)
{
    trivet_index slot = b.shares + (entry >> shift);
    FOR_ROLLED (int below = BLOCK_BITS; below < shift; below += CHAIN_BITS)
        slot += a.entries >> below;
    return slot;
}

#if CAN_LOOK_BACK

#define ALL_LEVELS 63

/* For a subgroup: tells later groups that this one's nodes are stored, up to a level. */
HELPER void publish(const board b, int shift, bool has_nodes)
{
    SUBGROUP_BARRIER();
    if (ITEM != 0)
        return;
    if (has_nodes)
        DEVICE_FENCE();
    b.progress[b.share * b.panels] = (uint64_t)b.tag << 32 | shift;
}

/* For a subgroup: each lane waits for the maker of one of the row's nodes. */
HELPER void await_nodes(const board b, const long_row r, int shift, trivet_index first, int count)
{
    const trivet_index last_position = r.row + r.start + ((first + ITEM + 1) << shift) - 1;
    const trivet_index maker = (uint64_t)last_position / (uint32_t)b.share_length;
    if (ITEM < count && maker < b.share) {
        for (;;) {
            const uint64_t word = b.progress[maker * b.panels];
            if (word >> 32 == b.tag && (int)word >= shift)
                break;
            PAUSE(40);
        }
        DEVICE_FENCE();
    }
    SUBGROUP_BARRIER();
}

#endif

/* Of the row's whole nodes of a level, up to a chain of them from the first on. The count is
   never a constant, with which Mesa's compiler gets the loop wrong. */
HELPER sums chain_nodes(const board b, const row_starts a, const long_row r, int shift,
                        trivet_index first)
{
    const int count = (int)min((r.length >> shift) - first, (trivet_index)CHAIN);
#if CAN_LOOK_BACK
    await_nodes(b, r, shift, first, count);
#endif
    const trivet_index slot = slot_of(b, a, shift, r.start) + first;
    sums total = no_sums();
    FOR_UNROLLED_BY_4 (int i = 0; i < count; i++)
        total = added(total, load_node(b, slot + i));
    return total;
}

HELPER long_row long_row_of(const row_starts a, trivet_index row)
{
    const trivet_index start = start_of(a, a.start_size, row);
    const long_row r = {row, start, min(start_of(a, a.start_size, row + 1), a.entries) - start};
    return r;
}

/* How far into its head the share begins. */
HELPER trivet_index depth_of(const board b, const long_row head)
{
    return b.share * b.share_length - head.row - head.start;
}

/* The head's node of that level whose last block this share has, or else -1. */
HELPER trivet_index own_node(const board b, const long_row head, int shift)
{
    const trivet_index whole = min(depth_of(b, head) + b.share_length, head.length) >> shift;
    return whole << shift > depth_of(b, head) ? whole - 1 : -1;
}

HELPER void make_node(const board b, const row_starts a, const long_row head, int shift,
                      bool is_storing)
{
    const trivet_index node = own_node(b, head, shift);
    const sums total = chain_nodes(b, a, head, shift - CHAIN_BITS, node * CHAIN);
    if (is_storing)
        store_node(b, slot_of(b, a, shift, head.start) + node, total);
}

/* If the head ends in this share: at each level, the last chain ends with what is left below. */
HELPER void end_head(const board b, const row_starts a, const long_row head, const results out,
                     bool is_storing)
{
    if (head.length >= depth_of(b, head) + b.share_length)
        return;
    sums total = load_node(b, b.share);
    FOR_ROLLED (int shift = BLOCK_BITS; head.length >> shift > 0; shift += CHAIN_BITS) {
        const trivet_index first = head.length >> shift & -CHAIN;
        total = added(chain_nodes(b, a, head, shift, first), total);
    }
    if (is_storing)
        store_row(out, head.row, total);
}

#define NO_HEAD (-1)

#if CAN_LOOK_BACK

/* For the first subgroup, after the walk. Lanes past the first team repeat its work, but store
 * nothing. */
HELPER void finish_share(const board b, const row_starts a, trivet_index head_row, bool has_tail,
                         const results out)
{
    if (head_row == NO_HEAD) {
        publish(b, ALL_LEVELS, has_tail);
        return;
    }
    const long_row head = long_row_of(a, head_row);
    const bool is_storing = ITEM >> out.team_bits == 0;
    FOR_ROLLED (int shift = BLOCK_BITS + CHAIN_BITS;; shift += CHAIN_BITS) {
        const bool has_node = own_node(b, head, shift) >= 0;
        publish(b, has_node ? shift - CHAIN_BITS : ALL_LEVELS, true);
        if (!has_node)
            break;
        make_node(b, a, head, shift, is_storing);
    }
    end_head(b, a, head, out, is_storing);
}

#else

/* For one item: makes the share's node of a level, or if shift is 0, ends its head. */
HELPER void finish_level(const board b, const row_starts a, GLOBAL const int64_t *heads, int shift,
                         const results out)
{
    if (b.share >= b.shares || heads[b.share] == NO_HEAD)
        return;
    const long_row head = long_row_of(a, heads[b.share]);
    if (shift == 0)
        end_head(b, a, head, out, true);
    else if (own_node(b, head, shift) >= 0)
        make_node(b, a, head, shift, true);
}

#endif
