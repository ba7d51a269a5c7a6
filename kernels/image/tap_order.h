/* The layout of a row of taps.h's table, and the order of its sums, which fixes their bits. */
#define TAP_FIRST 0
#define TAP_COUNT 1
#define TAP_WEIGHTS 2

/* A window loses at most so many weights of 0 at its start, so the next may start that much sooner.
 */
#define MAX_TRIMMED_TAPS 2

/* Taps are added in order, in runs of this many. The runs' sums are added by Kahan's method, so
   that the error does not grow with the window. */
#define TAP_RUN 32
