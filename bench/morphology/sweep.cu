#include "bench/image/npp_peer.cuh"

/* A median's buffer must fit the workspace. */
static peer_work median(peer_call &c, npp_image out, npp_image in)
{
    unsigned bytes = 0;
    const int border = NPP_REPLICATE;
    if (c.columns > 5 && is_too_slow_in_npp(c, in, 1e9))
        return {};
    if (!npp(c, "FilterMedianBorderGetBufferSize" + in.suffix(), in.size, window_of(c), &bytes,
             border) ||
        bytes > c.workspace_bytes)
        return {};
    return npp_filter(c, "FilterMedianBorder", out, in, window_of(c), middle_of(c), c.workspace,
                      border);
}

peer_work cuda_peer_morphology(peer_call &c)
{
    if (!c.is("median_blur") && !c.is("morphology"))
        return {};
    const npp_image out(c, 0);
    const npp_image in(c, 1);
    const bool erodes = c.op == TRIVET_MIN;
    if (c.is("median_blur"))
        return median(c, out, in);
    if (is_too_slow_in_npp(c, in) || (c.columns == 3 && out.starts_inside_word()))
        return {};
    if (c.columns == 3)
        return npp_filter(c, erodes ? "Erode3x3Border" : "Dilate3x3Border", out, in,
                          int(NPP_REPLICATE));
    return npp_filter(c, erodes ? "FilterMinBorder" : "FilterMaxBorder", out, in, window_of(c),
                      middle_of(c), int(NPP_REPLICATE));
}
