#include "kernels/common/trial.h"
#include "kernels/fft/padded_f32_kernels.h"
#include "kernels/fft/padded_f64_kernels.h"
#include "kernels/fft/powers_kernels.h"
#include "kernels/fft/step_kernels.h"
#include "kernels/fft/tiles_f32_kernels.h"
#include "kernels/fft/tiles_f64_kernels.h"

static trivet_tensor draw_lines(trivet_trial *t, size_t outer, size_t length, size_t inner,
                                bool is_complex)
{
    const trivet_array parts = trivet_draw(t, t->type, outer * length * inner * (1 + is_complex));
    return trivet_as_tensor(
        trivet_retype(parts, is_complex ? trivet_complex_type(t->type) : t->type), 3,
        (size_t[]){outer, length, inner}, NULL);
}

static void try_shape(trivet_trial *t, size_t outer, size_t length, size_t inner, bool is_real,
                      unsigned flags)
{
    const trivet_tensor signal = draw_lines(t, outer, length, inner, !is_real);
    const trivet_tensor spectrum =
        draw_lines(t, outer, is_real ? length / 2 + 1 : length, inner, true);
    TRIVET_STEP(t, trivet_fft(t->ctx, flags ? signal : spectrum, flags ? spectrum : signal, 1U << 1,
                              0.3, flags));
}

/* Every radix, first and last; each kind of step; and twiddles that are products. */
static void try_tiles(trivet_trial *t)
{
    for (size_t radix = 2; radix <= 16; radix++) {
        try_shape(t, 1, radix, 37, false, radix % 2 ? TRIVET_INVERSE : 0);
        if (radix > 4)
            try_shape(t, 5, radix * radix - (radix == 16 ? 16 : 0), 1, false, 0);
    }
    try_shape(t, 3, 60, 2, true, 0);
    try_shape(t, 3, 2000, 1, true, TRIVET_INVERSE);
    try_shape(t, 2, 45, 1, true, TRIVET_INVERSE);
    try_shape(t, 1, 66150, 1, false, 0);
}

/* With the moves inside the stages, and apart from them. */
static void try_padded(trivet_trial *t)
{
    try_shape(t, 3, 134, 2, true, 0);
    try_shape(t, 2, 53, 1, true, TRIVET_INVERSE);
    try_shape(t, 3, 1009, 1, false, TRIVET_INVERSE);
    try_shape(t, 1, 47, 9, false, 0);
}

static void try_steps(trivet_trial *t)
{
    try_shape(t, 1, 132300, 1, true, 0);
    try_shape(t, 1, 8209, 1, false, 0);
}

static void try_powers(trivet_trial *t)
{
    try_shape(t, 3, 1024, 1, false, TRIVET_INVERSE);
    try_shape(t, 1, 256, 21, false, 0);
    try_shape(t, 1, 1 << 17, 1, false, 0);
}

static bool has_many_registers(const trivet_abilities *can)
{
    return can->registers >= FFT_MANY_REGISTERS;
}

TRIVET_TRIALS(fft) = {{VARIANTS_OF_transform_powers, try_powers, has_many_registers},
                      {VARIANTS_OF_transform_tiles_f32, try_tiles},
                      {VARIANTS_OF_transform_tiles_f64, try_tiles},
                      {VARIANTS_OF_transform_padded_f32, try_padded},
                      {VARIANTS_OF_transform_padded_f64, try_padded},
                      {VARIANTS_OF_step_in_memory, try_steps},
                      {0}};
