#include "bench/sweep/cuda_peer.cuh"

#include <thrust/fill.h>
#include <thrust/transform.h>

template <typename T, typename Op> static peer_work binary(peer_call &c, Op op)
{
    T *a = c.at<T>(1);
    if (c.count(2) > 1)
        return
            [=, &c] { thrust::transform(c.policy(), a, a + c.length, c.at<T>(2), c.at<T>(0), op); };
    const with_value<Op, T> bound = {c.element<T>(2)};
    return [=, &c] { thrust::transform(c.policy(), a, a + c.length, c.at<T>(0), bound); };
}

static peer_work binary(peer_call &c)
{
    using namespace cuda::std;
    if (c.op == TRIVET_ADD || c.op == TRIVET_SUB || c.op == TRIVET_MUL)
        return with_word_or_float(c.type(0), [&](auto t) {
            using T = decltype(t);
            return c.op == TRIVET_ADD   ? binary<T>(c, plus<T>())
                   : c.op == TRIVET_SUB ? binary<T>(c, minus<T>())
                                        : binary<T>(c, multiplies<T>());
        });
    return with_number(c.type(0), [&](auto t) {
        using T = decltype(t);
        return c.op == TRIVET_DIV   ? binary<T>(c, divides<T>())
               : c.op == TRIVET_MIN ? binary<T>(c, cuda::minimum<T>())
                                    : binary<T>(c, cuda::maximum<T>());
    });
}

template <typename T> static peer_work fill(peer_call &c)
{
    const T value = c.element<T>(1);
    return [=, &c] { thrust::fill_n(c.policy(), c.at<T>(0), c.length, value); };
}

template <typename T> struct scaled_sum {
    T alpha;
    T beta;

    __device__ T operator()(T x, T y) const
    {
        return alpha * x + beta * y;
    }
};

template <typename T> static peer_work axpy(peer_call &c)
{
    return [&c] {
        thrust::transform(c.policy(), c.at<T>(1), c.at<T>(1) + c.length, c.at<T>(0), c.at<T>(0),
                          scaled_sum<T>{T(c.lower), T(c.upper)});
    };
}

peer_work cuda_peer_elementwise(peer_call &c)
{
    if (c.is("fill"))
        return c.type(0) == TRIVET_CF64
                   ? fill<double2>(c)
                   : with_word(c.type(0), [&](auto t) { return fill<decltype(t)>(c); });
    if (c.is("axpy") || c.is("axpby"))
        return c.type(0) == TRIVET_F32 ? axpy<float>(c) : axpy<double>(c);
    return c.is("binary") ? binary(c) : peer_work();
}
