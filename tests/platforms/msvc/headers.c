/* Every public header, as C or C++, among the macros of windows.h. */
#define IN
#define OUT
#define OPTIONAL
#define CONST const
#define ERROR 0
#define far
#define near
#define small char
#define interface struct
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include <trivet.h>
#include <trivet/cuda.h>
#include <trivet/generated.h>
#include <trivet/opencl.h>
#include <trivet/tools.h>

#ifdef USES_HOST
size_t view(const char *text, signed char *bytes, long *numbers, const trivet_range *ranges);
size_t view(const char *text, signed char *bytes, long *numbers, const trivet_range *ranges)
{
    return trivet_host(text, 1).count + trivet_host(bytes, 1).count +
           trivet_host(numbers, 1).count + trivet_host_structs(ranges, 1).count;
}
#endif
