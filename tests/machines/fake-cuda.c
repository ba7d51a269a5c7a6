/* A libcuda.so.1 that only starts. FAKE_VERSION and FAKE_INIT are its answers. */
#include <stdlib.h>

int cuInit(unsigned flags);
int cuDriverGetVersion(int *version);

static int setting(const char *name)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

int cuInit(unsigned flags)
{
    (void)flags;
    return setting("FAKE_INIT");
}

int cuDriverGetVersion(int *version)
{
    *version = setting("FAKE_VERSION");
    return 0;
}
