/* A program's OpenCL source. A user's is in one piece. A built-in's is a list of strings that ends
   with NULL, so that the linker keeps one copy of the headers that built-ins share. */
#ifndef TRIVET_LIB_BASE_OPENCL_SOURCE_H
#define TRIVET_LIB_BASE_OPENCL_SOURCE_H

#include <string.h>
#include <trivet/generated.h>

/* The opencl_size of such a list. */
#define TRIVET_SOURCE_IN_PIECES ((size_t)-1)

typedef struct trivet_source_piece {
    const char *bytes; /* NULL after the last */
    size_t size;
} trivet_source_piece;

static inline trivet_source_piece trivet_piece_of_source(const trivet_program *program,
                                                         size_t index)
{
    if (program->opencl_size != TRIVET_SOURCE_IN_PIECES)
        return (trivet_source_piece){index == 0 ? program->opencl_source : NULL,
                                     program->opencl_size};
    const char *piece = ((const char *const *)program->opencl_source)[index];
    return (trivet_source_piece){piece, piece ? strlen(piece) : 0};
}

/* Returns its size. It copies the source too, if it is given room. */
static inline size_t trivet_join_source(char *room, const trivet_program *program)
{
    size_t size = 0;
    trivet_source_piece piece;
    for (size_t i = 0; (piece = trivet_piece_of_source(program, i)).bytes;
         i++, size += piece.size) {
        if (room)
            memcpy(room + size, piece.bytes, piece.size);
    }
    return size;
}

#endif
