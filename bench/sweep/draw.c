#include "bench/sweep/draw.h"

#include "bench/sweep/layouts.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_OFFSET = 16,
    FIRST_LENGTH_BESIDE_COPY = 1 << 20
};

static uint64_t draw_word(sweep_draw *d)
{
    uint64_t x = d->state += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

uint64_t draw_below(sweep_draw *d, uint64_t limit)
{
    return draw_word(d) % limit;
}

bool draw_chance(sweep_draw *d, int percent)
{
    return (int)draw_below(d, 100) < percent;
}

size_t draw_size(sweep_draw *d, size_t low, size_t high)
{
    const double unit = (double)(draw_word(d) >> 11) * 0x1p-53;
    return (size_t)round((double)low * pow((double)high / (double)low, unit));
}

trivet_type draw_number_type(sweep_draw *d)
{
    return (trivet_type)(TRIVET_I8 + draw_below(d, TRIVET_F64));
}

trivet_type draw_integer_type(sweep_draw *d)
{
    return (trivet_type)(TRIVET_I8 + draw_below(d, TRIVET_U64));
}

trivet_type draw_float_type(sweep_draw *d)
{
    return draw_chance(d, 50) ? TRIVET_F32 : TRIVET_F64;
}

trivet_type draw_index_type(sweep_draw *d)
{
    return (trivet_type)(TRIVET_I32 + draw_below(d, 4));
}

trivet_type draw_accumulator(sweep_draw *d, trivet_type type)
{
    if (trivet_type_size(type) == sizeof(uint64_t) || draw_chance(d, 50))
        return type;
    if (type == TRIVET_F32)
        return TRIVET_F64;
    const uint64_t wider = (TRIVET_U64 - type) / 2;
    return (trivet_type)(type + 2 * (1 + draw_below(d, wider)));
}

void set_op(sweep_draw *d, trivet_op op)
{
    static const char *const names[] = {"",    "add", "mul", "min",        "max",
                                        "sub", "div", "pow", "atan2",      "hypot",
                                        "and", "or",  "xor", "shift_left", "shift_right"};
    d->call.op = (int)op;
    label(d, " %s", names[op]);
}

trivet_op draw_op(sweep_draw *d, trivet_op last)
{
    /* Sums are the most usual, and have the most types. */
    set_op(d, draw_chance(d, 25) ? TRIVET_ADD : (trivet_op)(1 + draw_below(d, last)));
    return (trivet_op)d->call.op;
}

void draw_comparison(sweep_draw *d)
{
    static const char *const names[] = {"", "<", "==", "<=", ">", "!=", ">="};
    d->call.op = 1 + (int)draw_below(d, TRIVET_GREATER_EQUAL);
    label(d, " %s", names[d->call.op]);
}

bool draw_flag(sweep_draw *d, unsigned flag, int percent, const char *name)
{
    if (!draw_chance(d, percent))
        return false;
    d->call.flags |= flag;
    label(d, ", %s", name);
    return true;
}

sweep_pattern pattern_of(sweep_draw *d, int shape)
{
    return (sweep_pattern){.shape = shape, .seed = draw_word(d)};
}

sweep_pattern pattern_from(sweep_draw *d, int64_t least, uint64_t range)
{
    return (sweep_pattern){SHAPE_RANDOM, .least = least, .range = range, .seed = draw_word(d)};
}

sweep_pattern draw_pattern(sweep_draw *d)
{
    static const struct {
        const char *name;
        int shape;
        uint64_t period;
    } choices[] = {{"random", SHAPE_RANDOM},        {"random", SHAPE_RANDOM},
                   {"random", SHAPE_RANDOM},        {"bell", SHAPE_BELL},
                   {"sorted", SHAPE_ASCENDING},     {"reversed", SHAPE_DESCENDING},
                   {"20 different", SHAPE_FEW, 20}, {"all equal", SHAPE_FEW, 1}};
    const size_t i = draw_below(d, sizeof choices / sizeof *choices);
    sweep_pattern pattern = pattern_of(d, choices[i].shape);
    pattern.period = choices[i].period;
    label(d, ", %s", choices[i].name);
    return pattern;
}

sweep_pattern draw_pattern_for(sweep_draw *d, trivet_op op)
{
    return op == TRIVET_ADD || op == TRIVET_MUL ? pattern_of(d, SHAPE_SIGNS) : draw_pattern(d);
}

void name_call(sweep_draw *d, const char *function, sweep_runner *run)
{
    d->call.function = function;
    d->call.run = run;
    label(d, "%s", function);
}

void label(sweep_draw *d, const char *format, ...)
{
    const size_t used = strlen(d->call.label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->call.label + used, sizeof d->call.label - used, format, arguments);
    va_end(arguments);
}

void label_types(sweep_draw *d, trivet_type from, trivet_type to)
{
    label(d, " %s", trivet_type_name(from));
    if (to != from)
        label(d, " to %s", trivet_type_name(to));
}

void add_operand(sweep_draw *d, sweep_operand operand)
{
    d->call.operands[d->call.operand_count++] = operand;
}

void add_output(sweep_draw *d, trivet_type type, size_t count)
{
    add_operand(d, (sweep_operand){SWEEP_OUT, type, count});
}

void add_input(sweep_draw *d, trivet_type type, size_t count, sweep_pattern pattern)
{
    add_operand(d, (sweep_operand){SWEEP_IN, type, count, pattern});
}

void put_beside_copy(sweep_draw *d)
{
    sweep_call *c = &d->call;
    for (size_t i = 0; i < c->operand_count; i++) {
        const size_t count = c->layouts[i].rank ? volume_of(&c->layouts[i]) : c->operands[i].count;
        c->moved_bytes += count * trivet_type_size(c->operands[i].type);
    }
}

void allow_roundings(sweep_draw *d, trivet_type type, double roundings, double size)
{
    if (is_integer_type(type))
        return;
    d->call.agreement = SWEEP_NEAR_VALUES;
    d->call.relative_error = roundings * (type == TRIVET_F32 ? FLT_EPSILON : DBL_EPSILON);
    d->call.absolute_error = d->call.relative_error * size;
}

uint64_t values_from_zero(trivet_type type)
{
    const bool is_signed = type == TRIVET_I8 || type == TRIVET_I16 || type == TRIVET_I32;
    const size_t bits = 8 * trivet_type_size(type) - is_signed;
    return (uint64_t)1 << (bits < 32 ? bits : 32);
}

/* Half of the calls are aligned. In the rest, the arrays have one odd offset, or each its own. */
static void draw_offsets(sweep_draw *d)
{
    if (draw_chance(d, 50))
        return;
    const bool is_shared = draw_chance(d, 50);
    const size_t shared = draw_below(d, MAX_OFFSET) | 1;
    for (size_t i = 0; i < d->call.operand_count; i++) {
        /* NPP needs images to start at a whole pixel. */
        const size_t unit =
            d->call.takes_images && d->call.layouts[i].rank == 3 ? d->call.layouts[i].shape[2] : 1;
        d->call.operands[i].offset = unit * (is_shared ? shared : draw_below(d, MAX_OFFSET) | 1);
    }
    label(d, is_shared ? ", odd offset" : ", odd offsets");
}

static sweep_call draw_between(sweep_drawer *drawer, uint64_t seed, uint64_t row, size_t shortest,
                               size_t longest)
{
    sweep_draw d = {seed, shortest, longest};
    d.state = draw_word(&d) ^ row;
    d.state = draw_word(&d);
    d.call.length = draw_size(&d, shortest, longest);
    drawer(&d);
    draw_offsets(&d);
    return d.call;
}

sweep_call draw_call(sweep_drawer *drawer, uint64_t seed, uint64_t row, sweep_sizes sizes)
{
    sweep_call call = draw_between(drawer, seed, row, sizes.shortest, sizes.longest);
    if (!call.moved_bytes || !sizes.moved_bytes)
        return call;
    /* The shape changes with the length, so the bytes are not quite in proportion to it. */
    for (size_t length = FIRST_LENGTH_BESIDE_COPY;;) {
        call = draw_between(drawer, seed, row, length, length);
        if (call.moved_bytes >= sizes.moved_bytes)
            return call;
        length =
            (size_t)(1.05 * (double)length * (double)sizes.moved_bytes / (double)call.moved_bytes);
    }
}
