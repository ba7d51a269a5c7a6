/**
 * @file
 * Views of host memory that take their type from a pointer.
 */
#ifndef TRIVET_HOST_H
#define TRIVET_HOST_H

#include <limits.h>
#include <trivet/array.h>

#define TRIVET_CHAR_TYPE (CHAR_MIN < 0 ? TRIVET_I8 : TRIVET_U8)
#define TRIVET_LONG_TYPE (sizeof(long) == 8 ? TRIVET_I64 : TRIVET_I32)
#define TRIVET_ULONG_TYPE (sizeof(long) == 8 ? TRIVET_U64 : TRIVET_U32)

/* Before version 13, g++ has _Float16 only on x86. */
#if defined(__FLT16_MANT_DIG__) && !defined(__CUDACC__) &&                                         \
    (!defined(__cplusplus) || defined(__clang__) || __GNUC__ >= 13 || defined(__SSE2__))
#define TRIVET_HAS_FLOAT16 1
__extension__ typedef _Float16 trivet_native_f16;
#else
#define TRIVET_HAS_FLOAT16 0
#endif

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
TRIVET_HOST_OVERLOADS(trivet_f16, TRIVET_F16)
TRIVET_HOST_OVERLOADS(trivet_bf16, TRIVET_BF16)
TRIVET_HOST_OVERLOADS(trivet_cf32, TRIVET_CF32)
TRIVET_HOST_OVERLOADS(trivet_cf64, TRIVET_CF64)
#if TRIVET_HAS_FLOAT16
TRIVET_HOST_OVERLOADS(trivet_native_f16, TRIVET_F16)
#endif

/* std::complex is known by its shape, so that no program has to compile <complex>. */
template <size_t bytes, size_t part_bytes> struct trivet_if_pair {};
template <> struct trivet_if_pair<8, 4> { typedef trivet_array view; };
template <> struct trivet_if_pair<16, 8> { typedef trivet_array view; };
#define TRIVET_IF_COMPLEX(T) \
    template <template <class> class trivet_complex> \
    typename trivet_if_pair<sizeof(trivet_complex<T>), sizeof(trivet_complex<T>().imag())>::view
#define TRIVET_COMPLEX_OVERLOADS(T, type) \
    TRIVET_IF_COMPLEX(T) trivet_host(trivet_complex<T> *data, size_t count) \
    { return trivet_view(data, type, count); } \
    TRIVET_IF_COMPLEX(T) trivet_host(const trivet_complex<T> *data, size_t count) \
    { return trivet_const_view(data, type, count); }
TRIVET_COMPLEX_OVERLOADS(float, TRIVET_CF32)
TRIVET_COMPLEX_OVERLOADS(double, TRIVET_CF64)
}

#undef TRIVET_COMPLEX_OVERLOADS
#undef TRIVET_HOST_OVERLOADS
#undef TRIVET_IF_COMPLEX

#else

/* The types that a C compiler may lack. */
#if TRIVET_HAS_FLOAT16
#define TRIVET_FOR_FLOAT16(X) X(trivet_native_f16, TRIVET_F16)
#else
#define TRIVET_FOR_FLOAT16(X)
#endif
#if defined(__STDC_NO_COMPLEX__) || !__STDC_HOSTED__
#define TRIVET_FOR_COMPLEX(X)
#else
#define TRIVET_FOR_COMPLEX(X) X(float _Complex, TRIVET_CF32) X(double _Complex, TRIVET_CF64)
#endif
#define TRIVET_TYPE_CHOICE(T, type) T: (type), /* NOLINT(bugprone-macro-parentheses) */
#define TRIVET_VIEW_CHOICE(T, type) const T *: trivet_const_view,

/* Microsoft's compiler refuses char beside signed char in one list. */
#if CHAR_MIN < 0
#define TRIVET_ELEMENT_OF(data) _Generic(*(data), char: (signed char)0, default: *(data))
#else
#define TRIVET_ELEMENT_OF(data) _Generic(*(data), char: (unsigned char)0, default: *(data))
#endif

#define TRIVET_TYPE_OF(data) _Generic(TRIVET_ELEMENT_OF(data), \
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
    TRIVET_FOR_FLOAT16(TRIVET_TYPE_CHOICE) \
    TRIVET_FOR_COMPLEX(TRIVET_TYPE_CHOICE) \
    trivet_f16: TRIVET_F16, \
    trivet_bf16: TRIVET_BF16, \
    trivet_cf32: TRIVET_CF32, \
    trivet_cf64: TRIVET_CF64, \
    float: TRIVET_F32, \
    double: TRIVET_F64)

#define TRIVET_VIEW_FOR(data) _Generic(&*(data), \
    const char *: trivet_const_view, \
    default: TRIVET_VIEW_FOR_NUMBERS(data))
#define TRIVET_VIEW_FOR_NUMBERS(data) _Generic(&*(data), \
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
    TRIVET_FOR_FLOAT16(TRIVET_VIEW_CHOICE) \
    TRIVET_FOR_COMPLEX(TRIVET_VIEW_CHOICE) \
    const trivet_f16 *: trivet_const_view, \
    const trivet_bf16 *: trivet_const_view, \
    const trivet_cf32 *: trivet_const_view, \
    const trivet_cf64 *: trivet_const_view, \
    const float *: trivet_const_view, \
    const double *: trivet_const_view, \
    default: trivet_view)

#if defined(_MSC_VER) && !defined(__STDC_VERSION__)
#define trivet_host(data, count) trivet_host_needs_the_option_std_c11
#else
/**
 * Makes an array of the caller's host memory, with the type that the pointer has.
 *
 * It calls trivet_const_view for a pointer to const, and trivet_view for any other. In C++ it is a
 * set of overloaded functions.
 *
 * @param data A pointer to integers, floats or complex numbers. It is evaluated once.
 * @param count The number of elements.
 * @view
 */
#define trivet_host(data, count) TRIVET_VIEW_FOR(data)((data), TRIVET_TYPE_OF(data), (count))
#endif

#endif
/* clang-format on */

#endif
