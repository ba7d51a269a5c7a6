/* The shapes of the GPU sorts. A group has one item for each value of a digit. */
#define SORT_DIGIT_BITS 8
#define SORT_DIGITS 256
#define SORT_GROUP 256

/* Keys for each item of a tile, by the bytes of a key and of a value (0 if there are none). */
#define SORT_IS_WIDE(key, value) ((key) == 8 || (value) == 8)
#define SORT_SWEEP_RUN(key, value) (SORT_IS_WIDE(key, value) ? 18 : (key) < 4 ? 24 : 36)

/* Odd, so that the items' runs start in different banks. */
#define SORT_TABLE_RUN(key, value) (SORT_IS_WIDE(key, value) ? 13 : (value) ? 19 : 17)

/* Keys that an item loads at once when it only counts them. */
#define SORT_COUNT_RUN 8

/* The keys that a group writes when it sorts bytes by their counts. */
#define SORT_REPEATED_KEYS 8192

/* The keys that one group of rank.trv finds the places of. */
#define SORT_RANKED_KEYS 32
#define SORT_MAX_RANKED(key) ((key) < 4 ? 6000 : 12000) /* on the largest GPUs */

/* The keys that an item searches for at once. */
#define SORT_SEARCHED_KEYS 2
