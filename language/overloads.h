/* Functions that are chosen by an argument's type, after C's integer promotions. Define one for
   each type under the name TRIVET_OVERLOAD(name, suffix), and call it as TRIVET_PICK(name, x). */

#ifdef TRIVET_LACKS_GENERIC
#error "this kernel calls functions that are chosen by type; compile this file with /std:c11"
#endif

/* clang-format off */
#if TRIVET_OPENCL
#define TRIVET_OVERLOAD(name, suffix) __attribute__((overloadable)) name
#define TRIVET_PICK(name, x) name
#define TRIVET_FOR_LONG_LONG(X)
#else
#define TRIVET_FOR_LONG_LONG(X) X(long long, _llong, 1) X(unsigned long long, _ullong, 0)
#if TRIVET_CUDA
#define TRIVET_OVERLOAD(name, suffix) name
#define TRIVET_PICK(name, x) name
#else
#define TRIVET_OVERLOAD(name, suffix) name##suffix
#define TRIVET_PICK(name, x) _Generic(+(x), int: name##_int, unsigned: name##_uint, \
    long: name##_long, unsigned long: name##_ulong, long long: name##_llong, \
    unsigned long long: name##_ullong, float: name##_float, double: name##_double)
#endif
#endif

/* X(type, suffix, is_signed) */
#define TRIVET_FOR_INTEGERS(X) \
    X(int, _int, 1) X(unsigned, _uint, 0) X(long, _long, 1) X(unsigned long, _ulong, 0) \
    TRIVET_FOR_LONG_LONG(X)

/* X(type, suffix, bits of precision) */
#if TRIVET_HAS_F64
#define TRIVET_FOR_FLOATS(X) X(float, _float, 24) X(double, _double, 53)
#else
#define TRIVET_FOR_FLOATS(X) X(float, _float, 24)
#endif
/* clang-format on */
