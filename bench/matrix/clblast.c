/* SGEMM on OpenCL, beside CLBlast in a context of its own on the same device. */
#include "bench/common/peer_library.h"
#include "bench/matrix/product.h"

#include <string.h>

enum {
    DEVICE_TYPE_GPU = 4,
    DEVICE_NAME = 0x102b,
    COPY_HOST_MEMORY = 32,
    ROW_MAJOR = 101,
    PLAIN = 111,
    MAX_FOUND = 16,
    SIDE = 4096
};

static struct {
    int (*platforms)(unsigned, void **, unsigned *);
    int (*devices)(void *, uint64_t, unsigned, void **, unsigned *);
    int (*describe)(void *, unsigned, size_t, void *, size_t *);
    void *(*new_context)(void *, unsigned, void **, void *, void *, int *);
    void *(*new_queue)(void *, void *, uint64_t, int *);
    void *(*new_buffer)(void *, uint64_t, size_t, void *, int *);
    int (*free_buffer)(void *);
    int (*finish)(void *);
    int (*sgemm)(int, int, int, size_t, size_t, size_t, float, void *, size_t, size_t, void *,
                 size_t, size_t, float, void *, size_t, size_t, void **, void *);
    void *queue;
} cl;

static void *find_device(const char *wanted)
{
    void *platforms[MAX_FOUND];
    unsigned platform_count;
    peer_must(cl.platforms(MAX_FOUND, platforms, &platform_count));
    for (unsigned i = 0; i < platform_count && i < MAX_FOUND; i++) {
        void *found[MAX_FOUND];
        unsigned count = 0;
        cl.devices(platforms[i], DEVICE_TYPE_GPU, MAX_FOUND, found, &count);
        for (unsigned j = 0; j < count && j < MAX_FOUND; j++) {
            char name[256];
            peer_must(cl.describe(found[j], DEVICE_NAME, sizeof name, name, NULL));
            if (strstr(name, wanted))
                return found[j];
        }
    }
    return NULL;
}

static void peer_gemm(void *data)
{
    const product *p = data;
    peer_must(cl.sgemm(ROW_MAJOR, PLAIN, PLAIN, SIDE, SIDE, SIDE, 1, p->peer[1], 0, SIDE,
                       p->peer[2], 0, SIDE, 0, p->peer[0], 0, SIDE, &cl.queue, NULL));
}

static void wait_for_peer(void *unused)
{
    (void)unused;
    peer_must(cl.finish(cl.queue));
}

void bench_beside_clblast(trivet_context *opencl)
{
    /* OpenCL's own functions are found through CLBlast, which links them. */
    void *library = open_peer("CLBlast", (const char *const[]){"libclblast.so.1", NULL});
    if (!library)
        return;
    find_function(&cl.platforms, library, "clGetPlatformIDs");
    find_function(&cl.devices, library, "clGetDeviceIDs");
    find_function(&cl.describe, library, "clGetDeviceInfo");
    find_function(&cl.new_context, library, "clCreateContext");
    find_function(&cl.new_queue, library, "clCreateCommandQueue");
    find_function(&cl.new_buffer, library, "clCreateBuffer");
    find_function(&cl.free_buffer, library, "clReleaseMemObject");
    find_function(&cl.finish, library, "clFinish");
    find_function(&cl.sgemm, library, "CLBlastSgemm");
    void *device = find_device(trivet_context_device(opencl)->name);
    int status;
    void *context = cl.new_context(NULL, 1, &device, NULL, NULL, &status);
    peer_must(status);
    cl.queue = cl.new_queue(context, device, 0, &status);
    peer_must(status);
    product p = new_product(opencl, TRIVET_F32, SIDE, SIDE, SIDE, 0);
    for (size_t i = 0; i < COUNT_OF(p.peer); i++) {
        p.peer[i] = cl.new_buffer(context, COPY_HOST_MEMORY, p.bytes, p.numbers, &status);
        peer_must(status);
    }
    print_heading("Matrices on OpenCL, m x n x k", opencl);
    compare((row){name_of_product(&p), "GFLOP/s", 3},
            (contender){"Trivet", call_gemm, wait_for_context, &p, gigaflop_of(&p)},
            (contender){"CLBlast", peer_gemm, wait_for_peer, &p, gigaflop_of(&p)});
    for (size_t i = 0; i < COUNT_OF(p.peer); i++)
        peer_must(cl.free_buffer(p.peer[i]));
    free_product(&p);
}
