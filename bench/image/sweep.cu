#include "bench/image/npp_peer.cuh"

#include <cmath>
#include <numeric>

/* NPP flips its weights. */
static void *reversed_weights(peer_call &c)
{
    const size_t count = c.arrays[2].count;
    const trivet_array reversed = c.new_array(TRIVET_F32, count);
    must(trivet_copy_tensor(
        c.ctx, trivet_array_as_tensor(reversed),
        trivet_slice_axis(trivet_array_as_tensor(c.arrays[2]), 0, count - 1, count, -1), 0));
    return pointer_of(reversed);
}

static void *gaussian_weights(peer_call &c)
{
    std::vector<float> weights;
    for (int x = -middle_of(c).x; x <= middle_of(c).x; x++)
        weights.push_back(float(std::exp(-x * x / (2 * c.upper * c.upper))));
    const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (float &weight : weights)
        weight /= total;
    const trivet_array on_device = c.new_array(TRIVET_F32, weights.size());
    must(trivet_copy(c.ctx, on_device, trivet_view(weights.data(), TRIVET_F32, weights.size())));
    return pointer_of(on_device);
}

static peer_work histogram(peer_call &c)
{
    const npp_image in(c, 1);
    const int bins = c.count(0) / in.channels;
    int *counts = c.at<int>(0);
    const auto four = [](int value) { return std::array<int, 4>{value, value, value, value}; };
    if (in.channels == 1)
        return npp(c, "HistogramEven" + in.suffix(), in.data, in.step, in.size, counts, bins + 1, 0,
                   int(c.upper), c.workspace);
    return npp(c, "HistogramEven" + in.suffix(), in.data, in.step, in.size,
               std::array<int *, 4>{counts, counts + bins, counts + 2 * bins, counts + 3 * bins},
               four(bins + 1), four(0), four(int(c.upper)), c.workspace);
}

/* NPP makes one gradient at a time, of one channel, for sides of 3 and 5. */
static peer_work sobel(peer_call &c)
{
    const npp_image dx(c, 0);
    const npp_image dy(c, 1);
    const npp_image in(c, 2);
    const bool has_floats = in.type == TRIVET_F32;
    if (in.channels != 1 || c.columns > 5 || (!has_floats && dx.type != TRIVET_I16))
        return {};
    const auto gradient = [&](const std::string &name, npp_image out) {
        return npp(c,
                   "FilterSobel" + name + (has_floats ? "MaskBorder_32f_C1R" : "Border_8u16s_C1R"),
                   in.data, in.step, in.size, npp_pair{0, 0}, out.data, out.step, in.size,
                   int(c.columns == 3 ? NPP_MASK_3_BY_3 : NPP_MASK_5_BY_5), int(NPP_REPLICATE));
    };
    const peer_work across = gradient("Vert", dx);
    const peer_work down = gradient("Horiz", dy);
    if (!across || !down)
        return {};
    return [=] {
        across();
        down();
    };
}

/* NPP has no antialiasing but its mean of areas, and its separable filters round between their
 * passes. */
peer_work cuda_peer_image(peer_call &c)
{
    if (c.is("histogram_image"))
        return histogram(c);
    if (c.is("sobel"))
        return sobel(c);
    if (!c.takes_images || c.operand_count < 2)
        return {};
    static const int samplings[] = {
        0, NPP_NEAREST, NPP_LINEAR, NPP_SUPER_SAMPLING, NPP_CATMULL_ROM, NPP_LANCZOS};
    const npp_image out(c, 0);
    const npp_image in(c, 1);
    const int border = NPP_REPLICATE;
    if (c.is("copy_image"))
        return npp_map(c, "Copy" + in.suffix(), out, in);
    if ((c.is("box_blur") || c.is("gaussian_blur")) && is_too_slow_in_npp(c, in))
        return {};
    if (c.is("box_blur") && !out.starts_inside_word())
        return npp_filter(c, "FilterBoxBorder", out, in, window_of(c), middle_of(c), border);
    if (c.is("gaussian_blur"))
        return npp_filter(c, "FilterGaussAdvancedBorder", out, in, int(c.columns),
                          gaussian_weights(c), border);
    if (c.is("convolve"))
        return npp_filter(c, in.type == TRIVET_F32 ? "FilterBorder" : "FilterBorder32f", out, in,
                          reversed_weights(c), window_of(c), middle_of(c), border);
    if (c.is("resize") && !c.flags)
        return npp(c, "Resize" + in.suffix(), in.data, in.step, in.size, in.whole(), out.data,
                   out.step, out.size, out.whole(), samplings[c.op]);
    if (c.is("integral_image") && in.type == TRIVET_U8 && in.channels == 1)
        return npp_map(c, "Integral_8u32s_C1R", out, in, 0);
    return {};
}
