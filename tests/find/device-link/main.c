#include <stdio.h>

const char *triple_on_gpu(int *x);

int main(void)
{
    int x = 14;
    const char *error = triple_on_gpu(&x);
    if (error)
        puts(error);
    else
        printf("%d\n", x);
    return 0;
}
