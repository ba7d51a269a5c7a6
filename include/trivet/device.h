/**
 * @file
 * What this machine has, what was chosen, and why the rest was not.
 */
#ifndef TRIVET_DEVICE_H
#define TRIVET_DEVICE_H

#include <trivet/context.h>

TRIVET_BEGIN_DECLARATIONS

/** The library owns these and may add fields at the end: use them through pointers only. */
typedef struct trivet_device {
    const char *backend;  /**< "cuda", "opencl" or "cpu" */
    const char *selector; /**< what opens exactly this device, such as "opencl:1" */
    const char *name;     /**< "" in an entry for a back end that has no device here */
    const char *detail;   /**< the architecture, driver or instruction set */
    const char *reason;   /**< why it was passed over; "" for the chosen device */
    uint64_t memory;      /**< bytes */
    uint32_t units;       /**< multiprocessors, compute units or CPU threads */
    uint8_t is_gpu;
    uint8_t has_f64;
    uint8_t is_exact; /**< every call gives the same bits as on the CPU */
    uint8_t is_usable;
    uint8_t is_chosen;
    const char *summary; /**< a sentence on which calls will run where; "" unless it is chosen */
} trivet_device;

typedef struct trivet_device_list trivet_device_list;

/**
 * Lists this machine's devices, and says why each would be chosen or passed over.
 *
 * A back end that has no device gets an entry too. This opens each device that the options ask for.
 *
 * @param list It receives the list, which trivet_free_devices frees, or NULL on failure.
 * @param options The entry that trivet_open_with would choose for these is marked. They may be
 *     NULL.
 * @return TRIVET_OK; TRIVET_ERROR_ARGUMENT for a bad option; or TRIVET_ERROR_MEMORY.
 */
TRIVET_API trivet_status trivet_list_devices(trivet_device_list **list,
                                             const trivet_options *options);

/**
 * Gives the length of a list of devices.
 *
 * @param list From trivet_list_devices.
 * @return The number of entries.
 */
TRIVET_API size_t trivet_device_count(const trivet_device_list *list);

/**
 * Gives one entry of a list of devices.
 *
 * @param list From trivet_list_devices.
 * @param index It counts from 0.
 * @return The entry, which is valid until the list is freed; or NULL past the end.
 */
TRIVET_API const trivet_device *trivet_device_at(const trivet_device_list *list, size_t index);

/**
 * Frees a list of devices, with its entries.
 *
 * @param list From trivet_list_devices, or NULL, which is ignored.
 */
TRIVET_API void trivet_free_devices(trivet_device_list *list);

/**
 * Describes a context's device.
 *
 * Under "auto", asking starts the device.
 *
 * @param ctx A context, or NULL.
 * @return A description that is valid until the context is closed; or NULL for NULL.
 */
TRIVET_API const trivet_device *trivet_context_device(const trivet_context *ctx);

TRIVET_END_DECLARATIONS

#endif
