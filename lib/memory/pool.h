/* The blocks of memory that a context lends to its calls, and keeps for the next ones. */
#ifndef TRIVET_LIB_MEMORY_POOL_H
#define TRIVET_LIB_MEMORY_POOL_H

#include "lib/memory/buffer.h"
#include "lib/memory/mark.h"

typedef struct trivet_block {
    trivet_array bytes;       /* on the host or on the device */
    trivet_scratch_mark loan; /* its number, while it is lent */
    struct trivet_block *next;
    size_t label_size;     /* 0 for scratch memory */
    unsigned char label[]; /* tells which table the block holds */
} trivet_block;

enum {
    TRIVET_REMEMBERED_REQUESTS = 64
};

enum {
    /* More than one call has, so that none of a call's scalars displaces another. */
    TRIVET_SCALAR_SLOTS = 32
};

/* What the slots of scalars.c will hold once the queue has run. */
typedef struct trivet_scalar_slots {
    trivet_element values[TRIVET_SCALAR_SLOTS];
    uint8_t sizes[TRIVET_SCALAR_SLOTS]; /* bytes; 0 in one that holds nothing */
    uint64_t last_use[TRIVET_SCALAR_SLOTS];
    uint64_t uses;
} trivet_scalar_slots;

/* Each list has the latest block first. */
typedef struct trivet_pool {
    trivet_block *lent;
    trivet_block *idle_scratch;
    trivet_block *idle_tables;
    /* See capture.h. A captured call swaps these two with the idle lists. */
    trivet_block *other_scratch;
    trivet_block *other_tables;
    trivet_block *captured;
    uint64_t capture;
    trivet_scratch_mark loan_count;
    uint64_t failures;                               /* the context's, when the tables were made */
    uint64_t asked_once[TRIVET_REMEMBERED_REQUESTS]; /* hashes of tables' keys */
    trivet_scalar_slots scalars;
} trivet_pool;

/* New memory from the driver. What is idle gives way if memory is short. */
trivet_status trivet_new_array(trivet_context *ctx, trivet_array *array, trivet_type type,
                               size_t count);

/* Makes a block, with room for a label, and lends it. It is then the first in the list. */
trivet_status trivet_lend_new_block(trivet_context *ctx, size_t bytes, bool on_host,
                                    size_t label_size);

/* These take the block that the link points to out of its list. */
void trivet_lend_block(trivet_pool *pool, trivet_block **link);
void trivet_free_block(trivet_block **link);

/* Frees the blocks that are not lent, and the memory of freed arrays. Returns whether there were
 * any. */
bool trivet_trim_pool(trivet_context *ctx);

#endif
