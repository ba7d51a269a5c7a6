/* One device, described. */
#ifndef TRIVET_LIB_DEVICE_ENTRY_H
#define TRIVET_LIB_DEVICE_ENTRY_H

#include "lib/device/settings.h"

#include <trivet/device.h>

/* A device's public description, with the text that it points to. */
typedef struct trivet_entry {
    trivet_device device;
    trivet_facts facts;
    trivet_backend_id backend;
    size_t number;
    char selector[32];
    char summary[400];
} trivet_entry;

/* Fills in the entry's facts. A device that cannot be described has that as its flaw. */
void trivet_describe_entry(trivet_entry *entry, const trivet_backend *backend, trivet_backend_id id,
                           size_t number, const trivet_settings *settings);

/* Points the public description at the entry's own text: again after each move of the entry. */
void trivet_publish_entry(trivet_entry *entry, bool is_usable, bool is_chosen);

/* Whether two drivers' facts show that they drive one card. */
bool trivet_is_same_card(const trivet_facts *a, const trivet_facts *b);

/* The number of the CUDA device that is the same card as this OpenCL device, or -1. */
int trivet_cuda_twin(const trivet_entry *entry);

/* Whether CUDA_VISIBLE_DEVICES hides this OpenCL device's card. Only its number then reaches it. */
bool trivet_is_hidden(const trivet_entry *entry);

#endif
