/* What the CPU's code needs under Microsoft's cl, and under clang-cl. It follows cpu.h. */

#ifdef _WIN32
/* Everyday words that math.h takes here, or a windows.h that a precompiled header brings in. */
#undef complex
#undef far
#undef interface
#undef max
#undef min
#undef near
#undef small
#undef DOMAIN
#undef OVERFLOW
#undef UNDERFLOW
#endif

#ifdef _MSC_VER
/* The C library's own are not exact on every CPU that lacks the instruction. */
float trivet_exact_fmaf(float, float, float);
double trivet_exact_fma(double, double, double);
#endif

#if defined(_MSC_VER) && defined(__clang__)

/* Where clang has no instruction it calls these symbols, and finds the file's own first. */
static float trivet_fmaf_call(float a, float b, float c) __asm__("fmaf");
static double trivet_fma_call(double a, double b, double c) __asm__("fma");

__attribute__((used)) static float trivet_fmaf_call(float a, float b, float c)
{
    return trivet_exact_fmaf(a, b, c);
}

__attribute__((used)) static double trivet_fma_call(double a, double b, double c)
{
    return trivet_exact_fma(a, b, c);
}

#elif defined(_MSC_VER)

#ifndef __AVX2__
#define fmaf trivet_exact_fmaf
#define fma trivet_exact_fma
#endif

#undef TRIVET_INLINE
#define TRIVET_INLINE static __forceinline

/* The language's macros draw these, as does C that is right and that other compilers pass. */
#pragma warning(disable : 4100 4101 4189)           /* unused names */
#pragma warning(disable : 4456 4457 4459)           /* names that hide others */
#pragma warning(disable : 4018 4146 4245 4308 4389) /* signed beside unsigned */
#pragma warning(disable : 4242 4244 4267 4305 4310) /* narrowing */
#pragma warning(disable : 4116 4204 4221)           /* C99's types and initialisers */
#pragma warning(disable : 4127 4293 4701 4702 4723) /* branches that a constant decides */
#pragma warning(disable : 4056 4756)                /* math.h's INFINITY */
#pragma warning(disable : 4714)                     /* a function that is not inlined */

/* Without /std:c11, cl has its own words for all of C11 that a kernel uses, but for _Generic. */
#ifndef __STDC_VERSION__
#define TRIVET_LACKS_GENERIC
#define _Alignas(bytes) __declspec(align(bytes))
#define _Alignof __alignof
#define _Static_assert static_assert
#define restrict __restrict
#endif

#endif
