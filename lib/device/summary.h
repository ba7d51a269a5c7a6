#ifndef TRIVET_LIB_DEVICE_SUMMARY_H
#define TRIVET_LIB_DEVICE_SUMMARY_H

#include "lib/device/entry.h"

/* Writes the entry's sentence on which calls will run where, now that it is chosen. */
void trivet_summarise(trivet_entry *entry, const trivet_settings *settings, bool is_auto);

#endif
