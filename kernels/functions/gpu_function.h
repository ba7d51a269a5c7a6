/* The body of a kernel that applies one of a list's functions to floats. */
#define RESIDENT_GROUPS (T_BITS == 32 ? 12 : 10)
#include "kernels/common/gpu_walk.h"
#include "kernels/common/of_float.h"
#include "kernels/functions/list.h"

#define FUNCTION_CASE(constant, number, single, twin, effort)                                      \
    case number:                                                                                   \
        REPLACE_IN_TURNS(x, x, OF_TYPE(single, twin)(x[r]));                                       \
        break;

#define APPLY_FUNCTION(cases)                                                                      \
    START_WALK(out);                                                                               \
    LOAD_UNITS(x, in, 1);                                                                          \
    switch (walk.how) {                                                                            \
        cases                                                                                      \
    }                                                                                              \
    STORE_UNITS(out, x)
