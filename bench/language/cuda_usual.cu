#define DIRECT_CUDA direct_cuda_usual
#define NORMALS cuda_normals
#define EXP expf
#define MAX fmaxf
#include "bench/language/direct_cuda.cuh"
