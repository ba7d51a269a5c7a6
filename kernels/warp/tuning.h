/* The shapes of a GPU's groups. None of them changes a result. */

/* A warp has an item for each pixel. Smaller groups would take longer to start than to run. */
#define WARP_GROUP 256
#define WARP_TILE_WIDTH 16
#define WARP_TILE_HEIGHT 16

#define TURN_GROUP 128
#define TURN_SIDE 32
