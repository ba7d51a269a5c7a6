/* Stores through a pointer to any kind of memory, each of which is a type of its own in OpenCL. */
#if TRIVET_OPENCL
#define TRIVET_OVERLOADED __attribute__((overloadable))
#define TRIVET_IN_EACH_SPACE(make) make(__private) make(__global) make(__local)
#else
#define TRIVET_OVERLOADED
#define TRIVET_IN_EACH_SPACE(make) make(GLOBAL)
#endif
