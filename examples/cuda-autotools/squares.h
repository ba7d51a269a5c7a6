#ifndef SQUARES_H
#define SQUARES_H

#ifdef __cplusplus
extern "C" {
#endif

/* Sets squares[i] to i * i on a GPU. Returns NULL, or the reason why it could not. */
const char *squares_on_gpu(unsigned *squares, unsigned count);

#ifdef __cplusplus
}
#endif

#endif
