#include "kernels/fft/program.h"

const trivet_fft_step *trivet_first_stages(const trivet_fft_step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == FFT_STAGES)
            return &steps[i];
    }
    return steps;
}

typedef struct writer {
    fft_program *program;
    const trivet_fft_digits *digits;
    trivet_fft_access access;
    bool is_reversed;
} writer;

static fft_instruction *add_instruction(writer *w, int kind, int flags, size_t units, double scale,
                                        uint32_t digit)
{
    const bool is_lines_first = flags & FFT_READS_IN     ? w->access.loads_lines_first
                                : flags & FFT_WRITES_OUT ? w->access.stores_lines_first
                                                         : w->access.works_lines_first;
    fft_instruction *added = &w->program->at[w->program->count++];
    *added = (fft_instruction){
        .inverse = trivet_small_inverse(is_lines_first ? w->access.width : trivet_max(units, 1)),
        .entries = trivet_first_entry(w->digits, digit, w->is_reversed),
        .flags = (uint16_t)(flags | (is_lines_first ? FFT_LINES_FIRST : 0) |
                            (scale != 1 ? FFT_IS_SCALED : 0)),
        .units = (uint16_t)units,
        .kind = (uint8_t)kind};
    return added;
}

static void add_move(writer *w, const trivet_fft_step *step)
{
    fft_instruction *move = add_instruction(w, step->kind, step->flags, trivet_units_of(step),
                                            step->scale, w->digits->count);
    move->count = (uint16_t)step->count;
    move->from = (uint16_t)step->first;
    move->to = (uint16_t)step->to_first;
    move->factors = (uint32_t)step->factors;
}

static void add_stages(writer *w, const trivet_fft_step *step)
{
    const int reading = step->flags & (FFT_READING_FLAGS | FFT_OPENS);
    const int writing = step->flags & ~reading;
    const bool can_store = w->access.stores_in_stage || !(writing & FFT_WRITES_OUT);
    const uint32_t count = w->digits->count;
    if (reading && !w->access.loads_in_stage)
        add_move(w, &(trivet_fft_step){FFT_MOVE, reading, step->count, 1});
    for (uint32_t i = 0; i < count; i++) {
        const trivet_fft_stage *stage = &step->plan->stages[step->first_stage + i];
        const bool stores = i + 1 == count && can_store;
        const uint32_t digit = w->is_reversed ? count - 1 - i : i;
        const int flags = (i == 0 && w->access.loads_in_stage ? reading : 0) |
                          (stores ? writing : 0) | (i + 1 == count ? FFT_IS_LAST : 0) |
                          (stage->columns > 1 ? FFT_HAS_TWIDDLES : 0);
        fft_instruction *added = add_instruction(w, FFT_STAGES, flags, step->count / stage->radix,
                                                 stores ? step->scale : 1, digit);
        added->count = (uint16_t)stage->radix;
        added->from = (uint16_t)trivet_digit_pitch(w->digits, digit);
        added->to = (uint16_t)stage->twiddles.pitch;
        added->factors = stage->twiddles.first;
        added->low_bits = (uint8_t)stage->twiddles.low_bits;
    }
    w->program->columns = (uint32_t)step->plan->stages[step->end_stage - 1].columns;
    w->is_reversed = !w->is_reversed;
    if (!can_store)
        add_move(w, &(trivet_fft_step){FFT_MOVE, writing, step->count, step->scale});
}

/* The six steps of Bluestein's method, whose moves go into the stages where they can. */
enum {
    OPENING,
    ZEROS,
    THERE,
    FILTERING,
    BACK,
    CLOSING,
    PADDED_STEPS
};

static void add_padded(writer *w, const trivet_fft_step *steps)
{
    const bool opens = steps[OPENING].flags & FFT_READS_IN && w->access.loads_in_stage;
    const bool closes = steps[CLOSING].flags & FFT_WRITES_OUT && w->access.stores_in_stage;
    trivet_fft_step there = steps[THERE];
    trivet_fft_step back = steps[BACK];
    w->program->core_length = (int)steps[OPENING].count;
    w->program->chirp = (uint32_t)steps[OPENING].factors;
    there.flags =
        FFT_FILTERS | (opens ? FFT_OPENS | (steps[OPENING].flags & FFT_READING_FLAGS) : 0);
    if (closes) {
        back.flags = FFT_CLOSES | (steps[CLOSING].flags & (FFT_WRITES_OUT | FFT_CONJUGATES_LAST));
        back.scale = steps[CLOSING].scale;
    }
    for (size_t i = OPENING; i < THERE && !opens; i++)
        add_move(w, &steps[i]);
    add_stages(w, &there);
    add_stages(w, &back);
    if (!closes)
        add_move(w, &steps[CLOSING]);
}

void trivet_write_program(fft_program *program, const trivet_fft_digits *digits,
                          const trivet_fft_step *steps, size_t count, trivet_fft_access access)
{
    writer w = {program, digits, access};
    *program = (fft_program){0};
    for (size_t i = 0; i < count; i++) {
        if (i + PADDED_STEPS <= count && steps[i + ZEROS].kind == FFT_ZERO) {
            add_padded(&w, steps + i);
            i += PADDED_STEPS - 1;
        } else {
            (steps[i].kind == FFT_STAGES ? add_stages : add_move)(&w, &steps[i]);
        }
    }
}
