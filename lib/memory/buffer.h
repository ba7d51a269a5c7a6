/* Device memory, and the handles through which views reach it. */
#ifndef TRIVET_LIB_MEMORY_BUFFER_H
#define TRIVET_LIB_MEMORY_BUFFER_H

#include "lib/base/view.h"
#include "lib/device/context.h"

/* The two lists of array_pool.c in which an idle buffer lies. */
typedef enum trivet_buffer_order {
    TRIVET_BY_AGE,
    TRIVET_IN_BIN,
    TRIVET_BUFFER_ORDERS
} trivet_buffer_order;

typedef struct trivet_buffer_links {
    struct trivet_buffer *newer;
    struct trivet_buffer *older;
} trivet_buffer_links;

typedef struct trivet_buffer {
    _Atomic uint64_t serial; /* changes when the memory is freed */
    trivet_context *ctx;
    void *memory;
    size_t bytes;            /* of the array */
    size_t capacity;         /* of the memory */
    bool is_borrowed;        /* the application's own memory */
    bool is_pooled;          /* counted by the context's array pool */
    atomic_bool is_reused;   /* so work on an earlier array may be queued on it */
    atomic_bool is_exported; /* the application has its pointer or cl_mem */
    /* Bytes that kernels were set to write since trivet_forget_writes, so that a rescue can tell
       whether the inputs are whole. Kept only under auto. */
    size_t written_first;
    size_t written_end;
    struct trivet_buffer *next_spare;
    trivet_buffer_links links[TRIVET_BUFFER_ORDERS];
} trivet_buffer;

/* One lock, safe across a fork, for the process's lists of memory. */
void trivet_lock_handles(void);
void trivet_unlock_handles(void);

/* An owning view of memory that the application keeps, or of new memory if borrowed is NULL. */
trivet_status trivet_new_buffer(trivet_context *ctx, trivet_array *array, void *borrowed,
                                trivet_type type, size_t count, trivet_reason *why);

/* Of all the buffer's bytes. */
trivet_array trivet_owning_view(trivet_buffer *buffer, trivet_type type);

/* Empties the view. If it owned device memory, all views of that are refused from now on, and this
   returns its buffer. */
trivet_buffer *trivet_end_array(trivet_array *array);

/* Gives such a buffer's memory back to the driver, which may wait for the queue. */
void trivet_release_buffer(trivet_buffer *buffer);

/* Both of those. */
void trivet_free_buffer(trivet_array *array);

/* Checks the arguments of a public function that makes an array, and empties the array. If they
   are valid, it starts the device. */
trivet_status trivet_check_new_array(trivet_context *ctx, trivet_array *array, trivet_type type,
                                     size_t count);

/* Refuses a marked view, or one of freed memory. */
trivet_status trivet_check_array(const char *name, const trivet_array *array);

/* These pass over host arrays. */
void trivet_forget_writes(const trivet_array *array);
void trivet_note_write(const trivet_array *array);
bool trivet_was_written(const trivet_array *array);

static inline trivet_place trivet_place_of(trivet_array array)
{
    return (trivet_place){array.buffer ? array.buffer->memory : NULL, array.offset};
}

/* A host view of an array that is on the host or belongs to a CPU context. */
static inline trivet_array trivet_on_host(trivet_array array)
{
    if (!array.buffer)
        return array;
    return (trivet_array){.data = (char *)array.buffer->memory + array.offset,
                          .count = array.count,
                          .type = array.type};
}

#endif
