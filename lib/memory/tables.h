/* A context's cache of tables that are costly to make. It is bounded, the table that has been idle
   longest goes first, and all go when memory is short. */
#ifndef TRIVET_LIB_MEMORY_TABLES_H
#define TRIVET_LIB_MEMORY_TABLES_H

#include <stdbool.h>
#include <trivet/array.h>

enum {
    TRIVET_MAX_TABLES = 64,
    TRIVET_MAX_TABLE_BYTES = 64 << 20, /* of all but the largest */
    TRIVET_TABLES_PER_LIMIT = 8        /* all together take at most this fraction of a limit */
};

/* Two requests are for one table if their fill, type, count and the bytes of their key are equal.
 */
typedef struct trivet_table_request {
    /* Writes the table, which is where the context works. It may borrow scratch and tables. */
    trivet_status (*fill)(trivet_context *ctx, trivet_array table, const void *key);
    trivet_type type;
    size_t count; /* at least 1 */
    const void *key;
    size_t key_size;
    bool may_not_recur; /* so the table is kept only once it is asked for again */
} trivet_table_request;

/* Lends the table as scratch memory is lent. One that is too large to keep is made each time. */
trivet_status trivet_borrow_table(trivet_context *ctx, trivet_array *table,
                                  const trivet_table_request *request);

#endif
