/* The shape of complex.trv. */
#define COMPLEX_GROUP 256
#define COMPLEX_AT_ONCE 4
