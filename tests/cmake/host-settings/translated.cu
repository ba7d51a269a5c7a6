#ifndef __OPTIMIZE__
#error "a build of no type is not optimised"
#endif
static_assert(__cplusplus >= 202002, "the standard is not the nearest that nvcc has");

extern "C" const char *file_name(void)
{
    return __FILE__;
}
