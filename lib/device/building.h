/* Having the helper process build and try a program. lib/call/serve.c is the other side. */
#ifndef TRIVET_LIB_DEVICE_BUILDING_H
#define TRIVET_LIB_DEVICE_BUILDING_H

#include "lib/device/binary.h"

/* The helper first sends a bool: whether it could open the library. If so, the application sends
 * this, and then the source. Its pointers mean nothing to the helper. */
typedef struct trivet_order {
    trivet_entry entry;
    trivet_kernel kernel;
    trivet_program program;
    trivet_parameter parameters[TRIVET_MAX_PARAMETERS];
    char name[256];
    char file[256];
    bool is_plain;
    bool is_builtin;
} trivet_order;

/* The helper sends these until it has a verdict. */
typedef struct trivet_news {
    enum {
        TRIVET_IS_READY,     /* it has opened the device, so a crash is now the program's */
        TRIVET_NEEDS_BINARY, /* of the built-in named here, which the application then sends */
        TRIVET_HAS_VERDICT   /* a binary follows */
    } kind;
    uint32_t variant;
    uint64_t program_id;
} trivet_news;

/* A binary travels as its size and then whole. */

/* NULL if the host is out of memory. Where no helper can run, the program is called sound but was
   not tried. Obtain gives the other programs that its trial needs. */
trivet_binary *trivet_build_in_helper(trivet_context *ctx, const trivet_kernel *kernel,
                                      uint32_t seconds, trivet_binary_source *obtain,
                                      bool *was_tried);

#endif
