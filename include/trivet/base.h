/**
 * @file
 * Versions, statuses, element types and operations.
 */
#ifndef TRIVET_BASE_H
#define TRIVET_BASE_H

#include <stddef.h>
#include <stdint.h>

#define TRIVET_VERSION_MAJOR 0
#define TRIVET_VERSION_MINOR 2
#define TRIVET_VERSION_PATCH 0
/** The version of the headers, such as 200 for 0.2.0. */
#define TRIVET_VERSION_NUMBER                                                                      \
    (TRIVET_VERSION_MAJOR * 10000 + TRIVET_VERSION_MINOR * 100 + TRIVET_VERSION_PATCH)

/* Windows needs no dllimport for functions, so one declaration serves both kinds of library. */
#if defined(_WIN32) && defined(TRIVET_BUILDING_LIBRARY) && defined(DLL_EXPORT)
#define TRIVET_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TRIVET_API __attribute__((visibility("default")))
#else
#define TRIVET_API
#endif

#ifdef __cplusplus
#define TRIVET_BEGIN_DECLARATIONS extern "C" {
#define TRIVET_END_DECLARATIONS }
#else
#define TRIVET_BEGIN_DECLARATIONS
#define TRIVET_END_DECLARATIONS
#endif

TRIVET_BEGIN_DECLARATIONS

/** Later releases may add statuses: treat any but TRIVET_OK as a failure. */
typedef enum trivet_status {
    TRIVET_OK = 0,
    TRIVET_ERROR_ARGUMENT = 1,    /**< a bad argument; no output was changed */
    TRIVET_ERROR_NO_DEVICE = 2,   /**< nothing usable matches the selector */
    TRIVET_ERROR_MEMORY = 3,      /**< the host or the device is out of memory */
    TRIVET_ERROR_UNSUPPORTED = 4, /**< a valid call that is past one of this device's limits */
    TRIVET_ERROR_DEVICE = 5,      /**< the driver or the device failed; outputs are unspecified */
    TRIVET_ERROR_INDEX = 6,       /**< an array of indices or row starts held a bad one */
    TRIVET_ERROR_KERNEL = 7       /**< the checking mode found a fault; no output was changed */
} trivet_status;

/** The types of elements. The last four are for fills, copies, conversions and your own kernels.
    Any other call that takes one of them says so. */
typedef enum trivet_type {
    TRIVET_UNTYPED = 0, /**< only the all-zero array, which is empty and suits any type */
    TRIVET_I8 = 1,
    TRIVET_U8 = 2,
    TRIVET_I16 = 3,
    TRIVET_U16 = 4,
    TRIVET_I32 = 5,
    TRIVET_U32 = 6,
    TRIVET_I64 = 7,
    TRIVET_U64 = 8,
    TRIVET_F32 = 9,
    TRIVET_F64 = 10,
    TRIVET_F16 = 11,  /**< IEEE 754's binary16 */
    TRIVET_BF16 = 12, /**< bfloat16, the upper half of an f32 */
    TRIVET_CF32 = 13, /**< complex: two f32, the real part first, and aligned as one is */
    TRIVET_CF64 = 14  /**< complex: two f64 */
} trivet_type;

/** An element of TRIVET_F16, here and in kernels. */
typedef struct trivet_f16 {
    uint16_t bits;
} trivet_f16;

/** An element of TRIVET_BF16, here and in kernels. */
typedef struct trivet_bf16 {
    uint16_t bits;
} trivet_bf16;

/** An element of TRIVET_CF32, here and in kernels. */
typedef struct trivet_cf32 {
    float re;
    float im;
} trivet_cf32;

/** An element of TRIVET_CF64, here and in kernels. */
typedef struct trivet_cf64 {
    double re;
    double im;
} trivet_cf64;

/** Integers wrap. Min and max propagate NaN, and order -0 before +0. Only element-wise calls take
    those from TRIVET_SUB on, and only integers those from TRIVET_AND on. A shift by a count that
    is negative, or is the width or more, shifts all bits out. */
typedef enum trivet_op {
    TRIVET_ADD = 1,
    TRIVET_MUL = 2,
    TRIVET_MIN = 3,
    TRIVET_MAX = 4,
    TRIVET_SUB = 5,
    TRIVET_DIV = 6,   /**< integers round toward zero; x / 0 is 0, and the least value / -1 wraps */
    TRIVET_POW = 7,   /**< an integer to a negative power is 0, unless the integer is 1 or -1 */
    TRIVET_ATAN2 = 8, /**< f32 and f64 only */
    TRIVET_HYPOT = 9, /**< f32 and f64 only */
    TRIVET_AND = 10,
    TRIVET_OR = 11,
    TRIVET_XOR = 12,
    TRIVET_SHIFT_LEFT = 13,
    TRIVET_SHIFT_RIGHT = 14 /**< a signed integer keeps its sign */
} trivet_op;

/**
 * Gives the version of the library that is running.
 *
 * @return Text such as "0.2.0", which the library owns.
 */
TRIVET_API const char *trivet_version(void);

/**
 * Gives the version of the library that is running, as a number.
 *
 * @return A number to compare with TRIVET_VERSION_NUMBER, which is that of the headers.
 */
TRIVET_API int trivet_version_number(void);

/**
 * Describes this thread's last failure.
 *
 * The message says what failed, why, and what to do. A call that succeeds leaves it as it was.
 *
 * @return Text that the library owns, and that this thread's next failure replaces. It is "" before
 *     the first.
 */
TRIVET_API const char *trivet_error(void);

/**
 * Gives the name of a status.
 *
 * @param status Any number.
 * @return The constant's name, such as "TRIVET_ERROR_MEMORY". It is never NULL.
 */
TRIVET_API const char *trivet_status_name(trivet_status status);

/**
 * Gives the size of one element of a type.
 *
 * @param type Any number.
 * @return Its bytes, or 0 for what is no element type.
 */
TRIVET_API size_t trivet_type_size(trivet_type type);

/**
 * Gives the short name of a type.
 *
 * @param type Any number.
 * @return A name from "i8" to "cf64", or "no type" for what is no element type. It is never NULL.
 */
TRIVET_API const char *trivet_type_name(trivet_type type);

TRIVET_END_DECLARATIONS

#endif
