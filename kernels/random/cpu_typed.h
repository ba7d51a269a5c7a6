#include "kernels/common/combine.h"
#include "kernels/random/double_normal.h"
