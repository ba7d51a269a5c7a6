/* Contexts: one device and one in-order queue each. */
#ifndef TRIVET_CONTEXT_H
#define TRIVET_CONTEXT_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

/* One thread at a time may use a context. Different contexts need no locking. */
typedef struct trivet_context trivet_context;

/* A kernel from a .trv file. Its generated header declares NAME_kernel. */
typedef struct trivet_kernel trivet_kernel;

/* Zero means the default in every field. Start from {.size = sizeof(trivet_options)}. */
typedef struct trivet_options {
    size_t size;          /* sizeof(trivet_options), so that later releases can add fields */
    const char *selector; /* as for trivet_open */
    size_t threads;       /* CPU threads; by default $TRIVET_THREADS, else the usable CPUs */
    const char *cpu_isa;  /* the highest of "baseline", "avx2" and "avx512" to use;
                             by default $TRIVET_CPU_ISA, else the best that the CPU has */
    const trivet_kernel *const
        *kernels;         /* ends with NULL; a device that cannot load them all is passed over */
    size_t check_kernels; /* 1 for the checking mode; by default $TRIVET_CHECK, else off */
} trivet_options;

/* Opens the first usable device that the selector names: "auto", "gpu", "cuda", "cuda:1",
   "opencl", "opencl:0", "cpu", or a comma list of these in order of preference.
   NULL or "" means $TRIVET_DEVICE, else "auto", which cannot fail for want of a device.
   On failure *ctx is NULL. */
TRIVET_API trivet_status trivet_open(trivet_context **ctx, const char *selector);

/* As trivet_open. NULL options are all defaults. Nothing in them is kept after the call. */
TRIVET_API trivet_status trivet_open_with(trivet_context **ctx, const trivet_options *options);

/* Finishes queued work and closes. NULL is ignored. Its arrays may be freed afterwards. */
TRIVET_API void trivet_close(trivet_context *ctx);

/* Finishes queued work, and reports a failure in it. */
TRIVET_API trivet_status trivet_wait(trivet_context *ctx);

/* Gives back the scratch memory that the context keeps for reuse between calls. */
TRIVET_API trivet_status trivet_trim(trivet_context *ctx);

/* "cuda", "opencl" or "cpu"; "" for NULL. */
TRIVET_API const char *trivet_backend_name(const trivet_context *ctx);

TRIVET_END_DECLARATIONS

#endif
