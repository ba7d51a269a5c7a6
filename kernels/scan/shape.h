/* The order of a scan. It fixes the bits of floating-point results, so it can never change.

   A tile is 16 blocks of 16 runs of 128 bytes of output. Element i's result is
   tiles op (blocks op (runs op elements)), where each term is combined from left to right:
   the totals of the earlier tiles, of the earlier blocks of its tile, of the earlier runs of its
   block, and its run's elements up to i. A total is the last result inside that part. */
#define SCAN_RUN_BYTES 128
#define SCAN_BLOCK_RUNS 16
#define SCAN_BLOCK_BYTES 2048
#define SCAN_TILE_BYTES 32768

/* A GPU thread has one run. With two passes a group takes its tile in two halves, since a
   device need not have more than 32 KiB of local memory. */
#define SCAN_ONE_PASS_GROUP 256
#define SCAN_TWO_PASS_GROUP 128
