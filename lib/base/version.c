#include "config.h"

#include <trivet/base.h>

const char *trivet_version(void)
{
    return PACKAGE_VERSION;
}

int trivet_version_number(void)
{
    return TRIVET_VERSION_NUMBER;
}
