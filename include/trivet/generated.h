/* What code written by trivet-kernel hands to the library. Not for direct use. */
#ifndef TRIVET_GENERATED_H
#define TRIVET_GENERATED_H

#include <trivet/array.h>
#include <trivet/range.h>
#include <trivet/structs.h>

TRIVET_BEGIN_DECLARATIONS

/* Generated code outlives the release that made it, so every layout below is fixed for this
   number, and the library goes on accepting earlier numbers. */
#define TRIVET_GENERATED_ABI 2

typedef enum trivet_passing {
    TRIVET_PASS_VALUE = 0,
    TRIVET_PASS_IN = 1,
    TRIVET_PASS_OUT = 2,
    TRIVET_PASS_INOUT = 3
} trivet_passing;

typedef struct trivet_parameter {
    const char *name; /* NULL in built-ins */
    trivet_passing passing;
    trivet_type type;  /* of the value or the elements; TRIVET_UNTYPED for a struct */
    size_t size;       /* bytes of the value or of one element */
    uint32_t is_image; /* the argument is a trivet_image */
    /* From ABI 2: the code finds an image's or matrix's rows through its shape alone. */
    uint32_t takes_any_stride;
} trivet_parameter;

/* From ABI 2: what else there is to say of a parameter. */
typedef struct trivet_traits {
    uint32_t is_matrix; /* the argument is a trivet_matrix */
    uint32_t is_count;  /* the array's one element limits the range */
    uint32_t channels;  /* that an image must have, or 0 */
    uint32_t alignment; /* of the structs in an array, in bytes */
    /* Only where the argument is a trivet_structs: sets the bytes of one that are not padding. */
    void (*mark_members)(unsigned char *bytes);
} trivet_traits;

/* The GPU code of one .trv file. A size of 0 means that there is none of that kind. */
typedef struct trivet_program {
    uint64_t id; /* a hash of the code: an address could be reused after dlclose */
    const char *file;
    const void *cuda_image;
    size_t cuda_size;
    const void *opencl_source;
    size_t opencl_size;
} trivet_program;

/* The part of the range that one call of CPU code covers: items of a map kernel, or groups. */
typedef struct trivet_share {
    size_t size[3]; /* the whole range, in items */
    size_t first[3];
    size_t end[3];
    size_t is_reversed; /* for checked code: run each phase from its last item to its first */
    const struct trivet_inspector *inspector; /* for checked code, from ABI 2 */
} trivet_share;

/* An argument points to the value, or to a trivet_array in host memory. */
typedef void trivet_cpu_code(const trivet_share *share, const void *const *arguments);

enum {
    TRIVET_MAX_PARAMETERS = 24,
    TRIVET_MAX_STRUCT_BYTES = 512,
    TRIVET_CPU_LEVELS = 4 /* baseline, AVX2, AVX-512, and one spare */
};

/* What a device must have to run a kernel, or to give the CPU's bits with it. */
enum {
    TRIVET_NEEDS_F64 = 1,
    TRIVET_NEEDS_DENORMALS = 2, /* of f32 */
    TRIVET_NEEDS_DIVISION = 4,  /* a "/" that is correctly rounded in f32 */
    TRIVET_NEEDS_WIDE_ATOMICS = 8
};

/* What the checking mode leaves out for a kernel. */
enum {
    TRIVET_UNORDERED = 1, /* whether its results depend on the order of its items */
    TRIVET_UNCHECKED = 2  /* everything */
};

struct trivet_kernel {
    uint32_t abi;
    uint32_t variant; /* which instance of a built-in's source; 0 in users' kernels */
    const char *name;
    const trivet_program *program;
    const trivet_parameter *parameters;
    uint32_t parameter_count;
    uint32_t dimensions;    /* of the range */
    uint32_t group_size[2]; /* zeros in a map kernel */
    uint32_t batch;         /* items that one GPU thread takes in a large map */
    uint32_t uses_atomics;
    trivet_cpu_code *cpu[TRIVET_CPU_LEVELS]; /* NULL where a lower level serves */
    trivet_cpu_code *checked;                /* for the checking mode; NULL in built-ins */
    uint32_t needs;                          /* from ABI 2; the struct of ABI 1 ends before it */
    uint32_t exemptions;
    uint32_t item_bytes;         /* of the variables that each item has for itself; 0 if unknown */
    uint32_t stack_bytes;        /* of all that the CPU code holds at once; 0 if unknown */
    const trivet_traits *traits; /* one for each parameter, or NULL */
};

/* An argument points to the value, or to the view that the parameter takes. */
TRIVET_API trivet_status trivet_launch(trivet_context *ctx, const trivet_kernel *kernel,
                                       trivet_range range, const void *const *arguments);

TRIVET_END_DECLARATIONS

#endif
