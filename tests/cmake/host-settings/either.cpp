#ifdef __CUDACC__
__global__ void nothing()
{
}

extern "C" int as_cuda(void)
{
    return 1;
}
#else
extern "C" int as_cxx(void)
{
    return 2;
}
#endif
