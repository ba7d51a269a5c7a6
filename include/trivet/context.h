/**
 * @file
 * Contexts: one device and one in-order queue each.
 */
#ifndef TRIVET_CONTEXT_H
#define TRIVET_CONTEXT_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

/** One thread at a time may use a context. Different contexts need no locking. */
typedef struct trivet_context trivet_context;

/** A kernel from a .trv file. Its generated header declares NAME_kernel. */
typedef struct trivet_kernel trivet_kernel;

typedef enum trivet_log_level {
    TRIVET_LOG_EVENTS = 1, /**< devices passed over, chosen and lost; calls that the CPU rescued */
    TRIVET_LOG_CALLS = 2   /**< also where each call ran */
} trivet_log_level;

/** Runs on the thread that called Trivet, and must not call it back. The line has no final newline,
    and is valid until this returns. */
typedef void trivet_log_function(void *data, trivet_log_level level, const char *line);

/** Zero means the default in every field. Start from {.size = sizeof(trivet_options)}. */
typedef struct trivet_options {
    size_t size;          /**< sizeof(trivet_options), so that later releases can add fields */
    const char *selector; /**< as for trivet_open */
    size_t threads;       /**< CPU threads; by default $TRIVET_THREADS, else the usable CPUs */
    const char *cpu_isa;  /**< the highest of "baseline", "avx2" and "avx512" to use;
                              by default $TRIVET_CPU_ISA, else the best that the CPU has */
    const trivet_kernel *const
        *kernels;         /**< ends with NULL; a device that cannot load them all is passed over */
    size_t check_kernels; /**< 1 for the checking mode; by default $TRIVET_CHECK, else off */
    size_t memory_limit;  /**< the most bytes that the context may hold on a GPU;
                              by default $TRIVET_MEMORY_LIMIT, else no limit */
    size_t prefer_device; /**< 1: under auto, leave host arrays to the CPU only if the device fails;
                             by default $TRIVET_PREFER_DEVICE, else off */
    trivet_log_function *log; /**< by default, lines go to standard error if there is a log level */
    void *log_data;
    size_t log_level;     /**< by default $TRIVET_LOG; with a log, at least TRIVET_LOG_EVENTS */
    size_t require_exact; /**< 1: a call to which the GPU could give other bits runs on the CPU;
                             by default $TRIVET_REQUIRE_EXACT, else off */
    size_t profile;       /**< 1: trivet_close logs a table of the calls, whatever the log level;
                             by default $TRIVET_PROFILE, else off */
} trivet_options;

/**
 * Opens a context on the first usable device that a selector names.
 *
 * Under "auto", the device is chosen and started only once it is asked about, is given an array, or
 * would repay its start. Until then, calls run on the CPU. With the option kernels or
 * prefer_device, it starts here.
 *
 * @param ctx It receives the context, which trivet_close closes, or NULL on failure.
 * @param selector One of "auto", "gpu", "cuda", "cuda:1", "opencl", "opencl:0" and "cpu", or a list
 *     of them in order of preference, with commas. NULL or "" means $TRIVET_DEVICE, or else "auto".
 * @return TRIVET_OK; TRIVET_ERROR_NO_DEVICE if nothing usable matches, which "auto" never gives;
 *     TRIVET_ERROR_ARGUMENT for a bad selector or variable; or TRIVET_ERROR_MEMORY.
 */
TRIVET_API trivet_status trivet_open(trivet_context **ctx, const char *selector);

/**
 * Opens a context, with options.
 *
 * It is otherwise as trivet_open.
 *
 * @param ctx It receives the context, or NULL on failure.
 * @param options NULL means all the defaults. Only log and log_data are kept after the call.
 * @return The statuses of trivet_open.
 */
TRIVET_API trivet_status trivet_open_with(trivet_context **ctx, const trivet_options *options);

/**
 * Finishes a context's queued work, and closes it.
 *
 * Its arrays and marks may be freed later.
 *
 * @param ctx A context, or NULL, which is ignored.
 */
TRIVET_API void trivet_close(trivet_context *ctx);

/**
 * Finishes a context's queued work, and reports a failure in it.
 *
 * @context
 * @return TRIVET_OK; TRIVET_ERROR_INDEX if a queued call met a bad index; TRIVET_ERROR_DEVICE if
 *     the device failed; TRIVET_ERROR_ARGUMENT for a null ctx; or TRIVET_ERROR_UNSUPPORTED while a
 *     CUDA graph is being captured.
 */
TRIVET_API trivet_status trivet_wait(trivet_context *ctx);

/**
 * Gives back the memory that a context keeps for reuse.
 *
 * That is the memory of freed arrays, scratch memory, tables and staging.
 *
 * @context
 * @return TRIVET_OK; TRIVET_ERROR_ARGUMENT for a null ctx; or TRIVET_ERROR_DEVICE in a forked child
 *     that inherited a context on a GPU.
 */
TRIVET_API trivet_status trivet_trim(trivet_context *ctx);

/**
 * Tells which back end a context uses.
 *
 * Under "auto", asking starts the device.
 *
 * @param ctx A context, or NULL.
 * @return "cuda", "opencl" or "cpu", or "" for NULL.
 */
TRIVET_API const char *trivet_backend_name(const trivet_context *ctx);

/** What has happened in a context. Calls are those that compute: not copies, nor refused or empty
    calls. The library may add fields at the end: use this through its pointer only. */
typedef struct trivet_counters {
    size_t size;             /**< of this struct in the library that is running */
    uint64_t device_calls;   /**< done or queued on the CUDA or OpenCL device */
    uint64_t cpu_calls;      /**< done by the native CPU code */
    uint64_t rescued_calls;  /**< those of cpu_calls that the device tried first, and failed at */
    uint64_t streamed_calls; /**< those of device_calls that went through it in pieces */
    uint64_t bytes_to_device;
    uint64_t bytes_from_device;
    uint64_t peak_device_bytes; /**< the most that the context has held at once */
    const char *last_rescue;    /**< the call and the cause; "" before the first */
    uint8_t is_device_lost;
    uint64_t tables_made; /**< such as the edges of bins, which a context tries to keep */
} trivet_counters;

/**
 * Gives the counts of what has happened in a context.
 *
 * @param ctx A context, or NULL.
 * @return Counters that change with each call, and are valid until the context is closed; or NULL
 *     for NULL.
 */
TRIVET_API const trivet_counters *trivet_context_counters(const trivet_context *ctx);

TRIVET_END_DECLARATIONS

#endif
