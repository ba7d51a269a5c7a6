/* Limits, and GPU shapes chosen on an H100. None of them changes a result. */

/* Along one side of a window. */
#define MAX_TAPS 1023

/* A filter's group makes TILE_WIDTH samples of TILE_HEIGHT rows; an item makes part of a column. */
/* Shorter columns halve what a driver that compiles source has to compile. */
#define FILTER_GROUP_FOR(compiles_source) ((compiles_source) ? 256 : 128)
#define TILE_WIDTH 128
#define TILE_HEIGHT 32
/* An image that would not fill the device has lower tiles, of a power of two. */
#define MIN_TILE_HEIGHT 4

/* Square windows of odd sides from 3 to these have unrolled code. */
#define MAX_UNROLLED_TAPS 5
#define MAX_UNROLLED_SEPARABLE_TAPS 9

/* Other windows go through this many samples of local memory, a part at a time. */
#define WINDOW_LOCAL_SAMPLES 8192

/* A group resizes RESIZE_GROUP pixels of up to RESIZE_HEIGHT rows. */
#define RESIZE_GROUP 128
#define RESIZE_HEIGHT 16
#define RESIZE_ROWS_AT_ONCE 4

/* Sums down wide spans go through this many samples of local memory. The extra ones are for the
   ragged ends of a part. */
#define RESIZE_LOCAL_SAMPLES (3072 + 64)

/* A team stages up to so many bytes of a row of each image. */
#define STAGING_GROUP 128
#define STAGING_TEAM 32
#define MAX_STAGED_BYTES 1024

/* A resize with so few taps each way goes by tiles of up to so many rows. */
#define MAX_FEW_TAPS 6
#define FEW_TAPS_GROUP 256
#define FEW_TAPS_ROWS 16

/* Of the kernels that have an item for each sample. */
#define SAMPLE_GROUP 256
#define SAMPLE_TILE_WIDTH 64
#define SAMPLE_TILE_HEIGHT 4

#define WEIGHTS_GROUP 64

/* Of the kernels whose items each slide a window down a column. */
#define SLIDING_GROUP 128
#define MIN_SLID_ROWS 32

/* A box of integers with more taps than this, across and down together, is slid. */
#define MAX_ADDED_BOX_TAPS 32

/* A group sums a word of samples for each item at a time, down up to AREA_ROWS rows of areas. */
#define AREA_GROUP 256
#define AREA_ROWS 4
#define MAX_AREA_TILE_ROWS 32

/* A group scans a row of integers, or BAND_COLUMNS columns of their sums. */
#define SCANNING_GROUP 256
#define BAND_COLUMNS 16

/* Of floats, a group sums along INTEGRAL_ROWS rows, INTEGRAL_WIDTH samples at a time. Every number
   of channels divides that. */
#define INTEGRAL_GROUP 192
#define INTEGRAL_WIDTH 192
#define INTEGRAL_ROWS 8
