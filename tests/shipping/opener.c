/* Opens a library, and prints what its function answer returns. */
#include <dlfcn.h>
#include <stdio.h>

int from_host(void)
{
    return 40;
}

int main(int argc, char **argv)
{
#ifdef OPENS
    const char *name = argc > 1 ? argv[1] : OPENS;
#else
    const char *name = argv[argc - 1];
#endif
    void *library = dlopen(name, RTLD_NOW);
    if (!library) {
        puts(dlerror());
        return 1;
    }
    const union {
        void *object;
        int (*function)(void);
    } answer = {dlsym(library, "answer")};
    printf("%d\n", answer.function());
    return 0;
}
