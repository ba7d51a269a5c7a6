/* Stands for the system's headers while trivet-kernel reads a source, so that each #if goes as it
   will in the compiler. What only the compiler can spell is defined as itself. */

#define true 1
#define false 0
#define CHAR_BIT 8
#define FLT_RADIX 2
#define FLT_MANT_DIG 24
#define FLT_DIG 6
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define DBL_MANT_DIG 53
#define DBL_DIG 15
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024

#define INT8_C(n) n
#define UINT8_C(n) n
#define INT16_C(n) n
#define UINT16_C(n) n
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##LL
#define UINT64_C(n) n##ULL

#define INT8_MIN (-128)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MIN (-32768)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT32_MIN (-2147483647 - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295U
#define INT64_MIN (-9223372036854775807LL - 1)
#define INT64_MAX 9223372036854775807LL
#define UINT64_MAX 18446744073709551615ULL

#define SCHAR_MIN INT8_MIN
#define SCHAR_MAX INT8_MAX
#define UCHAR_MAX UINT8_MAX
#define SHRT_MIN INT16_MIN
#define SHRT_MAX INT16_MAX
#define USHRT_MAX UINT16_MAX
#define INT_MIN INT32_MIN
#define INT_MAX INT32_MAX
#define UINT_MAX UINT32_MAX

#define bool bool
#define NULL NULL
#define offsetof offsetof
#define NAN NAN
#define INFINITY INFINITY
#define HUGE_VAL HUGE_VAL
#define HUGE_VALF HUGE_VALF
#define FLT_EPSILON FLT_EPSILON
#define FLT_MIN FLT_MIN
#define FLT_MAX FLT_MAX
#define DBL_EPSILON DBL_EPSILON
#define DBL_MIN DBL_MIN
#define DBL_MAX DBL_MAX
