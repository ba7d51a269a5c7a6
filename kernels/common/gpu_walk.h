/* The device's side of walk.h. An item loads all its units, replaces them, and stores them. */
#include "language/simt.h"

#include "kernels/common/gpu_units.h"

#define DEPTH WALK_DEPTH(T_BITS / 8, TRIVET_REGISTERS)

typedef struct {
    uint32_t at[LANES][WALK_PLACES];
    int last[LANES]; /* step; -1 for a lane with no element */
    bool is_whole;   /* all lanes take as many steps */
    bool has_work;
} places;

/* Returns the digits above it. */
HELPER uint32_t add_digit(uint32_t *at, uint32_t number, const trivet_walk_digit digit)
{
    FOR_UNROLLED (int i = 0; i < WALK_PLACES; i++)
        at[i] += number * digit.weights[i];
    return QUOTIENT(number, digit.base);
}

HELPER places places_of(const trivet_walk walk, uint32_t item, size_t out_address)
{
    places p;
    uint32_t line[WALK_PLACES];
    const uint32_t patch = item >> walk.patch_bits;
    const uint32_t within = item - (patch << walk.patch_bits);
    const uint32_t patch_row = QUOTIENT(patch, walk.by_patches);
    const uint32_t column =
        (patch - patch_row * walk.patches) * WALK_PATCH_WIDTH + within % WALK_PATCH_WIDTH;
    const uint32_t line_number = ((patch_row << walk.patch_bits) + within) / WALK_PATCH_WIDTH;
    uint32_t number = line_number;
    FOR_UNROLLED (int i = 0; i < WALK_PLACES; i++)
        line[i] = walk.origins[i];
    FOR_UNROLLED (int d = 0; d < WALK_LINE_DIGITS; d++) {
        if (d >= walk.line_digit_count)
            break;
        number = add_digit(line, number, walk.line_digits[d]);
    }
    const uint32_t first = column * LANES - (((uint32_t)out_address + line[0]) & walk.skew_mask);
    uint32_t numbers[LANES];
    FOR_UNROLLED (int e = 0; e < LANES; e++) {
        numbers[e] = first + e;
        FOR_UNROLLED (int i = 0; i < WALK_PLACES; i++)
            p.at[e][i] = line[i];
    }
    FOR_UNROLLED (int d = 0; d < WALK_COLUMN_DIGITS; d++) {
        if (d >= walk.column_digit_count)
            break;
        FOR_UNROLLED (int e = 0; e < LANES; e++)
            numbers[e] = add_digit(p.at[e], numbers[e], walk.column_digits[d]);
    }
    p.is_whole = true;
    p.has_work = false;
    FOR_UNROLLED (int e = 0; e < LANES; e++) {
        const uint32_t steps = QUOTIENT(walk.reach - p.at[e][WALK_ALONG], walk.by_step);
        p.last[e] = first + e < walk.line_length ? (int)steps - 1 : -1;
        p.is_whole &= p.last[e] == p.last[0];
        p.has_work |= p.last[e] >= 0 && line_number < walk.lines;
    }
    return p;
}

/* Whether an item's lanes lie so many elements apart in an operand. */
HELPER bool lanes_are_apart(const places p, int operand, int distance)
{
    bool are = p.is_whole;
    FOR_UNROLLED (int e = 1; e < LANES; e++)
        are &= p.at[e][operand] == p.at[0][operand] + e * distance;
    return are;
}

/* By way of an integer, or a compiler would add the array's start again for each step. */
HELPER GLOBAL uint8_t *element_at(GLOBAL const uint8_t *array, int size, uint32_t at)
{
#if TRIVET_CUDA
    return (uint8_t *)__cvta_global_to_generic(__cvta_generic_to_global(array) + at * size);
#else
    return (GLOBAL uint8_t *)((size_t)array + at * size);
#endif
}

/* Left alone, nvcc may take five instructions over this. */
HELPER GLOBAL uint8_t *stepped(GLOBAL const uint8_t *from, int count, int step)
{
#if TRIVET_CUDA
    int64_t distance;
    asm("mul.wide.s32 %0, %1, %2;" : "=l"(distance) : "r"(count), "r"(step));
#else
    const int distance = count * step;
#endif
    return (GLOBAL uint8_t *)from + distance;
}

/* An operand's elements have T's size, or are bytes. */
HELPER UNIT load_element(GLOBAL const uint8_t *from, int size)
{
    return size == 1 ? (UNIT)*from : (UNIT) * (GLOBAL const T *)from;
}

/* A loop over lanes takes the first and moves the rest down, since an index would put them in
   memory. A lane with no element is at the array's start. */
typedef struct {
    uint32_t at[LANES];
    int last[LANES];
} lane_list;

HELPER lane_list lanes_of(const places p, int operand)
{
    lane_list lanes;
    FOR_UNROLLED (int e = 0; e < LANES; e++) {
        lanes.at[e] = LANES == 1 || p.last[e] >= 0 ? p.at[e][operand] : 0;
        lanes.last[e] = p.last[e];
    }
    return lanes;
}

HELPER void drop_lane(lane_list *lanes)
{
    FOR_UNROLLED (int e = 1; e < LANES; e++) {
        lanes->at[e - 1] = lanes->at[e];
        lanes->last[e - 1] = lanes->last[e];
    }
}

/* Whether each of an item's units is one aligned word of an operand. */
HELPER bool has_words(GLOBAL const uint8_t *first, int size, int step, const places p, int operand)
{
    return LANES == 1 || (lanes_are_apart(p, operand, 1) &&
                          ((uint32_t)(size_t)first | step) % (LANES * size) == 0);
}

/* Such an item finds its units at constant distances, which cost no instructions. */
HELPER bool is_usual(int step, const places p)
{
    return TRIVET_REGISTERS >= WALK_MANY_REGISTERS && step == WALK_USUAL_STEP * sizeof(UNIT) &&
           p.last[0] == DEPTH - 1;
}

/* Lane by lane, of which the cache serves all but the first. */
HELPER void gather_units(UNIT *held, GLOBAL const uint8_t *array, int size, int step,
                         const places p, int operand)
{
    const bool is_spread = LANES > 1 && lanes_are_apart(p, operand, 0);
    FOR_UNROLLED (int r = 0; r < DEPTH; r++)
        held[r] = 0;
    lane_list lanes = lanes_of(p, operand);
    FOR_ROLLED (int e = is_spread ? LANES - 1 : 0; e < LANES; e++) {
        GLOBAL const uint8_t *first = element_at(array, size, lanes.at[0]);
        const int last = max(lanes.last[0], 0);
        drop_lane(&lanes);
        FOR_UNROLLED (int r = 0; r < DEPTH; r++)
            held[r] = shifted_in(held[r], load_element(stepped(first, min(r, last), step), size));
    }
    if (is_spread) {
        FOR_UNROLLED (int r = 0; r < DEPTH; r++)
            held[r] = repeated(lane_of(held[r], LANES - 1));
    }
}

/* A branch for each load would have it wait for the one before, so the last is repeated. */
HELPER void load_units(UNIT *held, GLOBAL const uint8_t *array, int size, bool is_value,
                       uint64_t value, int step, const places p, int operand)
{
    GLOBAL const uint8_t *first = element_at(array, size, p.at[0][operand]);
    if (step == 0) {
        UNIT unit = repeated(TYPED(from_bits)((T_WORD)value));
        if (!is_value) {
            const lane_list lanes = lanes_of(p, operand);
            FOR_UNROLLED (int e = 0; e < LANES; e++)
                unit = shifted_in(unit, load_element(element_at(array, size, lanes.at[e]), size));
        }
        FOR_UNROLLED (int r = 0; r < DEPTH; r++)
            held[r] = unit;
    } else if (size != sizeof(T) || !has_words(first, size, step, p, operand)) {
        gather_units(held, array, size, step, p, operand);
    } else if (is_usual(step, p)) {
        FOR_UNROLLED (int r = 0; r < DEPTH; r++)
            held[r] = ((GLOBAL const UNIT *)first)[r * WALK_USUAL_STEP];
    } else {
        FOR_UNROLLED (int r = 0; r < DEPTH; r++)
            held[r] = *(GLOBAL const UNIT *)stepped(first, min(r, p.last[0]), step);
    }
}

HELPER void scatter_units(GLOBAL uint8_t *array, int size, const UNIT *held, int step,
                          const places p)
{
    lane_list lanes = lanes_of(p, 0);
    FOR_ROLLED (int e = 0; e < LANES; e++) {
        GLOBAL uint8_t *first = element_at(array, size, lanes.at[0]);
        const int last = lanes.last[0];
        drop_lane(&lanes);
        FOR_UNROLLED (int r = 0; r < DEPTH; r++) {
            GLOBAL uint8_t *to = stepped(first, r, step);
            const T element = lane_of(held[r], e);
            if (r <= last && size == sizeof(T))
                *(GLOBAL T *)to = element;
            else if (r <= last)
                *to = (uint8_t)TYPED(bits_of)(element);
        }
    }
}

HELPER void store_units(GLOBAL uint8_t *array, int size, const UNIT *held, int step, const places p)
{
    GLOBAL uint8_t *first = element_at(array, size, p.at[0][0]);
    if ((LANES == 1 && size != sizeof(T)) || !has_words(first, size, step, p, 0)) {
        scatter_units(array, size, held, step, p);
    } else if (size == sizeof(T) && is_usual(step, p)) {
        FOR_UNROLLED (int r = 0; r < DEPTH; r++)
            ((GLOBAL UNIT *)first)[r * WALK_USUAL_STEP] = held[r];
    } else {
        FOR_UNROLLED (int r = 0; r < DEPTH; r++) {
            GLOBAL uint8_t *to = stepped(first, r, step);
            if (r <= p.last[0] && size == sizeof(T))
                *(GLOBAL UNIT *)to = held[r];
#if LANES == 2
            else if (r <= p.last[0])
                *(GLOBAL uint16_t *)to = (uint16_t)(held[r] | held[r] >> 8);
#endif
        }
    }
}

/* Moves the units down by count, and puts others after them. */
HELPER void advance(UNIT *held, const UNIT *others, int count)
{
    FOR_UNROLLED (int r = 0; r < DEPTH - count; r++)
        held[r] = held[r + count];
    FOR_UNROLLED (int r = 0; r < count; r++)
        held[DEPTH - count + r] = others[r];
}

/* The rest is what a kernel is made of. Its first parameter is named walk. */

#define START_WALK(out)                                                                            \
    const places here =                                                                            \
        places_of(walk, (uint32_t)GROUP * WALK_GROUP + ITEM, (size_t)(out) / sizeof *(out));       \
    if (!here.has_work)                                                                            \
    return

#define LOAD_UNITS(held, array, operand)                                                           \
    UNIT held[DEPTH];                                                                              \
    load_units(held, (GLOBAL const uint8_t *)(array), sizeof *(array), LENGTH(array) == 0,         \
               walk.values[operand], walk.steps[operand], here, operand)

#define STORE_UNITS(out, held)                                                                     \
    store_units((GLOBAL uint8_t *)(out), sizeof *(out), held, walk.steps[0], here)

/* The formula uses unit r of held, and of any others. */
#define REPLACE(held, formula)                                                                     \
    FOR_UNROLLED (int r = 0; r < DEPTH; r++)                                                       \
    held[r] = (formula)

/* The same for a long formula of held and other, which may be held too. Its code is there only a
   few times, and the units pass through the registers that it uses. */
#define AT_ONCE (T_BITS == 64 ? 1 : 4)
#define REPLACE_IN_TURNS(held, other, formula)                                                     \
    FOR_ROLLED (int left = walk.depth; left > 0; left -= AT_ONCE) {                                \
        UNIT results[AT_ONCE];                                                                     \
        FOR_UNROLLED (int r = 0; r < AT_ONCE; r++)                                                 \
            results[r] = (formula);                                                                \
        if (&(other)[0] != &(held)[0])                                                             \
            advance(other, results, AT_ONCE);                                                      \
        advance(held, results, AT_ONCE);                                                           \
    }
