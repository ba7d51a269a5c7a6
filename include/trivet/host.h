/* trivet_host(data, count): trivet_view or trivet_const_view, with the type taken from data. */
#ifndef TRIVET_HOST_H
#define TRIVET_HOST_H

#include <limits.h>
#include <trivet/array.h>

#define TRIVET_CHAR_TYPE (CHAR_MIN < 0 ? TRIVET_I8 : TRIVET_U8)
#define TRIVET_LONG_TYPE (sizeof(long) == 8 ? TRIVET_I64 : TRIVET_I32)
#define TRIVET_ULONG_TYPE (sizeof(long) == 8 ? TRIVET_U64 : TRIVET_U32)

/* clang-format off */
#ifdef __cplusplus

#define TRIVET_HOST_OVERLOADS(T, type) \
    inline trivet_array trivet_host(T *data, size_t count) \
    { return trivet_view(data, type, count); } \
    inline trivet_array trivet_host(const T *data, size_t count) \
    { return trivet_const_view(data, type, count); }

extern "C++" {
TRIVET_HOST_OVERLOADS(char, TRIVET_CHAR_TYPE)
TRIVET_HOST_OVERLOADS(signed char, TRIVET_I8)
TRIVET_HOST_OVERLOADS(unsigned char, TRIVET_U8)
TRIVET_HOST_OVERLOADS(short, TRIVET_I16)
TRIVET_HOST_OVERLOADS(unsigned short, TRIVET_U16)
TRIVET_HOST_OVERLOADS(int, TRIVET_I32)
TRIVET_HOST_OVERLOADS(unsigned, TRIVET_U32)
TRIVET_HOST_OVERLOADS(long, TRIVET_LONG_TYPE)
TRIVET_HOST_OVERLOADS(unsigned long, TRIVET_ULONG_TYPE)
TRIVET_HOST_OVERLOADS(long long, TRIVET_I64)
TRIVET_HOST_OVERLOADS(unsigned long long, TRIVET_U64)
TRIVET_HOST_OVERLOADS(float, TRIVET_F32)
TRIVET_HOST_OVERLOADS(double, TRIVET_F64)
}

#undef TRIVET_HOST_OVERLOADS

#else

#define TRIVET_TYPE_OF(data) _Generic(*(data), \
    char: TRIVET_CHAR_TYPE, \
    signed char: TRIVET_I8, \
    unsigned char: TRIVET_U8, \
    short: TRIVET_I16, \
    unsigned short: TRIVET_U16, \
    int: TRIVET_I32, \
    unsigned: TRIVET_U32, \
    long: TRIVET_LONG_TYPE, \
    unsigned long: TRIVET_ULONG_TYPE, \
    long long: TRIVET_I64, \
    unsigned long long: TRIVET_U64, \
    float: TRIVET_F32, \
    double: TRIVET_F64)

#define TRIVET_VIEW_FOR(data) _Generic(&*(data), \
    const char *: trivet_const_view, \
    const signed char *: trivet_const_view, \
    const unsigned char *: trivet_const_view, \
    const short *: trivet_const_view, \
    const unsigned short *: trivet_const_view, \
    const int *: trivet_const_view, \
    const unsigned *: trivet_const_view, \
    const long *: trivet_const_view, \
    const unsigned long *: trivet_const_view, \
    const long long *: trivet_const_view, \
    const unsigned long long *: trivet_const_view, \
    const float *: trivet_const_view, \
    const double *: trivet_const_view, \
    default: trivet_view)

#define trivet_host(data, count) TRIVET_VIEW_FOR(data)((data), TRIVET_TYPE_OF(data), (count))

#endif
/* clang-format on */

#endif
