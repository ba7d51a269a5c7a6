/* The GPU kernels that take indices. An item has several, so that their accesses overlap. */
#define INDEX_GROUP 256
#define INDICES_AT_ONCE 4
#define INDEX_TILE 1024 /* their product */
#define ROW_WORDS_AT_ONCE(size) ((size) < 8 ? 8 : 4)

/* A scatter's bidders first meet in so many slots of local memory. A slot holds an item's place in
   its group's share, in 16 bits. */
#define SCATTER_SLOT_BITS 12
#define SCATTER_MAX_SHARE 32768

/* With up to so many indices for each item, every group reads them all sooner than the groups could
   meet. A device that cannot look back need not have large groups. */
#define SCATTER_SCANNED 8
#define SCATTER_WINDOW_GROUP(can_look_back) ((can_look_back) ? 1024 : 256)

/* Up to here a table of zeros is kept for the bids, and needs no clearing. */
#define SCATTER_MAX_KEPT_OWNERS (1 << 20)
