/* The kernel language: what is the same for every compiler. It follows cpu.h or gpu.h. */

#define LENGTH(array) trivet_length_##array
#define HELPER TRIVET_INLINE
