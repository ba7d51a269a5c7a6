/* trivet.hpp's owners, arguments and errors, on the device that TRIVET_DEVICE names. */
#include <trivet.hpp>

#include <array>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <string>

#define EXPECT(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))

static void fail(const char *what, int line)
{
    std::printf("line %d: %s\n", line, what);
    std::exit(EXIT_FAILURE);
}

template <class Work> static bool throws(trivet_status status, const char *words, Work work)
{
    try {
        work();
    } catch (const trivet::error &e) {
        return e.status() == status && std::string(e.what()).find(words) != std::string::npos;
    }
    return false;
}

static void ranges_are_arguments(trivet_context *ctx)
{
    const std::array<int, 4> in = {1, 2, 3, 4};
    std::vector<int> sums(4);
    int total[1];
    trivet::scan(ctx, sums, TRIVET_ADD, in, TRIVET_EXCLUSIVE);
    trivet::reduce(ctx, total, TRIVET_ADD, sums);
    EXPECT((sums == std::vector<int>{0, 1, 3, 6}) && total[0] == 10);
    EXPECT(throws(TRIVET_ERROR_ARGUMENT, "const", [&] { trivet::sort(ctx, in); }));
    EXPECT(throws(TRIVET_ERROR_ARGUMENT, "f64",
                  [&] { trivet::fill(ctx, sums, trivet::scalar(1.0)); }));
}

static void views_are_tensors(trivet_context *ctx)
{
    const std::vector<float> in = {1, 2, 3, 4, 5, 6};
    std::vector<float> sums(2);
    trivet::reduce_axis(ctx, trivet::as_tensor(sums, {2, 1}), TRIVET_ADD,
                        trivet::as_matrix(in, 2, 3), 1);
    EXPECT(sums[0] == 6 && sums[1] == 15);
    std::vector<std::complex<float>> spectrum(4);
    trivet::fft(ctx, spectrum, in, 1U, 1.0);
    EXPECT(spectrum[0] == 21.0F && spectrum[3] == -3.0F);
    std::vector<float> flipped(6);
    trivet::flip_image(ctx, trivet::as_image(flipped, 1, 2, 3), trivet::as_image(in, 1, 2, 3),
                       TRIVET_FLIP_TOP_BOTTOM);
    EXPECT((flipped == std::vector<float>{4, 5, 6, 1, 2, 3}));
}

static trivet_status has_two_pairs(trivet_structs pairs)
{
    return pairs.count == 2 && pairs.size == 2 * sizeof(int) ? TRIVET_OK : TRIVET_ERROR_ARGUMENT;
}

static void lists_and_structs_are_arguments(trivet_context *ctx)
{
    EXPECT(trivet::device_array<float>(ctx, {5}).to_vector(ctx) == std::vector<float>{5});
    trivet::call(has_two_pairs, std::vector<std::array<int, 2>>(2));
}

static void arrays_move_and_free(trivet_context *ctx)
{
    static_assert(!std::is_copy_constructible_v<trivet::device_array<int>> &&
                  !std::is_copy_assignable_v<trivet::device_array<int>>);
    trivet::pinned_array<long long> pinned(ctx, 3);
    trivet::iota(ctx, pinned, 5, -2);
    trivet::wait(ctx);
    EXPECT(pinned[0] == 5 && pinned.data()[1] == 3 && pinned.end()[-1] == 1);
    trivet::device_array<long long> first(ctx, pinned);
    trivet::device_array<long long> second;
    second = std::move(first);
    trivet_array borrowed = second;
    trivet_free(&borrowed);
    trivet::call(trivet_sort, ctx, second, 0U);
    EXPECT((second.to_vector(ctx) == std::vector<long long>{1, 3, 5}) && first.size() == 0 &&
           first.to_vector(ctx).empty());
    EXPECT(throws(TRIVET_ERROR_ARGUMENT, "i64",
                  [&] { const trivet::device_array<float> other(ctx, second); }));
    if (std::string(trivet_backend_name(ctx)) == "cpu")
        return;
    const trivet_array stale = second;
    second = {};
    EXPECT(throws(TRIVET_ERROR_ARGUMENT, "freed", [&] { trivet::sort(ctx, stale); }));
}

int main()
{
    EXPECT(throws(TRIVET_ERROR_ARGUMENT, "abacus",
                  [] { const trivet::context ctx(std::string{"abacus"}); }));
    trivet::context opened;
    const trivet::context ctx = std::move(opened);
    const trivet::mark start(ctx);
    ranges_are_arguments(ctx);
    views_are_tensors(ctx);
    lists_and_structs_are_arguments(ctx);
    arrays_move_and_free(ctx);
    EXPECT(trivet::time_between(ctx, start, trivet::mark(ctx)) > 0);
}
