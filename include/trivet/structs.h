/**
 * @file
 * Arrays of structs, for kernels written in a .trv file.
 */
#ifndef TRIVET_STRUCTS_H
#define TRIVET_STRUCTS_H

#include <trivet/array.h>

TRIVET_BEGIN_DECLARATIONS

/** Struct i is the size bytes of the array from byte i * size on. */
typedef struct trivet_structs {
    trivet_array array; /**< of TRIVET_U8 */
    size_t count;
    size_t size;          /**< bytes of one struct */
    uint64_t reserved[2]; /**< zero */
} trivet_structs;

/**
 * Views an array of bytes as structs.
 *
 * A kernel refuses the view if the size or the alignment is not that of its struct. The view owns
 * no memory.
 *
 * @param array Of u8, on the host or a device.
 * @param count The number of structs, from the array's start.
 * @param size The bytes of one.
 * @view
 */
TRIVET_API trivet_structs trivet_as_structs(trivet_array array, size_t count, size_t size);

/**
 * Makes a view of structs in the caller's host memory.
 *
 * The macro trivet_host_structs does the same, and takes the size from the pointer.
 *
 * @param data The first struct.
 * @param count The number of structs.
 * @param size The bytes of one.
 * @view
 */
TRIVET_API trivet_structs trivet_view_structs(void *data, size_t count, size_t size);

/**
 * Makes a view of structs in host memory that must not be changed.
 *
 * It is refused as an output.
 *
 * @param data The first struct.
 * @param count The number of structs.
 * @param size The bytes of one.
 * @view
 */
TRIVET_API trivet_structs trivet_const_view_structs(const void *data, size_t count, size_t size);

TRIVET_END_DECLARATIONS

/* clang-format off */
#ifdef __cplusplus
extern "C++" {
template <typename T> inline trivet_structs trivet_host_structs(T *data, size_t count)
{ return trivet_view_structs(data, count, sizeof(T)); }
template <typename T> inline trivet_structs trivet_host_structs(const T *data, size_t count)
{ return trivet_const_view_structs(data, count, sizeof(T)); }
}
#elif defined(_MSC_VER) && !defined(__STDC_VERSION__)
#define trivet_host_structs(data, count) trivet_host_structs_needs_the_option_std_c11
#else
/* The conditional gives a pointer to void that is as const as data. */
/**
 * Makes a view of structs in the caller's host memory, with the size that the pointer gives.
 *
 * It calls trivet_const_view_structs for a pointer to const, and trivet_view_structs for any other.
 *
 * @param data A pointer to the first struct.
 * @param count The number of structs.
 * @view
 */
#define trivet_host_structs(data, count) _Generic(1 ? (data) : (void *)(uintptr_t)(data), \
    const void *: trivet_const_view_structs, \
    default: trivet_view_structs)((data), (count), sizeof *(data))
#endif
/* clang-format on */

#endif
