/* Includes WIDTH_FILE once per element width, after order.h. */
#include "kernels/common/isa.h"

#define KEY uint8_t
#define KEY_BITS 8
#define TYPED(name) name##_u8
#include "kernels/common/one_width.h"

#define KEY uint16_t
#define KEY_BITS 16
#define TYPED(name) name##_u16
#include "kernels/common/one_width.h"

#define KEY uint32_t
#define KEY_BITS 32
#define TYPED(name) name##_u32
#include "kernels/common/one_width.h"

#define KEY uint64_t
#define KEY_BITS 64
#define TYPED(name) name##_u64
#include "kernels/common/one_width.h"

#undef WIDTH_FILE

/* A table's rows, by trivet_bits_type. */
#define TRIVET_EACH_WIDTH(name)                                                                    \
    {                                                                                              \
        [TRIVET_U8] = name##_u8, [TRIVET_U16] = name##_u16, [TRIVET_U32] = name##_u32,             \
        [TRIVET_U64] = name##_u64                                                                  \
    }
