/* A name that is the kernel language's too. */
#define EACH 1
