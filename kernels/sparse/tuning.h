/* The GPU's products. None of these changes a result. The group is a power of two, from 64 on. */
#define SPARSE_GROUP 128

/* A step takes up to so many entries and rows for each item. */
#define STEP_ENTRIES_EACH 8
#define STEP_ROWS_EACH 2
#define STEP_ENTRIES (SPARSE_GROUP * STEP_ENTRIES_EACH)
#define STEP_ROWS (SPARSE_GROUP * STEP_ROWS_EACH)

/* Groups on one multiprocessor. */
#define SPMV_RESIDENT(size) ((size) == 4 ? 9 : 8)
#define SPMM_RESIDENT 6

/* The positions of a group. Long shares pay for fewer searches, and short ones keep the groups near
   each other, so that they share more of x in the cache. None may pass 31 blocks: see gpu_walk.h.
 */
#define SPMV_MIN_SHARE 896
#define SPMV_MAX_SHARE 30000
#define SPMM_MIN_SHARE 128
#define SPMM_MAX_SHARE(team) ((team) < 8 ? 8192 / (team) : 1024)

/* Each item of a team has 16 bytes of a row of c, and so many loads of b under way. */
#define SPMM_MAX_TEAM 16
#define SPMM_TERMS_AT_ONCE 4
