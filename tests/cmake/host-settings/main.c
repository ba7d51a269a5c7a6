#include <stdio.h>

int as_cuda(void), as_cxx(void), caught(void);
const char *file_name(void);

int main(void)
{
    printf("%d %d %d %s\n", as_cuda(), as_cxx(), caught(), file_name());
    return 0;
}
