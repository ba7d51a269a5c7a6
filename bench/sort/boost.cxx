#include "bench/sort/peers.h"

#define CL_TARGET_OPENCL_VERSION 120
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>

namespace compute = boost::compute;

struct boost_keys {
    compute::vector<uint32_t> original;
    compute::vector<uint32_t> keys;
};

void *boost_open(const uint32_t *keys, size_t count)
{
    return new boost_keys{compute::vector<uint32_t>(keys, keys + count),
                          compute::vector<uint32_t>(count)};
}

void boost_close(void *data)
{
    delete static_cast<boost_keys *>(data);
}

void boost_restore(void *data)
{
    auto *b = static_cast<boost_keys *>(data);
    compute::copy(b->original.begin(), b->original.end(), b->keys.begin());
    compute::system::finish();
}

void boost_sort(void *data)
{
    auto *b = static_cast<boost_keys *>(data);
    compute::sort(b->keys.begin(), b->keys.end());
    compute::system::finish();
}
