/* Where one method gives way to the next. None of these changes a result. */

/* On the CPU, a window of up to this many rows reads them all for each result. */
#define MAX_DIRECT_ROWS 6

/* On a GPU, so does one with up to this many taps, across and down together, or any in a small
   image, if its tile takes no more than so many quads. */
#define MAX_DIRECT_TAPS 42
#define MAX_LEAST_QUADS 2000
#define MAX_TINY_SIDE 5
#define LEAST_ROWS 8 /* that an item makes at once */

/* Medians up to this size come from sorting networks. */
#define MAX_NETWORK_SIDE 5

/* Up to these sizes, a median is found a bit at a time. A window's count must fit a byte. */
#define MAX_BITWISE_SIDE 15
#define MAX_BITWISE_SIDE_OF_BYTES 9

/* Each item has 256 counters in local memory, which makes the 32 KiB that OpenCL promises. */
#define COUNTING_GROUP 32
#define MIN_COUNTED_ROWS 32
