#include "config.h"

#include "bench/sweep/shared_memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE = 4096
};

/* Only the pages that are touched take memory. */
static const size_t capacity = (size_t)64 << 30;
static int file = -1;
static char *start;
static size_t used;

int shared_memory_file(void)
{
    if (file >= 0)
        return file;
    file = memfd_create("sweep", 0);
    if (file < 0 || ftruncate(file, (off_t)capacity) != 0 ||
        (start = mmap(NULL, capacity, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) == MAP_FAILED) {
        perror("sweep: cannot make shared memory");
        exit(EXIT_FAILURE);
    }
    return file;
}

void *take_shared_memory(size_t bytes)
{
    shared_memory_file();
    char *memory = start + used;
    used += (bytes / PAGE + 1) * PAGE;
    return memory;
}

size_t offset_in_shared_memory(const void *address)
{
    return (size_t)((const char *)address - start);
}

void reset_shared_memory(void)
{
    used = 0;
}
