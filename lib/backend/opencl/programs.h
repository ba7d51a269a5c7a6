/* The back end's slots for programs and their kernels. */
#ifndef TRIVET_LIB_BACKEND_OPENCL_PROGRAMS_H
#define TRIVET_LIB_BACKEND_OPENCL_PROGRAMS_H

#include "lib/backend/opencl/queue.h"

trivet_status trivet_opencl_load_program(void *queue, void **module, const trivet_build *build,
                                         trivet_reason *why);
trivet_status trivet_opencl_save_program(void *queue, void *module, void **binary, size_t *size,
                                         trivet_reason *why);
trivet_status trivet_opencl_find_kernel(void *queue, void **function, void *module,
                                        const trivet_kernel *kernel, const char *symbol,
                                        trivet_reason *why);
trivet_status trivet_opencl_launch(void *queue, const trivet_gpu_launch *launch,
                                   trivet_reason *why);
void trivet_opencl_release_programs(trivet_opencl_queue *queue);

#endif
