/* The order of a product's sums, which every back end follows. It is part of the interface:
   docs/matrices.md states it, and a change here changes results.

   The terms of a result are cut into slices, so that a product with few results still gives a
   large device enough to do. The slices' sums are added in ascending order. */

/* Slices are whole multiples of this many terms, and GEMM counts its sides in multiples too. */
#define SLICE_GRAIN 32
#define MAX_SLICES 1024
#define LONGEST_SLICE (1 << 30)

/* Each kind cuts until it has about WANTED sums, but into no slices below SHORTEST. */
#define GEMM_WANTED_SUMS (1 << 20)
#define GEMM_SHORTEST_SLICE 256
#define DOT_WANTED_SUMS (1 << 14)
#define DOT_SHORTEST_SLICE 1024
#define COLUMN_WANTED_SUMS (1 << 20)
#define COLUMN_SHORTEST_SLICE 64

/* GEMV along rows deals a slice's terms to this many bytes of lanes, and folds them by halves. */
#define DOT_LANE_BYTES 256
