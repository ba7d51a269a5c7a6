/* The order of a row's sum, which every back end follows. It is part of the interface:
   docs/sparse.md states it, and a change here changes results.

   The rounded products are added in chains of 32 from the row's start, and the chains' sums in the
   same way, until one is left. So the sums form a tree, and a whole node of it covers 1 << shift
   entries. A chain starts at +0, so no sum is -0, and adding +0 to one changes nothing. */
#define CHAIN_BITS 5
#define CHAIN (1 << CHAIN_BITS)

/* Work is shared out by position, where an entry's position is its number plus its row's. So rows
   and entries both count, and a share may begin inside a row: but only between its blocks. */
#define BLOCK_BITS (2 * CHAIN_BITS)
#define BLOCK (1 << BLOCK_BITS)
