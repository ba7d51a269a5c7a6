/* Finds two items that use one byte with no barrier between them. Items run one at a time, each as
   a numbered step, and every byte that can be written remembers a step that read it and one that
   wrote it. */
#ifndef TRIVET_LIB_CALL_RACES_H
#define TRIVET_LIB_CALL_RACES_H

#include "language/inspector.h"

#include <stdbool.h>

typedef struct trivet_byte_history {
    uint32_t reader; /* 0 for none */
    uint32_t writer : 31;
    uint32_t is_atomic : 1;
} trivet_byte_history;

typedef struct trivet_steps {
    uint32_t current;
    uint32_t first_of_phase;
    uint32_t first_of_group;
} trivet_steps;

#define TRIVET_MAX_STEP ((UINT32_C(1) << 31) - 1)

typedef enum trivet_race {
    TRIVET_NO_RACE,
    TRIVET_BOTH_WRITE, /* which is harmless if they write the same */
    TRIVET_OTHER_WROTE,
    TRIVET_OTHER_READ
} trivet_race;

/* A barrier orders only the phases of one group. */
static inline bool trivet_is_concurrent(const trivet_steps *steps, uint32_t earlier)
{
    return earlier != 0 && earlier != steps->current &&
           (earlier >= steps->first_of_phase || earlier < steps->first_of_group);
}

/* A concurrent step is kept in the history, since it races with whatever the current one does. */
static inline trivet_race trivet_note_access(trivet_byte_history *byte, const trivet_steps *steps,
                                             trivet_access access)
{
    const bool is_atomic = access == TRIVET_ATOMIC_UPDATE;
    const bool other_wrote = trivet_is_concurrent(steps, byte->writer);
    const bool other_read = trivet_is_concurrent(steps, byte->reader);
    if (access != TRIVET_READ && other_read)
        return TRIVET_OTHER_READ;
    if (other_wrote && is_atomic && byte->is_atomic)
        return TRIVET_NO_RACE;
    if (other_wrote)
        return access == TRIVET_WRITE && !byte->is_atomic ? TRIVET_BOTH_WRITE : TRIVET_OTHER_WROTE;
    if ((access & TRIVET_READ) && !other_read)
        byte->reader = steps->current;
    if (access != TRIVET_READ) {
        byte->is_atomic = is_atomic && (byte->writer != steps->current || byte->is_atomic);
        byte->writer = steps->current & TRIVET_MAX_STEP;
    }
    return TRIVET_NO_RACE;
}

#endif
