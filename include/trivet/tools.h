/* What Trivet's own programs ask of the library that they came with. Not for direct use. */
#ifndef TRIVET_TOOLS_H
#define TRIVET_TOOLS_H

#include <stdbool.h>
#include <trivet/context.h>

TRIVET_BEGIN_DECLARATIONS

/* The helper process's line to the application. */
typedef struct trivet_channel {
    bool (*receive)(void *data, size_t size);
    bool (*send)(const void *data, size_t size);
    void (*limit)(unsigned seconds); /* ends the process after so long; 0 for never */
    unsigned seconds;
} trivet_channel;

/* Builds and tries one OpenCL program. The process is to end afterwards. */
TRIVET_API void trivet_serve_build(const trivet_channel *channel);

/* Names a built-in program, such as "scan/scan f32". False past the last. */
TRIVET_API bool trivet_name_program(size_t index, char *name, size_t size);

/* Compares its results with the CPU's, whatever failure is cached. TRIVET_ERROR_UNSUPPORTED means
   that the program is not meant for this device. */
TRIVET_API trivet_status trivet_try_program(trivet_context *ctx, size_t index);

TRIVET_END_DECLARATIONS

#endif
