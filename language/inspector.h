/* What a kernel's checked code tells the library as it runs. Generated code outlives its release,
   so nothing here may change. */
#ifndef TRIVET_LANGUAGE_INSPECTOR_H
#define TRIVET_LANGUAGE_INSPECTOR_H

#include <stddef.h>
#include <stdint.h>

typedef enum trivet_access {
    TRIVET_READ = 1,
    TRIVET_WRITE = 2,
    TRIVET_UPDATE = 3,
    TRIVET_ATOMIC_UPDATE = 4
} trivet_access;

typedef enum trivet_variable {
    TRIVET_UNSET = 0,  /* it has just been declared, with no value */
    TRIVET_SHARED = 1, /* the same, in local memory */
    TRIVET_UNIFORM = 2 /* the phase that is starting may not change it */
} trivet_variable;

/* A type is an integer's number of bits, negative if it is signed; and 0 for any other. Where is a
   file and line. A function that finds a fault does not return. */
typedef struct trivet_inspector {
    int is_reversed; /* operands that C leaves unordered are to be evaluated from last to first */
    void (*conversion)(int type, double value, const char *where);
    /* The operation is the first character of its operator. */
    void (*operation)(int type, int64_t a, char operation, int64_t b, const char *where);
    /* These two return the number that they were given. */
    int64_t (*index)(int64_t index, int64_t length, int is_address, const char *name,
                     const char *where);
    int64_t (*owner)(int64_t item, const char *where);
    /* Base is the pointer that was indexed, or NULL. */
    void (*access)(trivet_access access, uintptr_t address, size_t bytes, uintptr_t base,
                   const char *where);
    void (*variable)(trivet_variable kind, uintptr_t address, size_t bytes, const char *name);
    /* Around an EACH or a phase, and before each item of a phase. */
    void (*enter)(int is_phase);
    void (*next_item)(int item);
    void (*leave)(int is_phase);
} trivet_inspector;

#endif
