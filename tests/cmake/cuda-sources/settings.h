/* What a file was compiled with. The .cu file and the C++ file must agree. */
struct settings {
#ifndef NDEBUG
    long checked = 1;
#endif
#ifdef IN_DEBUG
    long in_debug = 1;
#endif
#ifdef FROM_FLAGS
    long from_flags = 1;
#endif
    long standard = __cplusplus;
    int list[2] = {LIST};
    const char *text = TEXT;
};

int size_in_cuda();
settings settings_in_cuda();
int option_in_cuda();
