/* How to read an element's bits, so that one kernel serves every type of a width. Above these
   flags stands the number of a float's fraction bits. */
#define ORDER_SIGNED 1
#define ORDER_FLOAT 2
#define ORDER_DESCENDING 4
#define ORDER_FRACTION_SHIFT 3
