/* GPU shapes, chosen on an H100. None of them changes a result. */

/* A group makes a tile of ROWS x COLUMNS results, taking DEPTH terms of each between barriers.
   An item holds ITEM_ROWS x ITEM_COLUMNS of them. SPEED is relative, on a full device. */
#define LARGE_ROWS 128
#define LARGE_COLUMNS 128
#define LARGE_DEPTH 8
#define LARGE_ITEM_ROWS 16
#define LARGE_ITEM_COLUMNS 8
#define LARGE_GROUP 128
#define LARGE_SPEED 52
#define LARGE_REGISTERS 255

#define MEDIUM_ROWS 64
#define MEDIUM_COLUMNS 64
#define MEDIUM_DEPTH_BYTES 64
#define MEDIUM_ITEM_ROWS 8
#define MEDIUM_ITEM_COLUMNS 4
#define MEDIUM_GROUP 128
#define MEDIUM_SPEED 42

#define SMALL_ROWS 32
#define SMALL_COLUMNS 32
#define SMALL_DEPTH_BYTES 128
#define SMALL_ITEM_ROWS 4
#define SMALL_ITEM_COLUMNS 4
#define SMALL_GROUP 64
#define SMALL_SPEED 33

/* Squares of f64 on a matrix unit. */
#define MMA_LARGE_SIDE 128
#define MMA_LARGE_GROUP 256
#define MMA_MEDIUM_SIDE 64
#define MMA_SMALL_SIDE 32
#define MMA_SMALL_GROUP 128
#define MMA_LARGE_SPEED 57
#define MMA_MEDIUM_SPEED 52
#define MMA_SMALL_SPEED 32

/* Products with up to so many terms, and a side up to so long, have no tiles. */
#define DIRECT_MAX_TERMS 32
#define DIRECT_MAX_SIDE 16
#define DIRECT_ROWS 4
#define DIRECT_GROUP 256

/* Bytes on a matrix unit. The packed factors are padded to whole tiles and squares. */
#define BLOCK_LINES 16
#define BLOCK_TERMS 32
#define PACK_SIDE 128
#define PACK_GROUP 256
#define BYTES_ROWS 128
#define BYTES_COLUMNS 128
#define BYTES_GROUP (BYTES_ROWS * BYTES_COLUMNS / 128)

/* Tiles are taken down bands of this many, so that groups running together share their inputs. */
#define BAND_TILES 16

#define FINISH_GROUP 64
#define RECODE_GROUP 256
#define GEMV_GROUP 256

#define TRANSPOSE_TILE_BITS(word_bytes) ((word_bytes) > 4 ? 11 : 12)
#define TRANSPOSE_GROUP 256
