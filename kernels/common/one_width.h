/* One step of each_width.h. */
#include "kernels/common/order.h"

#include WIDTH_FILE

#undef KEY
#undef KEY_BITS
#undef TYPED
