#include "settings.h"

static_assert(ONLY_CUDA == 5, "an option for CUDA alone is missing");

__global__ void mark(int *flag)
{
    *flag = 1;
}

int size_in_cuda()
{
    return sizeof(settings);
}

settings settings_in_cuda()
{
    return {};
}

int option_in_cuda()
{
    return OPTION;
}
