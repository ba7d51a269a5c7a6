#include "bench/sweep/cuda_peer.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

template <typename T>
constexpr bool is_complex = std::is_same_v<T, float2> || std::is_same_v<T, double2>;
template <typename T>
constexpr bool is_half = std::is_same_v<T, __half> || std::is_same_v<T, __nv_bfloat16>;

template <typename To> struct converter {
    bool truncates;

    template <typename From> __device__ To operator()(From x) const
    {
        if constexpr (is_complex<From> && is_complex<To>)
            return {decltype(To::x)(x.x), decltype(To::x)(x.y)};
        else if constexpr (is_complex<From>)
            return (*this)(x.x);
        else if constexpr (is_half<From>)
            return (*this)(float(x));
        else if constexpr (is_complex<To>)
            return {decltype(To::x)(x), 0};
        else if constexpr (is_half<To> && std::is_integral_v<From>)
            return To(float(x));
        else if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>)
            return To(truncates ? x : rint(x));
        else
            return To(x);
    }
};

/* The values are small, so an integer's sign does not matter. */
template <typename F> static peer_work with_any(trivet_type type, F f)
{
    return type == TRIVET_F16    ? f(__half())
           : type == TRIVET_BF16 ? f(__nv_bfloat16())
           : type == TRIVET_CF32 ? f(float2())
           : type == TRIVET_CF64 ? f(double2())
                                 : with_word_or_float(type, f);
}

template <typename To, typename From> static peer_work convert(peer_call &c)
{
    return [&c] {
        thrust::transform(c.policy(), c.at<From>(1), c.at<From>(1) + c.length, c.at<To>(0),
                          converter<To>{c.flags != 0});
    };
}

template <typename T, typename Op> static peer_work compare(peer_call &c, Op op)
{
    T *a = c.at<T>(1);
    if (c.count(2) > 1)
        return [=, &c] {
            thrust::transform(c.policy(), a, a + c.length, c.at<T>(2), c.at<bool>(0), op);
        };
    const with_value<Op, T> bound = {c.element<T>(2)};
    return [=, &c] { thrust::transform(c.policy(), a, a + c.length, c.at<bool>(0), bound); };
}

template <typename T> static peer_work iota(peer_call &c)
{
    return [&c] { thrust::sequence(c.policy(), c.at<T>(0), c.at<T>(0) + c.length); };
}

peer_work cuda_peer_convert(peer_call &c)
{
    if (c.is("convert"))
        return with_any(c.type(0), [&](auto to) {
            return with_any(c.type(1),
                            [&](auto from) { return convert<decltype(to), decltype(from)>(c); });
        });
    if (c.is("compare"))
        return with_number(c.type(1), [&](auto t) {
            return with_comparison(c.op, [&](auto op) { return compare<decltype(t)>(c, op); });
        });
    if (c.is("iota"))
        return with_word_or_float(c.type(0), [&](auto t) { return iota<decltype(t)>(c); });
    return {};
}
