// Exits with 0 if trivet_host knows C++'s complex numbers, and the 16-bit floats.
#include <complex>
#include <trivet.h>

template <class T> static bool is_view_of(trivet_type type)
{
    static T element;
    const T *constant = &element;
    return trivet_host(&element, 1).type == type && trivet_host(constant, 1).type == type &&
           trivet_host(&element, 1).flags == trivet_view(&element, type, 1).flags &&
           trivet_host(constant, 1).flags == trivet_const_view(constant, type, 1).flags &&
           trivet_type_size(type) == sizeof element;
}

int main()
{
    bool is_right = is_view_of<std::complex<float>>(TRIVET_CF32) &&
                    is_view_of<std::complex<double>>(TRIVET_CF64) &&
                    is_view_of<trivet_f16>(TRIVET_F16) && is_view_of<trivet_bf16>(TRIVET_BF16) &&
                    is_view_of<trivet_cf32>(TRIVET_CF32) && is_view_of<trivet_cf64>(TRIVET_CF64);
#if TRIVET_HAS_FLOAT16
    is_right = is_right && is_view_of<_Float16>(TRIVET_F16);
#endif
    return is_right ? 0 : 1;
}
