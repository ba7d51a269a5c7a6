#include <cstdio>

#include "settings.h"

int main()
{
    if (size_in_cuda() != sizeof(settings))
        return 1;
    const settings s = settings_in_cuda();
    std::printf("%ld %d,%d %d %s\n", s.standard, s.list[0], s.list[1], option_in_cuda(), s.text);
}
