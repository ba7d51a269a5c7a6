/* What a kernel may take from C's library, with the same meaning under every compiler. */

#undef expf
#undef logf
#undef powf
#undef sinf
#undef cosf
#undef tanhf
#undef fminf
#undef fmaxf
#define expf trivet_expf
#define logf trivet_logf
#define powf trivet_powf
#define sinf trivet_sinf
#define cosf trivet_cosf
#define tanhf trivet_tanhf
#define fminf trivet_fminf
#define fmaxf trivet_fmaxf

/* Strict C11 leaves these out of math.h. */
#ifndef M_PI
#define M_E 2.7182818284590452354
#define M_LN2 0.69314718055994530942
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_SQRT2 1.41421356237309504880
#endif

#if TRIVET_OPENCL
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT8_MIN (-128)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MIN (-32768)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL
#endif
