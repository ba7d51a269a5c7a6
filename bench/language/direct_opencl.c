#include "config.h"

#include "bench/common/bench.h"
#include "bench/common/data.h"
#include "bench/language/direct.h"

#include <stdio.h>
#include <stdlib.h>
#include <trivet/opencl.h>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

/* Headers as text, from tools/kernel/embed-language.sh. */
extern const unsigned char language_math[], language_trigonometry[], language_random[];
extern const unsigned char language_shared[], language_direct_gpu[];

static const char preamble[] =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "#define int32_t int\n#define uint32_t uint\n#define uint64_t ulong\n#define sqrtf sqrt\n"
    "#define trivet_divf(a, b) ((a) / (b))\n"
    "#define TRIVET_CPU 0\n#define TRIVET_INLINE static inline __attribute__((always_inline))\n"
    "#define ENTRY __kernel void\n#define MEMORY __global\n#define UNIQUE restrict\n"
    "#define SHARED __local\n#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)\n"
    "#define LOCAL_X get_local_id(0)\n#define GLOBAL_X get_global_id(0)\n#define GLOBAL_Y "
    "get_global_id(1)\n"
    "typedef struct { float at[5][5]; } stencil_weights;\n"
    "typedef struct { float spot, strike, rate, volatility, years; } call_option;\n";

typedef struct state {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint next_argument;
} state;

static void must_cl(cl_int result)
{
    if (result != CL_SUCCESS) {
        fprintf(stderr, "an OpenCL peer failed with error %d\n", (int)result);
        exit(EXIT_FAILURE);
    }
}

static state *build(const problem *p)
{
    static const char *const names[] = {"direct_saxpy", "direct_stencil", "direct_pricer",
                                        "direct_n_body"};
    const char *sources[] = {preamble,
                             (const char *)language_math,
                             (const char *)language_trigonometry,
                             (const char *)language_random,
                             (const char *)language_shared,
                             (const char *)language_direct_gpu};
    state *s = new_host_memory(sizeof *s);
    cl_context context;
    cl_int result;
    must(trivet_opencl_get_queue(p->ctx, &context, NULL, &s->queue));
    cl_program program =
        clCreateProgramWithSource(context, COUNT_OF(sources), sources, NULL, &result);
    must_cl(result);
    must_cl(
        clBuildProgram(program, 0, NULL, "-w -cl-fp32-correctly-rounded-divide-sqrt", NULL, NULL));
    s->kernel = clCreateKernel(program, names[p->kernel], &result);
    must_cl(result);
    clReleaseProgram(program);
    return s;
}

static void pass(state *s, const void *value, size_t size)
{
    must_cl(clSetKernelArg(s->kernel, s->next_argument++, size, value));
}

static void pass_arrays(state *s, const trivet_array *arrays, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cl_mem mem;
        size_t offset;
        must(trivet_opencl_get_mem(arrays[i], &mem, &offset));
        pass(s, &mem, sizeof(void *));
    }
}

void direct_opencl(void *data)
{
    problem *p = data;
    state *s = p->state = p->state ? p->state : build(p);
    const bool is_plane = p->kernel == STENCIL;
    s->next_argument = 0;
    pass(s, &p->size, sizeof p->size);
    if (p->kernel == SAXPY) {
        pass(s, &p->factor, sizeof p->factor);
        pass_arrays(s, p->in, 1);
    }
    pass_arrays(s, p->out, p->kernel == N_BODY ? 3 : 1);
    pass_arrays(s, p->in, p->kernel == N_BODY ? 4 : is_plane);
    if (p->kernel == STENCIL)
        pass(s, &p->weights, sizeof p->weights);
    else if (p->kernel == PRICER)
        pass(s, &p->option, sizeof p->option);
    else if (p->kernel == N_BODY)
        pass(s, &p->factor, sizeof p->factor);
    const size_t global[2] = {(size_t)p->size, (size_t)p->size};
    const size_t local[2] = {is_plane ? 32 : 256, 8};
    must_cl(clEnqueueNDRangeKernel(s->queue, s->kernel, is_plane ? 2 : 1, NULL, global, local, 0,
                                   NULL, NULL));
}

void free_direct_opencl(problem *p)
{
    state *s = p->state;
    clReleaseKernel(s->kernel);
    free(s);
    p->state = NULL;
}
