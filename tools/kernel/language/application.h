/* The names that only applications' kernels get, so that built-ins stay free to use them. */

/* What the generated function passes with each image. */
typedef struct {
    trivet_index width;
    trivet_index height;
    trivet_index channels;
    trivet_index stride; /* elements */
} trivet_shape;

#define WIDTH(image) (trivet_shape_##image.width)
#define HEIGHT(image) (trivet_shape_##image.height)
#define CHANNELS(image) (trivet_shape_##image.channels)
#define ROW(image, y) ((image) + (y)*trivet_shape_##image.stride)
#define PIXEL(image, x, y, channel) ROW(image, y)[(x)*CHANNELS(image) + (channel)]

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

/* OpenCL overloads the double names, and has none that end in f. */
#if TRIVET_OPENCL
#define acosf(x) acos((float)(x))
#define acoshf(x) acosh((float)(x))
#define asinf(x) asin((float)(x))
#define asinhf(x) asinh((float)(x))
#define atanf(x) atan((float)(x))
#define atanhf(x) atanh((float)(x))
#define cbrtf(x) cbrt((float)(x))
#define ceilf(x) ceil((float)(x))
#define coshf(x) cosh((float)(x))
#define erff(x) erf((float)(x))
#define erfcf(x) erfc((float)(x))
#define exp2f(x) exp2((float)(x))
#define expm1f(x) expm1((float)(x))
#define fabsf(x) fabs((float)(x))
#define floorf(x) floor((float)(x))
#define lgammaf(x) lgamma((float)(x))
#define log10f(x) log10((float)(x))
#define log1pf(x) log1p((float)(x))
#define log2f(x) log2((float)(x))
#define rintf(x) rint((float)(x))
#define roundf(x) round((float)(x))
#define sinhf(x) sinh((float)(x))
#define tanf(x) tan((float)(x))
#define tgammaf(x) tgamma((float)(x))
#define truncf(x) trunc((float)(x))
#define atan2f(x, y) atan2((float)(x), (float)(y))
#define copysignf(x, y) copysign((float)(x), (float)(y))
#define fdimf(x, y) fdim((float)(x), (float)(y))
#define fmodf(x, y) fmod((float)(x), (float)(y))
#define hypotf(x, y) hypot((float)(x), (float)(y))
#define nextafterf(x, y) nextafter((float)(x), (float)(y))
#define remainderf(x, y) remainder((float)(x), (float)(y))
#define ldexpf(x, n) ldexp((float)(x), (int)(n))
#define fmaf(x, y, z) fma((float)(x), (float)(y), (float)(z))
#define abs(x) ((int)abs((int)(x)))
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

/* Data that every item reads, at file scope. */
#if TRIVET_OPENCL
#define CONSTANT __constant
#elif TRIVET_CUDA
#define CONSTANT static __device__ const
#else
#define CONSTANT static const
#endif
