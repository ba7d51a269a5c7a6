/* The GPU code that a context has loaded. Each program loads on first use. */
#ifndef TRIVET_LIB_DEVICE_PROGRAMS_H
#define TRIVET_LIB_DEVICE_PROGRAMS_H

#include <stdbool.h>
#include <trivet/generated.h>

/* Fails if the kernel needs doubles that the device lacks. */
trivet_status trivet_check_doubles(const trivet_context *ctx, const trivet_kernel *kernel);

trivet_status trivet_find_function(trivet_context *ctx, const trivet_kernel *kernel,
                                   bool is_batched, void **function);
void trivet_forget_programs(trivet_context *ctx);

#endif
