/* Element i of an input that may be broadcast. On the CPU, map.c has spread such an input out. */
#if TRIVET_CPU
#define AT(array, i) array[i]
#else
#define AT(array, i) array[LENGTH(array) == 1 ? 0 : (i)]
#endif
