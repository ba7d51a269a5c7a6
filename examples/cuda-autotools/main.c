/* Adds up the first thousand squares, made on a GPU if there is one. */
#include <stdio.h>

#include "squares.h"

enum {
    COUNT = 1000
};

int main(void)
{
    unsigned squares[COUNT];
#ifdef HAVE_CUDA
    const char *no_gpu = squares_on_gpu(squares, COUNT);
#else
    const char *no_gpu = "built without CUDA";
#endif
    if (no_gpu) {
        printf("path: cpu (%s)\n", no_gpu);
        for (unsigned i = 0; i < COUNT; i++)
            squares[i] = i * i;
    } else {
        printf("path: cuda\n");
    }

    unsigned sum = 0;
    for (unsigned i = 0; i < COUNT; i++)
        sum += squares[i];
    printf("sum: %u\n", sum);
    return sum != (COUNT - 1U) * COUNT * (2 * COUNT - 1) / 6;
}
