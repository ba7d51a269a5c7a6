/* A peer that is a Python script, and talks over its standard input and output. */
#ifndef TRIVET_BENCH_COMMON_PYTHON_PEER_H
#define TRIVET_BENCH_COMMON_PYTHON_PEER_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct python_peer {
    pid_t process;
    FILE *requests;
    FILE *replies;
} python_peer;

/* With $PYTHON, or else python3. Its BLAS gets one thread. */
bool start_python_peer(python_peer *peer, const char *script);

#endif
