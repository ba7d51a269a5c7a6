/* A group holds a tile of lines in local memory, and follows a program that the host wrote for
   their length. Stages work in place, so the digits of an index end up reversed, and tables give
   the places. The first stage may load straight from global memory, and the last may store straight
   to it.

   Helpers take structs by address, since Mesa makes every copy of one in memory. */

typedef struct {
    GLOBAL uint8_t *out;
    GLOBAL const uint8_t *in;
    GLOBAL const COMPLEX *table;
    GLOBAL const COMPLEX *pair_table;
    GLOBAL const uint32_t *entries;
    IN_LOCAL COMPLEX *points;
    fft_side to;
    fft_side from;
    fft_tiling shape;
    int lines;
    uint32_t column;
    uint32_t columns;
    int core_length;
    uint32_t chirp;
    T scale;
} tile;

/* A butterfly, an element or a pair. */
typedef struct {
    uint32_t line;
    uint32_t number;
    bool is_there;
} unit;

HELPER void find_unit(unit *found, uint32_t u, const tile *own, const fft_instruction *now)
{
    const bool is_lines_first = now->flags & FFT_LINES_FIRST;
    const uint32_t quotient = SMALL_QUOTIENT(u, now->inverse);
    const uint32_t rest = u - quotient * (is_lines_first ? own->shape.width : now->units);
    found->line = is_lines_first ? rest : quotient;
    found->number = is_lines_first ? quotient : rest;
    found->is_there = found->line < own->lines && found->number < now->units;
}

/* An item takes so many at a time, which are a group apart. */
#define EACH_BATCH(u, at_once)                                                                     \
    FOR_ROLLED (uint32_t u = ITEM; u < now->units * own->shape.width;                              \
                u += (at_once)*own->shape.items)

HELPER GLOBAL const uint8_t *in_line(const tile *own, uint32_t line)
{
    return own->in + line * own->shape.in.stride +
           SMALL_QUOTIENT(line, own->shape.run_inverse) * own->shape.in.jump;
}

HELPER GLOBAL uint8_t *out_line(const tile *own, uint32_t line)
{
    return own->out + line * own->shape.out.stride +
           SMALL_QUOTIENT(line, own->shape.run_inverse) * own->shape.out.jump;
}

HELPER uint32_t column_of(const tile *own, uint32_t line)
{
    return own->column + line * own->shape.column_stride +
           SMALL_QUOTIENT(line, own->shape.run_inverse) * own->shape.column_jump;
}

HELPER T scale_of(const tile *own, const fft_instruction *now)
{
    return now->flags & FFT_IS_SCALED ? own->scale : 1;
}

/* Takes the lowest digit of a tile's number. */
HELPER uint32_t take_index(uint32_t *rest, trivet_index length, bool is_last)
{
    const uint32_t whole = *rest;
    if (is_last)
        return whole;
    *rest /= (uint32_t)length;
    return whole - *rest * (uint32_t)length;
}

/* The rest is the body of a kernel with the parameters of transform_powers. It is a macro, since
   nvcc copies a parameter to the stack if a helper indexes it. */
#if TRIVET_CUDA
#define DECLARE_POINTS                                                                             \
    extern __shared__ uint4 launch_memory[];                                                       \
    COMPLEX *points = (COMPLEX *)launch_memory
#else
#define DECLARE_POINTS LOCAL COMPLEX points[FFT_FIXED_BYTES(TRIVET_LOCAL_MEMORY) / sizeof(COMPLEX)]
#endif

#define FOLLOW_PROGRAM(take_instruction)                                                           \
    DECLARE_POINTS;                                                                                \
    tile own;                                                                                      \
    own.out = (GLOBAL uint8_t *)out + to.origin;                                                   \
    own.in = (GLOBAL const uint8_t *)in + from.origin;                                             \
    own.table = (GLOBAL const COMPLEX *)table;                                                     \
    own.pair_table = (GLOBAL const COMPLEX *)pair_table;                                           \
    own.entries = entries;                                                                         \
    own.points = points;                                                                           \
    own.to = to;                                                                                   \
    own.from = from;                                                                               \
    own.shape = shape;                                                                             \
    own.lines = shape.width;                                                                       \
    own.column = 0;                                                                                \
    own.columns = program.columns;                                                                 \
    own.core_length = program.core_length;                                                         \
    own.chirp = program.chirp;                                                                     \
    own.scale = scale;                                                                             \
    uint32_t rest = (uint32_t)GROUP;                                                               \
    FOR_ROLLED (int a = 0; a < axes.count; a++) {                                                  \
        const uint32_t index = take_index(&rest, axes.at[a].length, a + 1 == axes.count);          \
        own.lines =                                                                                \
            a == 0 && index + 1 == (uint32_t)axes.at[a].length ? shape.last_width : own.lines;     \
        own.column = a == axes.numbered ? index * shape.numbered_columns : own.column;             \
        own.out += index * axes.at[a].out_stride;                                                  \
        own.in += index * axes.at[a].in_stride;                                                    \
    }                                                                                              \
    int done = 0;                                                                                  \
    do {                                                                                           \
        const fft_instruction now = program.at[done];                                              \
        take_instruction(&own, &now);                                                              \
        TRIVET_FULL_BARRIER();                                                                     \
    } while (++done < program.count)
