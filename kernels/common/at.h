#define AT(array, i) array[i]
