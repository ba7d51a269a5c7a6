/* One step of each_type.h. */
#include "kernels/common/combine.h"

#include TYPED_FILE

#undef T
#undef T_WORD
#undef T_BITS
#undef T_SIGNED
#undef T_FLOAT
#undef TYPED
