/* Each of these runs the statement with a constant, such as TYPE, in the place of a variable. A
   driver that compiles source would take too long over the copies, so it gets the variable. So the
   cases must cover every value: a last case that is wrong would show only on CUDA. */

#define WITH_CONSTANT(name, value, statement)                                                      \
    {                                                                                              \
        const int name = (value);                                                                  \
        statement;                                                                                 \
    }

#if TRIVET_COMPILES_SOURCE
#define CASE_OF(name, given, value, statement)
#define LAST_CASE_OF(name, given, value, statement) WITH_CONSTANT(name, given, statement)
#else
#define CASE_OF(name, given, value, statement)                                                     \
    if ((given) == (value))                                                                        \
    WITH_CONSTANT(name, value, statement) else
#define LAST_CASE_OF(name, given, value, statement) WITH_CONSTANT(name, value, statement)
#endif

#define FOR_TYPE_NAMED(name, given, statement)                                                     \
    CASE_OF(name, given, TYPE_U8, statement)                                                       \
    CASE_OF(name, given, TYPE_U16, statement)                                                      \
    LAST_CASE_OF(name, given, TYPE_F32, statement)

#define FOR_SAMPLE_TYPE(given, statement) FOR_TYPE_NAMED(TYPE, given, statement)

#define FOR_SAMPLE_TYPES(out, in, statement)                                                       \
    FOR_TYPE_NAMED(OUT_TYPE, out, FOR_TYPE_NAMED(IN_TYPE, in, statement))

#define FOR_CHANNELS_NAMED(name, given, statement)                                                 \
    CASE_OF(name, given, 1, statement)                                                             \
    CASE_OF(name, given, 3, statement)                                                             \
    CASE_OF(name, given, 4, statement)                                                             \
    LAST_CASE_OF(name, given, 2, statement)

#define FOR_CHANNELS(given, statement) FOR_CHANNELS_NAMED(CHANNELS, given, statement)
