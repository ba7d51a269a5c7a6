/* The body of a kernel that applies the chosen function. PICK chooses its name for the type. */
#include "math_list.h"

/* A CPU vectorises only a loop for each function, and PoCL 7 takes minutes over so many loops. */
#if TRIVET_CPU
#define AROUND_ALL
#define AROUND_ONE EACH (i)
#else
#define AROUND_ALL EACH (i)
#define AROUND_ONE
#endif

/* clang-format off */
#define OF_ONE(single, twin, wide, single_bound, twin_bound) \
    if (function == NUMBER_##twin) \
        AROUND_ONE out[i] = PICK(single, twin)(x[i]);
#define OF_TWO(single, twin, wide, single_bound, twin_bound) \
    if (function == NUMBER_##twin) \
        AROUND_ONE out[i] = PICK(single, twin)(x[i], y[i]);
#define APPLY_CHOSEN AROUND_ALL { INEXACT_OF_ONE(OF_ONE) INEXACT_OF_TWO(OF_TWO) }
/* clang-format on */
