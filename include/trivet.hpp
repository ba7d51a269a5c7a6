/* Trivet for C++17: owners that free themselves, containers as arguments, and errors as exceptions.
   Every call goes straight to the C function of the same name. */
#ifndef TRIVET_HPP
#define TRIVET_HPP

#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <trivet.h>

namespace trivet
{

/* What it says is trivet_error's text. */
class error : public std::runtime_error
{
  public:
    error(trivet_status status, const char *message) : std::runtime_error(message), status_(status)
    {
    }

    trivet_status status() const noexcept
    {
        return status_;
    }

  private:
    trivet_status status_;
};

/* For any C function that gives a status. */
inline void check(trivet_status status)
{
    if (status != TRIVET_OK)
        throw error(status, trivet_error());
}

/* It converts to the C pointer, so it serves the C functions too. */
class context
{
  public:
    explicit context(const char *selector = nullptr) : context(opened(trivet_open, selector))
    {
    }

    explicit context(const std::string &selector) : context(selector.c_str())
    {
    }

    explicit context(const trivet_options &options) : context(opened(trivet_open_with, &options))
    {
    }

    /* Takes over one that the caller opened, as with trivet_cuda_open. */
    static context adopt(trivet_context *ctx) noexcept
    {
        return context(owner(ctx));
    }

    operator trivet_context *() const noexcept
    {
        return ctx_.get();
    }

  private:
    struct closer {
        void operator()(trivet_context *ctx) const noexcept
        {
            trivet_close(ctx);
        }
    };
    using owner = std::unique_ptr<trivet_context, closer>;

    explicit context(owner ctx) noexcept : ctx_(std::move(ctx))
    {
    }

    template <class Open, class How> static owner opened(Open open, How how)
    {
        trivet_context *ctx = nullptr;
        check(open(&ctx, how));
        return owner(ctx);
    }

    owner ctx_;
};

namespace detail
{

/* Whether it is a temporary that may own its elements. A span has nothing to destroy. */
template <class Range>
constexpr bool is_dying =
    !std::is_lvalue_reference_v<Range> && !std::is_trivially_destructible_v<Range>;

} // namespace detail

/* A view of a contiguous range on the host, such as a vector, an array or a span. It is const if
   the elements are, and the range must outlive its use. */
template <class Range>
auto view(Range &&range) -> decltype(trivet_host(std::data(range), std::size(range)))
{
    static_assert(!detail::is_dying<Range>, "the view would outlive this temporary; name it first");
    return trivet_host(std::data(range), std::size(range));
}

inline trivet_array view(trivet_array array) noexcept
{
    return array;
}

template <class T> trivet_type type_of() noexcept
{
    return trivet_host(static_cast<T *>(nullptr), 0).type;
}

/* An input of length 1 that carries its value. */
template <class T> trivet_array scalar(T value) noexcept
{
    return trivet_scalar_of(type_of<T>(), &value);
}

namespace detail
{

template <class T, trivet_status (*allocate)(trivet_context *, trivet_array *, trivet_type, size_t)>
class owned_array
{
  public:
    using value_type = T;

    owned_array() noexcept = default;

    /* The elements are not initialised. */
    owned_array(trivet_context *ctx, size_t count)
    {
        check(allocate(ctx, &array_, type_of<T>(), count));
    }

    /* A copy of a range, or of another array, with this type. */
    template <class Range, class = decltype(view(std::declval<const Range &>()))>
    owned_array(trivet_context *ctx, const Range &range) : owned_array(ctx, view(range).count)
    {
        check(trivet_copy(ctx, array_, view(range)));
    }

    owned_array(trivet_context *ctx, std::initializer_list<T> elements)
        : owned_array(ctx, trivet_host(elements.begin(), elements.size()))
    {
    }

    owned_array(owned_array &&other) noexcept : array_(std::exchange(other.array_, {}))
    {
    }

    owned_array &operator=(owned_array other) noexcept
    {
        std::swap(array_, other.array_);
        return *this;
    }

    ~owned_array()
    {
        trivet_free(&array_);
    }

    size_t size() const noexcept
    {
        return array_.count;
    }

    /* The view owns nothing. */
    operator trivet_array() const noexcept
    {
        return trivet_slice(array_, 0, array_.count);
    }

    /* It waits for the work that is queued. */
    std::vector<T> to_vector(trivet_context *ctx) const
    {
        std::vector<T> elements(size());
        check(trivet_copy(ctx, view(elements), *this));
        return elements;
    }

  private:
    trivet_array array_ = {};
};

} // namespace detail

/* Memory on a context's device. It can be moved, and may outlive the context. */
template <class T> using device_array = detail::owned_array<T, trivet_alloc>;

/* Host memory that the context's device copies at full speed. */
template <class T> class pinned_array : public detail::owned_array<T, trivet_alloc_pinned>
{
  public:
    using detail::owned_array<T, trivet_alloc_pinned>::owned_array;

    T *data() const noexcept
    {
        return static_cast<T *>(trivet_array(*this).data);
    }

    T *begin() const noexcept
    {
        return data();
    }

    T *end() const noexcept
    {
        return begin() + this->size();
    }

    T &operator[](size_t i) const noexcept
    {
        return begin()[i];
    }
};

/* The moment at which a context has finished the calls that were made before it. */
class mark
{
  public:
    explicit mark(trivet_context *ctx) : mark_(nullptr, trivet_free_mark)
    {
        trivet_mark *made = nullptr;
        check(trivet_make_mark(ctx, &made));
        mark_.reset(made);
    }

    operator const trivet_mark *() const noexcept
    {
        return mark_.get();
    }

  private:
    std::unique_ptr<trivet_mark, void (*)(trivet_mark *)> mark_;
};

/* In seconds. */
inline double time_between(trivet_context *ctx, const trivet_mark *from, const trivet_mark *to)
{
    double seconds = 0;
    check(trivet_time_between(ctx, &seconds, from, to));
    return seconds;
}

namespace detail
{

template <class Range> trivet_array lasting_view(Range &&range)
{
    static_assert(!is_dying<Range>, "the view would outlive this temporary; name it first");
    return view(range);
}

} // namespace detail

/* Dense views of a range or an array. */
template <class Range> trivet_matrix as_matrix(Range &&range, size_t rows, size_t columns)
{
    return trivet_as_matrix(detail::lasting_view(std::forward<Range>(range)), rows, columns,
                            columns);
}

template <class Range>
trivet_image as_image(Range &&range, size_t width, size_t height, size_t channels)
{
    const trivet_array array = detail::lasting_view(std::forward<Range>(range));
    return trivet_as_image(array, width, height, channels,
                           width * channels * trivet_type_size(array.type));
}

template <class Range> trivet_tensor as_tensor(Range &&range, std::initializer_list<size_t> shape)
{
    return trivet_as_tensor(detail::lasting_view(std::forward<Range>(range)), shape.size(),
                            shape.begin(), nullptr);
}

namespace detail
{

/* A range stands for an array. An array, a matrix or an image stands for a tensor. */
template <class Parameter, class Argument> Parameter passed(Argument &&argument)
{
    using given = std::decay_t<Argument>;
    constexpr bool takes_view =
        std::is_same_v<Parameter, trivet_array> || std::is_same_v<Parameter, trivet_tensor>;
    if constexpr (takes_view && std::is_arithmetic_v<given>)
        static_assert(
            !takes_view,
            "write an input number as trivet::scalar(x), and an output as trivet_host(&x, 1)");
    else if constexpr (std::is_same_v<Parameter, trivet_array>)
        return view(argument);
    else if constexpr (std::is_same_v<Parameter, trivet_structs> &&
                       !std::is_same_v<given, trivet_structs>)
        return trivet_host_structs(std::data(argument), std::size(argument));
    else if constexpr (std::is_integral_v<Parameter> && std::is_integral_v<given>)
        return static_cast<Parameter>(argument);
    else if constexpr (!std::is_same_v<Parameter, trivet_tensor> ||
                       std::is_same_v<given, trivet_tensor>)
        return std::forward<Argument>(argument);
    else if constexpr (std::is_same_v<given, trivet_matrix>)
        return trivet_matrix_as_tensor(argument);
    else if constexpr (std::is_same_v<given, trivet_image>)
        return trivet_image_as_tensor(argument);
    else
        return trivet_array_as_tensor(view(argument));
}

} // namespace detail

/* Calls a C function that gives a status, such as one of your own kernels. */
template <class... Parameters, class... Arguments>
void call(trivet_status (*function)(Parameters...), Arguments &&...arguments)
{
    static_assert(sizeof...(Arguments) == sizeof...(Parameters),
                  "the call has another number of arguments");
    check(function(detail::passed<Parameters>(std::forward<Arguments>(arguments))...));
}

namespace detail
{

template <class... Parameters, class... Arguments>
void call_with_flags(trivet_status (*function)(Parameters...), Arguments &&...arguments)
{
    using last = std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>;
    if constexpr (sizeof...(Arguments) + 1 == sizeof...(Parameters) &&
                  std::is_same_v<last, unsigned>) {
        using wanted = std::tuple_element_t<sizeof...(Arguments) - 1, std::tuple<Parameters...>>;
        using given = std::tuple_element_t<sizeof...(Arguments) - 1, std::tuple<Arguments...>>;
        static_assert(!std::is_arithmetic_v<wanted> || !std::is_enum_v<std::decay_t<given>>,
                      "a flag stands where a number belongs, so an argument is missing");
        call(function, std::forward<Arguments>(arguments)..., 0U);
    } else {
        call(function, std::forward<Arguments>(arguments)...);
    }
}

} // namespace detail

/* Each of these is trivet::NAME(ctx, ...), with trivet_NAME's arguments. Flags may be left out. */
/* clang-format off */
#define TRIVET_CALLS(X) \
    X(argmax) X(argmax_axis) X(argmin) X(argmin_axis) X(argsort) X(argsort_axis) X(axpby) \
    X(axpy) X(binary) X(binary_tensor) X(box_blur) X(clamp) X(compare) X(compare_tensor) \
    X(convert) X(convert_image) X(convert_tensor) X(convolve) X(convolve_separable) X(copy) \
    X(copy_image) X(copy_tensor) X(dot) X(fft) X(fft_convolve) X(fill) X(flip_image) X(gather) \
    X(gather_rows) X(gaussian_blur) X(gemm) X(gemm_batch) X(gemm_batch_complex) X(gemm_complex) \
    X(gemv) X(gemv_complex) X(histogram) X(histogram_even) X(histogram_image) X(i420_to_rgb) \
    X(integral_image) X(iota) X(lower_bound) X(mean) X(median_blur) X(merge_channels) \
    X(mix_channels) X(morphology) X(nv12_to_rgb) X(premultiply) X(quantiles) X(random_bits) \
    X(random_normal) X(random_uniform) X(reduce) X(reduce_axis) X(reduce_by_key) \
    X(reduce_segments) X(remap) X(resize) X(rgb_to_i420) X(rgb_to_nv12) X(rotate_image) X(scan) \
    X(scan_axis) X(scan_segments) X(scatter) X(scatter_reduce) X(scatter_reduce_rows) X(select) \
    X(select_if) X(sobel) X(softmax) X(sort) X(sort_axis) X(sort_pairs) X(sort_pairs_segments) \
    X(sort_segments) X(split_channels) X(spmm) X(spmv) X(threshold) X(top_k) X(transpose) \
    X(trim) X(unary) X(unary_tensor) X(unique) X(unpremultiply) X(variance) X(wait) X(warp) \
    X(where)
/* clang-format on */

#define TRIVET_WRAP(name)                                                                          \
    template <class... Arguments> void name(trivet_context *ctx, Arguments &&...arguments)         \
    {                                                                                              \
        detail::call_with_flags(trivet_##name, ctx, std::forward<Arguments>(arguments)...);        \
    }

TRIVET_CALLS(TRIVET_WRAP)

#undef TRIVET_WRAP
#undef TRIVET_CALLS

} // namespace trivet

/* The owner would close it again. */
void trivet_close(const trivet::context &) = delete;

#endif
