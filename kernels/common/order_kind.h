/* How to read an element's bits, so that one kernel serves every type of a width. */
#define ORDER_SIGNED 1
#define ORDER_FLOAT 2
#define ORDER_DESCENDING 4
