/* min, max and clamp, in the type that C gives a + b. They replace the GPUs' own, which differ in
   what they make of mixed types and of NaN. Floats are treated as by fminf and fmaxf. */

/* clang-format off */
#define TRIVET_DEFINE_MIN_MAX(type, suffix, first) \
    TRIVET_INLINE type TRIVET_OVERLOAD(trivet_lesser, suffix)(type a, type b) \
    { const type x = (first); return b < x ? b : x; } \
    TRIVET_INLINE type TRIVET_OVERLOAD(trivet_greater, suffix)(type a, type b) \
    { const type x = (first); return b > x ? b : x; }
#define TRIVET_INTEGER_MIN_MAX(type, suffix, is_signed) TRIVET_DEFINE_MIN_MAX(type, suffix, a)
#define TRIVET_FLOAT_MIN_MAX(type, suffix, precision) \
    TRIVET_DEFINE_MIN_MAX(type, suffix, a == a ? a : b)
TRIVET_FOR_INTEGERS(TRIVET_INTEGER_MIN_MAX)
TRIVET_FOR_FLOATS(TRIVET_FLOAT_MIN_MAX)

/* Code for OpenCL alone may use its vector types, which keep the driver's functions. */
#if TRIVET_OPENCL && defined(TRIVET_MAY_USE_VECTORS)
#define TRIVET_VECTOR_MIN_MAX(type) \
    TRIVET_INLINE type TRIVET_OVERLOAD(trivet_lesser, _)(type a, type b) { return min(a, b); } \
    TRIVET_INLINE type TRIVET_OVERLOAD(trivet_greater, _)(type a, type b) { return max(a, b); }
#define TRIVET_VECTORS_MIN_MAX(type) TRIVET_VECTOR_MIN_MAX(type##2) TRIVET_VECTOR_MIN_MAX(type##3) \
    TRIVET_VECTOR_MIN_MAX(type##4) TRIVET_VECTOR_MIN_MAX(type##8) TRIVET_VECTOR_MIN_MAX(type##16)
TRIVET_VECTORS_MIN_MAX(char) TRIVET_VECTORS_MIN_MAX(uchar) TRIVET_VECTORS_MIN_MAX(short)
TRIVET_VECTORS_MIN_MAX(ushort) TRIVET_VECTORS_MIN_MAX(int) TRIVET_VECTORS_MIN_MAX(uint)
TRIVET_VECTORS_MIN_MAX(long) TRIVET_VECTORS_MIN_MAX(ulong) TRIVET_VECTORS_MIN_MAX(float)
#if TRIVET_HAS_F64
TRIVET_VECTORS_MIN_MAX(double)
#endif
#endif
/* clang-format on */

#if TRIVET_CPU
#define TRIVET_IN_COMMON_TYPE(name, a, b) TRIVET_PICK(name, (a) + (b))(a, b)
#else
/* A conditional has the common type of its two arms, and evaluates one. */
#define TRIVET_IN_COMMON_TYPE(name, a, b) name(1 ? (a) : (b), 1 ? (b) : (a))
#endif

#undef min
#undef max
#undef clamp
#define min(a, b) TRIVET_IN_COMMON_TYPE(trivet_lesser, a, b)
#define max(a, b) TRIVET_IN_COMMON_TYPE(trivet_greater, a, b)
#define clamp(x, low, high)                                                                        \
    TRIVET_IN_COMMON_TYPE(trivet_lesser, TRIVET_IN_COMMON_TYPE(trivet_greater, x, low), high)
