/* The shapes of a GPU's groups. None of them changes a result. */

/* A warp's group is a square of items. In a large image its tile is a few such squares high. */
#define WARP_GROUP 256
#define WARP_TILE_SIDE 16
#define MAX_WARP_SQUARES 4

#define TURN_GROUP 128
#define TURN_SIDE 32
