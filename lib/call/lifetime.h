/* A context from trivet_open to trivet_close. */
#ifndef TRIVET_LIB_CALL_LIFETIME_H
#define TRIVET_LIB_CALL_LIFETIME_H

#include <trivet/context.h>

/* Gives a context from lib/device what calls need. On failure it is closed, and *ctx is NULL. */
trivet_status trivet_equip_context(trivet_context **ctx);

#endif
