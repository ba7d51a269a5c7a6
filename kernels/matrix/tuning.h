/* GPU shapes, chosen on an H100 and an H200. None of them changes a result. */

/* A group makes a tile of ROWS x COLUMNS results, taking DEPTH terms of each between barriers.
   An item holds ITEM_ROWS x ITEM_COLUMNS of them. RESIDENT groups fit on a multiprocessor. */
#define LARGE_ROWS 128
#define LARGE_COLUMNS 128
#define LARGE_DEPTH 8
#define LARGE_ITEM_ROWS 16
#define LARGE_ITEM_COLUMNS 8
#define LARGE_GROUP 128
#define LARGE_RESIDENT 2
#define LARGE_REGISTERS 255

#define TALL_ROWS 128
#define TALL_COLUMNS 64
#define TALL_DEPTH 16
#define TALL_ITEM_ROWS 8
#define TALL_ITEM_COLUMNS 8
#define TALL_GROUP 128
#define TALL_RESIDENT 3

#define MEDIUM_ROWS 64
#define MEDIUM_COLUMNS 64
#define MEDIUM_DEPTH_BYTES 64
#define MEDIUM_ITEM_ROWS 8
#define MEDIUM_ITEM_COLUMNS 4
#define MEDIUM_GROUP 128
#define MEDIUM_RESIDENT(size) ((size) == 4 ? 4 : 2)

#define SMALL_ROWS 32
#define SMALL_COLUMNS 32
#define SMALL_DEPTH_BYTES 128
#define SMALL_ITEM_ROWS 4
#define SMALL_ITEM_COLUMNS 4
#define SMALL_GROUP 64
#define SMALL_RESIDENT 8

/* Squares of f64 on a matrix unit. */
#define MMA_LARGE_SIDE 128
#define MMA_LARGE_GROUP 256
#define MMA_MEDIUM_SIDE 64
#define MMA_SMALL_SIDE 32
#define MMA_SMALL_GROUP 128
#define MMA_LARGE_RESIDENT 1
#define MMA_MEDIUM_RESIDENT 3
#define MMA_SMALL_RESIDENT 4

/* Tiny products have no tiles. */
#define DIRECT_ROWS 4
#define DIRECT_GROUP 128

/* Bytes on a matrix unit. The packed factors are padded to whole tiles and squares. */
#define BLOCK_LINES 16
#define BLOCK_TERMS 32
#define PACK_SIDE 128
#define PACK_GROUP 256
#define BYTES_ROWS PACK_SIDE
#define BYTES_COLUMNS PACK_SIDE
#define BYTES_DEPTH 64
#define BYTES_GROUP (BYTES_ROWS * BYTES_COLUMNS / 128)

/* Tiles are taken down bands of this many, so that groups running together share their inputs. */
#define BAND_TILES 16

/* Groups that fill local memory with terms. Eight deep ones fit on a multiprocessor, so that the
   slices of a long product all run at once. Lines are an odd number of vectors apart, and so meet
   in no bank. */
#define STAGED_GROUP 128
#define STAGED_PITCH(depth, vector_length) (((depth) + (vector_length)-1) / (vector_length) | 1)
#define SHALLOW_BYTES (24 << 10)
#define SHALLOW_RESIDENT 6
#define DEEP_BYTES (19 << 10)
#define DEEP_RESIDENT 8

/* A result's line of sums has up to so many elements of padding. */
#define FINISH_PADDING 8
#define FINISH_BYTES (24 << 10)
#define FINISH_GROUP 128

#define RECODE_GROUP 128

/* An item of GEMV has so many loads of the matrix under way. */
#define GEMV_GROUP 128
#define GEMV_RESIDENT 8
#define DOT_ROUNDS_AT_ONCE 4
#define DOT_SHORT_ROWS 4
#define COLUMN_RESIDENT 6
#define COLUMN_ROWS_AT_ONCE 16

#define TRANSPOSE_TILE_BITS(word_bytes) ((word_bytes) > 4 ? 11 : 12)
#define TRANSPOSE_SIDE(word_bytes) ((word_bytes) == 1 ? 128 : (word_bytes) == 8 ? 32 : 64)
#define TRANSPOSE_GROUP 256
