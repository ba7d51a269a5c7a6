/* Stands in for nvcc.exe. It prints its own path and its arguments. Like the real one, it
   fails unless it has a cl, which here it must be told of. */
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    const char *output = NULL;
    int has_cl = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--list-gpu-code") == 0)
            return puts("sm_75\nsm_80\nsm_86\nsm_100\nsm_90\nsm_103") < 0;
        has_cl |= strncmp(argv[i], "-ccbin", strlen("-ccbin")) == 0;
        output = strcmp(argv[i], "-o") == 0 ? argv[i + 1] : output;
    }
    if (!has_cl || !output) {
        puts("nvcc fatal   : Cannot find compiler 'cl.exe' in PATH");
        return 1;
    }
    for (int i = 0; i < argc; i++)
        printf("%s ", argv[i]);
    FILE *code = fopen(output, "w");
    return !code || fputs("code", code) < 0 || fclose(code) != 0;
}
