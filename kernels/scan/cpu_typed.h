/* trivet_scan_steps for one output type. */

#define RUN_LENGTH (SCAN_RUN_BYTES / sizeof(T))
#define PIECE_LENGTH (SCAN_PIECE_BYTES / sizeof(T))

HELPER T TYPED(value_of)(const trivet_element *element)
{
    T value;
    memcpy(&value, element, sizeof value);
    return value;
}

HELPER void TYPED(set)(trivet_element *element, T value)
{
    memcpy(element, &value, sizeof value);
}

static void TYPED(start)(trivet_element *value, trivet_op op)
{
    TYPED(set)(value, TYPED(identity)((int)op));
}

static void TYPED(advance)(trivet_element *running, const trivet_element *value, trivet_op op)
{
    TYPED(set)(running, TYPED(combine)((int)op, TYPED(value_of)(running), TYPED(value_of)(value)));
}

static void TYPED(widen)(void *piece, const void *in, trivet_type in_type, size_t count,
                         trivet_op op)
{
    T *restrict out = piece;
#define WIDEN_FROM(type)                                                                           \
    for (size_t i = 0; i < count; i++)                                                             \
    out[i] = (T)((const type *)in)[i]
    if (trivet_type_size(in_type) == sizeof(T))
        memcpy(out, in, count * sizeof(T));
#if T_FLOAT
    else
        WIDEN_FROM(float);
#else
    else if (in_type == TRIVET_I8)
        WIDEN_FROM(int8_t);
    else if (in_type == TRIVET_U8)
        WIDEN_FROM(uint8_t);
    else if (in_type == TRIVET_I16)
        WIDEN_FROM(int16_t);
    else if (in_type == TRIVET_U16)
        WIDEN_FROM(uint16_t);
    else if (in_type == TRIVET_I32)
        WIDEN_FROM(int32_t);
    else
        WIDEN_FROM(uint32_t);
#endif
#undef WIDEN_FROM
    const T padding = TYPED(identity)((int)op);
    for (size_t i = count; i < PIECE_LENGTH; i++)
        out[i] = padding;
}

#if T_FLOAT

HELPER T TYPED(scan_piece)(T *piece, const T *in, T pieces, int op)
{
    for (size_t first = 0; first < PIECE_LENGTH; first += RUNS_AT_ONCE * RUN_LENGTH) {
        T in_run[RUNS_AT_ONCE];
        for (size_t r = 0; r < RUNS_AT_ONCE; r++)
            in_run[r] = TYPED(identity)(op);
        for (size_t i = first; i < first + RUN_LENGTH; i++) {
#pragma GCC unroll 4
            for (size_t r = 0; r < RUNS_AT_ONCE; r++) {
                in_run[r] = TYPED(combine)(op, in_run[r], in[i + r * RUN_LENGTH]);
                piece[i + r * RUN_LENGTH] = in_run[r];
            }
        }
    }
    T runs = TYPED(identity)(op);
    for (T *run = piece; run < piece + PIECE_LENGTH; run += RUN_LENGTH) {
        const T total = run[RUN_LENGTH - 1];
        for (size_t i = 0; i < RUN_LENGTH; i++)
            run[i] = TYPED(combine)(op, pieces, TYPED(combine)(op, runs, run[i]));
        runs = TYPED(combine)(op, runs, total);
    }
    return TYPED(combine)(op, pieces, runs);
}

#else

/* Integers are associative, so any order gives the bits of shape.h. */
HELPER T TYPED(scan_piece)(T *piece, const T *in, T running, int op)
{
#if HAS_VECTOR_SUM_32 && T_BITS == 32
    if (op == OP_ADD)
        return (T)sum_piece_32(piece, in, (uint32_t)running);
#endif
#pragma GCC unroll 4
    for (size_t i = 0; i < PIECE_LENGTH; i++)
        piece[i] = running = TYPED(combine)(op, running, in[i]);
    return running;
}

#endif

/* A constant op in each branch gives each its own loops. */
static void TYPED(scan)(void *piece, const void *in, trivet_element *running, trivet_op op)
{
    const T before = TYPED(value_of)(running);
    if (op == TRIVET_ADD)
        TYPED(set)(running, TYPED(scan_piece)(piece, in, before, OP_ADD));
    else if (op == TRIVET_MUL)
        TYPED(set)(running, TYPED(scan_piece)(piece, in, before, OP_MUL));
    else if (op == TRIVET_MIN)
        TYPED(set)(running, TYPED(scan_piece)(piece, in, before, OP_MIN));
    else
        TYPED(set)(running, TYPED(scan_piece)(piece, in, before, OP_MAX));
}

HELPER void TYPED(offset)(T *restrict out, const T *restrict piece, size_t count, T before, int op)
{
    for (size_t i = 0; i < count; i++)
        out[i] = TYPED(combine)(op, before, piece[i]);
}

static void TYPED(finish)(void *out, const void *piece, size_t count, const trivet_element *before,
                          trivet_op op, bool streams)
{
    _Alignas(TRIVET_CACHE_LINE) T results[PIECE_LENGTH];
    T *to = streams ? results : out;
    const T value = TYPED(value_of)(before);
    if (op == TRIVET_ADD)
        TYPED(offset)(to, piece, count, value, OP_ADD);
    else if (op == TRIVET_MUL)
        TYPED(offset)(to, piece, count, value, OP_MUL);
    else if (op == TRIVET_MIN)
        TYPED(offset)(to, piece, count, value, OP_MIN);
    else
        TYPED(offset)(to, piece, count, value, OP_MAX);
    if (streams)
        trivet_stream(out, results, count * sizeof(T));
}

static const trivet_scan_steps TYPED(steps) = {TYPED(start), TYPED(advance), TYPED(widen),
                                               TYPED(scan), TYPED(finish)};

#undef PIECE_LENGTH
#undef RUN_LENGTH
