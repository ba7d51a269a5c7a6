/* What this machine has, what was chosen, and why the rest was not. */
#ifndef TRIVET_DEVICE_H
#define TRIVET_DEVICE_H

#include <trivet/context.h>

TRIVET_BEGIN_DECLARATIONS

/* The library owns these and may add fields at the end: use them through pointers only. */
typedef struct trivet_device {
    const char *backend;  /* "cuda", "opencl" or "cpu" */
    const char *selector; /* what opens exactly this device, such as "opencl:1" */
    const char *name;     /* "" in an entry for a back end that has no device here */
    const char *detail;   /* the architecture, driver or instruction set */
    const char *reason;   /* why it was passed over; "" for the chosen device */
    uint64_t memory;      /* bytes */
    uint32_t units;       /* multiprocessors, compute units or CPU threads */
    uint8_t is_gpu;
    uint8_t has_f64;
    uint8_t is_exact; /* every call gives the same bits as on the CPU */
    uint8_t is_usable;
    uint8_t is_chosen;
    const char *summary; /* a sentence on which calls will run where; "" unless it is chosen */
} trivet_device;

typedef struct trivet_device_list trivet_device_list;

/* Lists every device, and each back end without one, and marks what trivet_open_with would
   choose for these options, which may be NULL. It opens each device that they ask for. */
TRIVET_API trivet_status trivet_list_devices(trivet_device_list **list,
                                             const trivet_options *options);
TRIVET_API size_t trivet_device_count(const trivet_device_list *list);

/* NULL past the end. Valid until the list is freed. */
TRIVET_API const trivet_device *trivet_device_at(const trivet_device_list *list, size_t index);
TRIVET_API void trivet_free_devices(trivet_device_list *list);

/* The context's device, valid until it is closed; NULL for NULL. Under auto, asking starts it. */
TRIVET_API const trivet_device *trivet_context_device(const trivet_context *ctx);

TRIVET_END_DECLARATIONS

#endif
