/* Choosing a device. */
#ifndef TRIVET_LIB_CHOICE_H
#define TRIVET_LIB_CHOICE_H

#include "lib/context.h"

/* Fills in the entry's facts. A device that cannot be described has that as its flaw. */
void trivet_describe_entry(trivet_entry *entry, const trivet_backend *backend, trivet_backend_id id,
                           size_t number, const trivet_settings *settings);

/* Points the public description at the entry's own text: again after each move of the entry. */
void trivet_publish_entry(trivet_entry *entry, bool is_usable, bool is_chosen);

bool trivet_wish_matches(const trivet_wish *wish, const trivet_entry *entry);

#endif
