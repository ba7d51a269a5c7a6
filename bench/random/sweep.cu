#include "bench/random/curand.cuh"
#include "bench/sweep/cuda_peer.cuh"

template <typename... Arguments>
static peer_work generate(peer_call &c, const char *name, Arguments... arguments)
{
    static void *const generator = new_curand_generator(c.stream);
    void *function = find_curand(name);
    if (!generator)
        return {};
    return [=, &c] {
        must(call_curand(function, generator, c.pointers[0], arguments...) ? cudaSuccess
                                                                           : cudaErrorUnknown);
    };
}

/* cuRAND writes bits as words, and normal numbers as pairs, so those must be aligned. */
peer_work cuda_peer_random(peer_call &c)
{
    const size_t size = trivet_type_size(c.type(0));
    const auto address = reinterpret_cast<uintptr_t>(c.pointers[0]);
    if (c.is("random_bits") && address % 4 == 0)
        return generate(c, "curandGenerate", c.length * size / 4);
    if (c.is("random_uniform"))
        return generate(c, size == 4 ? "curandGenerateUniform" : "curandGenerateUniformDouble",
                        c.length);
    if (!c.is("random_normal") || address % (2 * size) != 0)
        return {};
    return size == 4 ? generate(c, "curandGenerateNormal", c.length, 0.0f, 1.0f)
                     : generate(c, "curandGenerateNormalDouble", c.length, 0.0, 1.0);
}
