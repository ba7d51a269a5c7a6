/* What the sweep's NPP peers are made of. */
#pragma once

#include "bench/image/npp.h"
#include "bench/sweep/cuda_peer.cuh"

#include <array>
#include <string>

struct npp_image {
    void *data;
    int step;
    npp_pair size;
    int channels;
    trivet_type type;

    npp_image(const peer_call &c, int operand)
        : data(c.pointers[operand]),
          step(int(c.layouts[operand].strides[0] * trivet_type_size(c.type(operand)))),
          size{int(c.layouts[operand].shape[1]), int(c.layouts[operand].shape[0])},
          channels(int(c.layouts[operand].shape[2])), type(c.type(operand))
    {
    }

    npp_rectangle whole() const
    {
        return {0, 0, size.x, size.y};
    }

    /* Some of NPP's functions then leave pixels at the ends of rows unwritten. */
    bool starts_inside_word() const
    {
        return channels == 1 && uintptr_t(data) % 4 != 0;
    }

    /* Such as "_8u_". */
    std::string depth() const
    {
        return type == TRIVET_U8 ? "_8u_" : type == TRIVET_U16 ? "_16u_" : "_32f_";
    }

    /* Such as "_8u_C3R". */
    std::string suffix() const
    {
        return depth() + "C" + std::to_string(channels) + "R";
    }
};

template <typename T> T as_argument(const T &value)
{
    return value;
}

template <typename T, size_t N> const T *as_argument(const std::array<T, N> &values)
{
    return values.data();
}

/* The arguments must have the types of the function's parameters. There is no work if NPP lacks the
 * function, or refuses them. */
template <typename... Arguments>
peer_work npp(const peer_call &c, const std::string &name, Arguments... arguments)
{
    using function = int(decltype(as_argument(arguments))..., npp_context);
    auto *const call =
        open_npp() ? reinterpret_cast<function *>(find_in_npp(("nppi" + name + "_Ctx").c_str()))
                   : nullptr;
    if (!call)
        return {};
    npp_context context = *open_npp();
    context.stream = c.stream;
    must(cudaStreamGetFlags(c.stream, &context.stream_flags));
    const auto work = [=] { return call(as_argument(arguments)..., context); };
    const int status = work();
    if (status < 0)
        printf("In the next row, nppi%s gives status %d.\n", name.c_str(), status);
    return status < 0 ? peer_work() : work;
}

/* For the filters that start with the same arguments. */
template <typename... Rest>
peer_work npp_filter(const peer_call &c, const std::string &name, npp_image out, npp_image in,
                     Rest... rest)
{
    return npp(c, name + in.suffix(), in.data, in.step, in.size, npp_pair{0, 0}, out.data, out.step,
               out.size, rest...);
}

/* And for the calls that make each pixel from its own. */
template <typename... Rest>
peer_work npp_map(const peer_call &c, const std::string &name, npp_image out, npp_image in,
                  Rest... rest)
{
    return npp(c, name, in.data, in.step, out.data, out.step, in.size, rest...);
}

/* NPP visits every tap of a window, and would take seconds over a wide one on a large image. */
inline bool is_too_slow_in_npp(const peer_call &c, npp_image in, double max_taps = 2e10)
{
    return double(in.size.x) * in.size.y * in.channels * double(c.columns * c.columns) > max_taps;
}

inline npp_pair window_of(const peer_call &c)
{
    return {int(c.columns), int(c.columns)};
}

inline npp_pair middle_of(const peer_call &c)
{
    return {int(c.columns / 2), int(c.columns / 2)};
}
