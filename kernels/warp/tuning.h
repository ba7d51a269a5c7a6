/* The shapes of a GPU's groups. None of them changes a result. */

/* A warp has an item for each pixel. */
#define WARP_GROUP 128
#define WARP_TILE_WIDTH 16
#define WARP_TILE_HEIGHT 8

#define TURN_GROUP 128
#define TURN_SIDE 32
