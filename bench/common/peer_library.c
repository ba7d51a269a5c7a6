#include "config.h"

#include "bench/common/peer_library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *open_peer(const char *title, const char *const *files)
{
    for (; *files; files++) {
        void *library = dlopen(*files, RTLD_NOW);
        if (library)
            return library;
    }
    printf("\nSkipping the rows beside %s: %s\n", title, dlerror());
    return NULL;
}

void shorten_openblas_spinning(void)
{
    /* The logarithm of a number of cycles. */
    setenv("OPENBLAS_THREAD_TIMEOUT", "22", 0);
}

void find_function(void *slot, void *library, const char *name)
{
    void *function = dlsym(library, name);
    if (!function) {
        fprintf(stderr, "a peer lacks %s\n", name);
        exit(EXIT_FAILURE);
    }
    memcpy(slot, &function, sizeof function);
}

void peer_must(int status)
{
    if (status != 0) {
        fprintf(stderr, "a peer failed with status %d\n", status);
        exit(EXIT_FAILURE);
    }
}

void wait_for_cuda(void *unused)
{
    static int (*synchronize)(void);
    (void)unused;
    if (!synchronize)
        find_function(&synchronize, dlopen("libcuda.so.1", RTLD_NOW), "cuCtxSynchronize");
    peer_must(synchronize());
}
