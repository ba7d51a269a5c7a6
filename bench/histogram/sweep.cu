#include "bench/sweep/cuda_peer.cuh"

#include <cub/device/device_histogram.cuh>

/* CUB has a copy of many bins for each group, so the largest do not fit. */
template <typename T, typename Count> static peer_work histogram(peer_call &c, double upper)
{
    using Level = std::conditional_t<(sizeof(T) < 4), int, T>;
    const auto run = [=, &c](void *workspace, size_t &bytes) {
        must(cub::DeviceHistogram::HistogramEven(workspace, bytes, c.at<T>(1), c.at<Count>(0),
                                                 c.count(0) + 1, Level(0), Level(upper), c.count(1),
                                                 c.stream));
    };
    size_t needed;
    run(nullptr, needed);
    if (needed > c.workspace_bytes)
        return {};
    return [=, &c] { run(c.workspace, c.workspace_bytes); };
}

/* The values are not negative, so an integer's sign does not matter. */
peer_work cuda_peer_histogram(peer_call &c)
{
    if (!c.is("histogram") && !c.is("histogram_even"))
        return {};
    const double upper = c.is("histogram") ? 256 : c.upper;
    return with_word_or_float(c.type(1), [&](auto t) {
        return trivet_type_size(c.type(0)) == 4
                   ? histogram<decltype(t), unsigned>(c, upper)
                   : histogram<decltype(t), unsigned long long>(c, upper);
    });
}
