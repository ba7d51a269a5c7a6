/* An OpenCL driver with no devices. It adds the name of each process that loads it to the file
   that LOAD_LOG names, and crashes if BYSTANDER says so. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((constructor)) static void load(void)
{
    const char *path = getenv("LOAD_LOG");
    const char *manner = getenv("BYSTANDER");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%s\n", program_invocation_short_name);
        fclose(log);
    }
    if (manner && strcmp(manner, "crashes") == 0)
        abort();
}
