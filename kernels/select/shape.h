/* What decides whether an element is kept. */
#define SELECT_BY_MASK 0
#define SELECT_BY_COMPARISON 1
#define SELECT_RUN_STARTS 2

/* A GPU item's elements, by their bytes. Odd, so that the runs start in different banks. */
#define SELECT_GROUP 256
#define SELECT_RUN(size) ((size) == 8 ? 15 : 29)

/* The order of a reduction by key, which can never change: see gpu_pyramid.h. */
#define SELECT_FAN_BITS 4
#define SELECT_FAN (1 << SELECT_FAN_BITS)

/* An item has 16 values. A device that cannot look back need not have room for 4096 wide ones. */
#define SELECT_KEYED_GROUP(size, can_look_back) ((size) < 8 || (can_look_back) ? 256 : 128)
