#define HISTOGRAM_GROUP 256

/* Counting bytes: a copy of the bins for each memory bank, so that no two threads of a warp ever
   meet, whatever the data. That is 32 KiB, the most that OpenCL promises. */
#define BYTE_VALUES 256
#define BYTE_COPIES 32
#define BYTE_GROUPS_PER_UNIT 6
#define BYTE_VECTORS_AT_ONCE 4

/* Even bins: up to this many counters in local memory, shared among copies of the bins. */
#define EVEN_LOCAL_COUNTERS 4096
#define EVEN_MAX_COPIES 32
#define EVEN_GROUPS_PER_UNIT 8
#define EVEN_ELEMENTS_AT_ONCE 4
