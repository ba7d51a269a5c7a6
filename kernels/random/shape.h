/* What random.trv and its launcher agree on. */
#define RANDOM_GROUP 256
#define RANDOM_MAX_ROUNDS 8
