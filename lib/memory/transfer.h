/* Moving bytes between the host and a GPU. */
#ifndef TRIVET_LIB_MEMORY_TRANSFER_H
#define TRIVET_LIB_MEMORY_TRANSFER_H

#include "lib/backend/backend.h"

/* Pinned memory in two halves: the host fills or empties one while the other travels. */
typedef struct trivet_staging {
    trivet_pinned memory;
    size_t half_bytes; /* 0 if there is none */
    size_t next_half;
} trivet_staging;

/* These have finished with the host memory when they return. A write may still be queued. */
trivet_status trivet_write(trivet_context *ctx, trivet_place to, const void *from,
                           trivet_extent extent);
trivet_status trivet_read(trivet_context *ctx, void *to, trivet_place from, trivet_extent extent);

/* A packed copy on the host of what is written, made for little more than the cost of the write. */
typedef struct trivet_backup {
    void *data; /* NULL if none is wanted */
    size_t length_done;
} trivet_backup;

/* The write makes part of the backup, and the rest is for when the device has work. */
trivet_status trivet_write_and_keep(trivet_context *ctx, trivet_place to, const void *from,
                                    trivet_extent extent, trivet_backup *backup);
void trivet_finish_backup(const trivet_context *ctx, trivet_backup backup, const void *from,
                          trivet_extent extent);
void trivet_restore_backup(const trivet_context *ctx, trivet_backup backup, void *to,
                           trivet_extent extent);

void trivet_trim_staging(trivet_context *ctx);

#endif
