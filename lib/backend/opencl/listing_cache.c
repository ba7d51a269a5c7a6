#include "config.h"

#include "lib/backend/opencl/listing_cache.h"

#ifdef __linux__

#include "lib/base/sizes.h"
#include "lib/base/words.h"
#include "lib/os/cache.h"
#include "lib/os/fingerprint.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FILE_NAME "no-opencl-gpu"

enum {
    LIFE_SECONDS = 3600
};

typedef struct record {
    uint64_t fingerprint;
    int64_t written; /* seconds since the epoch */
    trivet_reason why;
    trivet_opencl_inputs inputs;
} record;

static void add_variable(uint64_t *hash, const char *name)
{
    const char *value = getenv(name);
    trivet_hash_bytes(hash, value ? value : "\1", value ? strlen(value) + 1 : 1);
}

static void add_list(uint64_t *hash, const char *list, char separator)
{
    for (trivet_word rest = trivet_word_of(list); rest.length > 0;) {
        const trivet_word word = trivet_next_word(&rest, separator);
        char item[PATH_MAX];
        snprintf(item, sizeof item, "%.*s", (int)word.length, word.start);
        if (item[0] == '$')
            add_variable(hash, item + 1);
        else
            trivet_os_hash_file(hash, item);
    }
}

static uint64_t fingerprint_of(const record *r)
{
    uint64_t hash = TRIVET_EMPTY_HASH;
    trivet_hash_bytes(&hash, PACKAGE_VERSION, sizeof PACKAGE_VERSION);
    trivet_hash_bytes(&hash, &r->written, sizeof r->written);
    trivet_hash_bytes(&hash, r->why.text, strlen(r->why.text));
    trivet_hash_bytes(&hash, r->inputs.lines, strlen(r->inputs.lines));
    add_list(&hash, r->inputs.lines, '\n');
    add_list(&hash, "$LD_LIBRARY_PATH:$LD_PRELOAD:/etc/ld.so.cache:/dev", ':');
    add_list(&hash, getenv("LD_LIBRARY_PATH"), ':');
    /* A driver that does not fit within the limits is quietly left out by the loader. */
    trivet_os_hash_limits(&hash);
    trivet_os_hash_access(&hash, "/dev/kfd");
    trivet_os_hash_access(&hash, "/dev/nvidiactl");
    const char *const folders[] = {"/dev/dri", "/etc/OpenCL/vendors", getenv("OCL_ICD_VENDORS"),
                                   getenv("OPENCL_VENDOR_PATH")};
    for (size_t i = 0; i < TRIVET_COUNT_OF(folders); i++)
        trivet_os_hash_folder(&hash, folders[i]);
    return hash;
}

bool trivet_load_no_gpu(trivet_reason *why)
{
    record r = {0};
    size_t size;
    void *bytes = trivet_os_read_cache(FILE_NAME, &size);
    const bool is_read = bytes && size > offsetof(record, inputs) && size < sizeof r;
    if (is_read)
        memcpy(&r, bytes, size);
    free(bytes);
    r.why.text[sizeof r.why.text - 1] = '\0';
    if (!is_read || (uint64_t)time(NULL) - (uint64_t)r.written > LIFE_SECONDS ||
        r.fingerprint != fingerprint_of(&r))
        return false;
    trivet_say(why, "%s (remembered from an earlier start; trivet devices looks again)",
               r.why.text);
    return true;
}

void trivet_store_no_gpu(const trivet_opencl_inputs *inputs, const trivet_reason *why)
{
    record r = {.written = time(NULL), .inputs = *inputs};
    if (!inputs->lines[0])
        return;
    memcpy(r.why.text, why->text, strlen(why->text));
    r.fingerprint = fingerprint_of(&r);
    trivet_os_write_cache(FILE_NAME, &r, offsetof(record, inputs) + strlen(r.inputs.lines) + 1);
}

void trivet_remove_no_gpu(void)
{
    trivet_os_remove_cache(FILE_NAME);
}

#else

bool trivet_load_no_gpu(trivet_reason *why)
{
    (void)why;
    return false;
}

void trivet_store_no_gpu(const trivet_opencl_inputs *inputs, const trivet_reason *why)
{
    (void)inputs;
    (void)why;
}

void trivet_remove_no_gpu(void)
{
}

#endif
