/* What the launchers that trivet-kernel writes for built-ins are made of. */
#ifndef TRIVET_KERNELS_COMMON_LAUNCH_H
#define TRIVET_KERNELS_COMMON_LAUNCH_H

#include "kernels/common/map.h"
#include "language/launch.h"

/* Type2 is TRIVET_UNTYPED for a kernel of one type. */
static inline trivet_status trivet_refuse_variant(const char *kernel, trivet_type type,
                                                  trivet_type type2)
{
    return TRIVET_REFUSE("the kernel %s was not built for type %s%s%s", kernel,
                         trivet_type_name(type), type2 ? " with " : "",
                         type2 ? trivet_type_name(type2) : "");
}

static inline trivet_shape trivet_shape_of(trivet_image image)
{
    const size_t stride = image.row_bytes / trivet_max(trivet_type_size(image.array.type), 1);
    return (trivet_shape){(trivet_index)image.width, (trivet_index)image.height,
                          (trivet_index)image.channels, (trivet_index)stride};
}

#endif
