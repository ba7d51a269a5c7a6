/* Where CUDA and OpenCL would quietly give a kernel's C another meaning. */
#ifndef TRIVET_KERNEL_DIALECTS_H
#define TRIVET_KERNEL_DIALECTS_H

#include "source.h"

/* Refuses long long, which has 128 bits in OpenCL, and long double. */
void refuse_long_long(const source *s);

/* Whether language/standard.h renames this function of math.h. */
bool is_own_math(const char *name);

/* Whether language/math/ has this name, and math.h too, so that no source has such a function. */
bool is_c_math(const char *name);

/* Turns (sqrt)(x) into sqrt(x), which the language's macros can see. */
void unwrap_math_calls(source *s);

/* Whether it calls a function of math.h that works in double, such as sqrt. */
bool calls_double_math(const source *s);

/* For built-ins, whose bits are the same everywhere. */
void refuse_inexact_math(const source *s);

/* Lets the source define its own WIDTH, RANGE and the like, and call math.h as it may in C. */
void put_name_releases(text *out, const source *s);

/* For GPUs: gives the C library's functions their C types, and frees the names of OpenCL's. */
void put_c_meanings(text *out, const source *s);

#endif
