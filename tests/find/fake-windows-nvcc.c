/* Imitates what the search relies on in nvcc.exe 13.0. It needs a cl, which here it must be told
   of, and it refuses the one of Visual Studio 18. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static int fail(const char *message)
{
    puts(message);
    return 1;
}

int main(int argc, char **argv)
{
    const char *host = NULL;
    bool is_dry_run = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--version") == 0)
            return puts("Cuda compilation tools, release 13.0, V13.0.88") < 0;
        if (strcmp(argv[i], "--list-gpu-code") == 0)
            return puts("sm_75\nsm_80\nsm_86\nsm_100\nsm_90") < 0;
        is_dry_run |= strcmp(argv[i], "--dryrun") == 0;
        host = strcmp(argv[i], "-ccbin") == 0 ? argv[i + 1] : host;
    }
    if (!host)
        return fail("nvcc fatal   : Cannot find compiler 'cl.exe' in PATH");
    if (is_dry_run) {
        const char *name = strstr(argv[0], "nvcc.exe");
        const int length = name ? (int)(name - argv[0]) - 1 : 0;
        return printf("#$ _HERE_=%.*s\n#$ INCLUDES=\"-I%.*s\\..\\include\"  \n", length, argv[0],
                      length, argv[0]) < 0;
    }
    if (strstr(host, "Studio/18/"))
        return fail("host_config.h(164): fatal error C1189: #error:  -- unsupported Microsoft "
                    "Visual Studio version! The nvcc flag '-allow-unsupported-compiler' ...");
    return 0;
}
