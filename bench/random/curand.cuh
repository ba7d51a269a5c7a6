#pragma once

#include <dlfcn.h>

/* cuRAND is opened at run time, since many toolkits are installed without it. */
inline void *find_curand(const char *name)
{
    static void *const library = dlopen("libcurand.so.10", RTLD_NOW);
    return library ? dlsym(library, name) : nullptr;
}

template <typename... Arguments> bool call_curand(void *function, Arguments... arguments)
{
    return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

/* A Philox generator, or NULL. */
inline void *new_curand_generator(cudaStream_t stream)
{
    const int philox4_32_10 = 161;
    void *generator;
    const bool is_made =
        call_curand(find_curand("curandCreateGenerator"), &generator, philox4_32_10) &&
        call_curand(find_curand("curandSetStream"), generator, stream);
    return is_made ? generator : nullptr;
}
