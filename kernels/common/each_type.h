/* Includes TYPED_FILE once per element type, with the macros that trivet-kernel gives built-ins. */
#include "kernels/common/isa.h"

#include <math.h>

#define T int8_t
#define T_WORD uint8_t
#define T_BITS 8
#define T_SIGNED 1
#define T_FLOAT 0
#define TYPED(name) name##_i8
#include "kernels/common/one_type.h"

#define T uint8_t
#define T_WORD uint8_t
#define T_BITS 8
#define T_SIGNED 0
#define T_FLOAT 0
#define TYPED(name) name##_u8
#include "kernels/common/one_type.h"

#define T int16_t
#define T_WORD uint16_t
#define T_BITS 16
#define T_SIGNED 1
#define T_FLOAT 0
#define TYPED(name) name##_i16
#include "kernels/common/one_type.h"

#define T uint16_t
#define T_WORD uint16_t
#define T_BITS 16
#define T_SIGNED 0
#define T_FLOAT 0
#define TYPED(name) name##_u16
#include "kernels/common/one_type.h"

#define T int32_t
#define T_WORD uint32_t
#define T_BITS 32
#define T_SIGNED 1
#define T_FLOAT 0
#define TYPED(name) name##_i32
#include "kernels/common/one_type.h"

#define T uint32_t
#define T_WORD uint32_t
#define T_BITS 32
#define T_SIGNED 0
#define T_FLOAT 0
#define TYPED(name) name##_u32
#include "kernels/common/one_type.h"

#define T int64_t
#define T_WORD uint64_t
#define T_BITS 64
#define T_SIGNED 1
#define T_FLOAT 0
#define TYPED(name) name##_i64
#include "kernels/common/one_type.h"

#define T uint64_t
#define T_WORD uint64_t
#define T_BITS 64
#define T_SIGNED 0
#define T_FLOAT 0
#define TYPED(name) name##_u64
#include "kernels/common/one_type.h"

#define T float
#define T_WORD uint32_t
#define T_BITS 32
#define T_SIGNED 1
#define T_FLOAT 1
#define TYPED(name) name##_f32
#include "kernels/common/one_type.h"

#define T double
#define T_WORD uint64_t
#define T_BITS 64
#define T_SIGNED 1
#define T_FLOAT 1
#define TYPED(name) name##_f64
#include "kernels/common/one_type.h"

#undef TYPED_FILE
