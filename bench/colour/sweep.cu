#include "bench/colour/mixes.h"
#include "bench/image/npp_peer.cuh"

static peer_work mix(peer_call &c)
{
    const npp_image out(c, 0);
    const npp_image in(c, 1);
    std::array<float, 12> twist = {};
    for (size_t i = 0; i < 9; i++)
        twist[i / 3 * 4 + i % 3] = float(sepia_weights[i]);
    if (c.op == TO_GREY && out.starts_inside_word())
        return {};
    if (c.op == TO_GREY)
        return npp_map(c, "RGBToGray" + in.depth() + (in.channels == 3 ? "C3C1R" : "AC4C1R"), out,
                       in);
    if (c.op == SEPIA)
        return in.channels == 3
                   ? npp_map(c,
                             (in.type == TRIVET_F32 ? "ColorTwist" : "ColorTwist32f") + in.suffix(),
                             out, in, twist)
                   : peer_work();
    const std::array<int, 4> order = {2, 1, 0, 3};
    if (in.channels == out.channels)
        return npp_map(c, "SwapChannels" + in.suffix(), out, in, order);
    if (in.channels == 4)
        return npp_map(c, "SwapChannels" + in.depth() + "C4C3R", out, in, order);
    const std::string name = "SwapChannels" + in.depth() + "C3C4R";
    return in.type == TRIVET_F32
               ? npp_map(c, name, out, in, order, 1.0F)
               : npp_map(c, name, out, in, order, in.type == TRIVET_U8 ? UINT8_MAX : UINT16_MAX);
}

/* The image is first, and then its planes. */
static peer_work planar(peer_call &c)
{
    const npp_image whole(c, 0);
    const std::string count = std::to_string(whole.channels);
    std::array<void *, 4> planes = {};
    std::array<int, 4> steps = {};
    for (size_t i = 1; i < c.operand_count; i++) {
        planes[i - 1] = c.pointers[i];
        steps[i - 1] = npp_image(c, int(i)).step;
    }
    if (c.is("split_channels"))
        return npp(c, "Copy" + whole.depth() + "C" + count + "P" + count + "R", whole.data,
                   whole.step, planes, steps[0], whole.size);
    if (c.is("merge_channels"))
        return npp(c, "Copy" + whole.depth() + "P" + count + "C" + count + "R", planes, steps[0],
                   whole.data, whole.step, whole.size);
    if (whole.type != TRIVET_U8 || whole.channels != 3)
        return {};
    if (c.is("i420_to_rgb"))
        return npp(c, "YCbCr420ToRGB_8u_P3C3R", planes, steps, whole.data, whole.step, whole.size);
    if (c.is("rgb_to_i420"))
        return npp(c, "RGBToYCbCr420_8u_C3P3R", whole.data, whole.step, planes, steps, whole.size);
    return steps[0] == steps[1]
               ? npp(c, "NV12ToRGB_8u_P2C3R", planes, steps[0], whole.data, whole.step, whole.size)
               : peer_work();
}

/* Of our kinds, NPP has the truncation. It takes the samples as one channel. */
static peer_work threshold(peer_call &c)
{
    const npp_image out(c, 0);
    npp_image in(c, 1);
    in.size.x *= in.channels;
    const std::string name = "Threshold_GT" + in.depth() + "C1R";
    return in.type == TRIVET_F32 ? npp_map(c, name, out, in, float(c.lower))
                                 : npp_map(c, name, out, in, int(c.lower));
}

peer_work cuda_peer_colour(peer_call &c)
{
    if (c.is("mix_channels"))
        return mix(c);
    if (c.is("threshold") && c.op == TRIVET_THRESHOLD_TRUNCATE)
        return threshold(c);
    if (c.is("premultiply"))
        return npp_map(c, "AlphaPremul" + npp_image(c, 1).depth() + "AC4R", npp_image(c, 0),
                       npp_image(c, 1));
    for (const char *name :
         {"split_channels", "merge_channels", "i420_to_rgb", "rgb_to_i420", "nv12_to_rgb"}) {
        if (c.is(name))
            return planar(c);
    }
    return {};
}
