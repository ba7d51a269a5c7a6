/* The program that a GPU's tile follows. gpu_shape.h describes it. */
#ifndef TRIVET_KERNELS_FFT_PROGRAM_H
#define TRIVET_KERNELS_FFT_PROGRAM_H

#include "kernels/common/divisor_host.h"
#include "kernels/fft/gpu_shape.h"
#include "kernels/fft/places.h"

/* How the items reach the lines. */
typedef struct trivet_fft_access {
    size_t width;
    bool loads_lines_first;
    bool stores_lines_first;
    bool works_lines_first;
    bool loads_in_stage; /* the first stage may read global memory itself */
    bool stores_in_stage;
} trivet_fft_access;

/* The first step that is of stages, or the first step if none is. */
const trivet_fft_step *trivet_first_stages(const trivet_fft_step *steps, size_t count);

void trivet_write_program(fft_program *program, const trivet_fft_digits *digits,
                          const trivet_fft_step *steps, size_t count, trivet_fft_access access);

#endif
