/* cuBLAS is column-major, so its factors swap. Its default mode does not use TF32. */
#include "bench/sweep/cuda_peer.cuh"

extern "C" {
#include "bench/common/peer_library.h"
}

template <typename T> struct cublas_calls {
    int (*gemm)(void *, int, int, int, int, int, const T *, const T *, int, const T *, int,
                const T *, T *, int);
    int (*batch)(void *, int, int, int, int, int, const T *, const T *, int, long long, const T *,
                 int, long long, const T *, T *, int, long long, int);
    int (*gemv)(void *, int, int, int, const T *, const T *, int, const T *, int, const T *, T *,
                int);
    int (*geam)(void *, int, int, int, int, const T *, const T *, int, const T *, const T *, int,
                T *, int);
};

static void *handle;
static int (*set_stream)(void *, cudaStream_t);
static cublas_calls<float> of_f32;
static cublas_calls<double> of_f64;

static bool open_cublas()
{
    const char *const files[] = {"libcublas.so.13", "libcublas.so.12", nullptr};
    void *library = open_peer("cuBLAS", files);
    int (*create)(void **);
    if (!library)
        return false;
    find_function(&create, library, "cublasCreate_v2");
    find_function(&set_stream, library, "cublasSetStream_v2");
    find_function(&of_f32.gemm, library, "cublasSgemm_v2");
    find_function(&of_f64.gemm, library, "cublasDgemm_v2");
    find_function(&of_f32.batch, library, "cublasSgemmStridedBatched");
    find_function(&of_f64.batch, library, "cublasDgemmStridedBatched");
    find_function(&of_f32.gemv, library, "cublasSgemv_v2");
    find_function(&of_f64.gemv, library, "cublasDgemv_v2");
    find_function(&of_f32.geam, library, "cublasSgeam");
    find_function(&of_f64.geam, library, "cublasDgeam");
    peer_must(create(&handle));
    return true;
}

template <typename T> static void call(const cublas_calls<T> &cublas, const peer_call &c)
{
    const T alpha = c.is("transpose") ? 1 : T(c.alpha);
    const T beta = T(c.beta);
    const int m = int(c.m), n = int(c.n), k = int(c.k);
    const bool turns_a = c.flags & TRIVET_TRANSPOSE_A, turns_b = c.flags & TRIVET_TRANSPOSE_B;
    const auto stride = [&](int i) { return int(c.matrices[i].stride); };
    const auto step = [&](int i, unsigned shared) {
        return c.flags & shared ? 0
                                : (long long)(c.matrices[i].rows / c.batch * c.matrices[i].stride);
    };
    T *out = c.at<T>(0), *a = c.at<T>(1), *b = c.at<T>(2);
    if (c.is("gemm"))
        peer_must(cublas.gemm(handle, turns_b, turns_a, n, m, k, &alpha, b, stride(2), a, stride(1),
                              &beta, out, stride(0)));
    else if (c.is("gemm_batch"))
        peer_must(cublas.batch(handle, turns_b, turns_a, n, m, k, &alpha, b, stride(2),
                               step(2, TRIVET_SHARE_B), a, stride(1), step(1, TRIVET_SHARE_A),
                               &beta, out, stride(0), step(0, 0), int(c.batch)));
    else if (c.is("gemv"))
        peer_must(cublas.gemv(handle, !turns_a, int(c.matrices[1].columns), int(c.matrices[1].rows),
                              &alpha, a, stride(1), b, 1, &beta, out, 1));
    else
        peer_must(cublas.geam(handle, 1, 0, n, m, &alpha, a, stride(1), &beta, out, stride(0), out,
                              stride(0)));
}

peer_work cuda_peer_matrix(peer_call &c)
{
    if (c.batch == 0)
        return {};
    static const bool is_open = open_cublas();
    if (!is_open)
        return {};
    peer_must(set_stream(handle, c.stream));
    return [&c] { c.type(0) == TRIVET_F32 ? call(of_f32, c) : call(of_f64, c); };
}
