/* The macros of a source's copy for the checking mode, which is last in a generated file. Each has
   the value of the operation that it stands for. A sample is never evaluated: it gives a type. */

/* The original has had its warnings. Without optimisation, the copy costs little time to build. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#pragma clang optimize off
#else
#pragma GCC optimize("O0", "fp-contract=off")
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wduplicated-branches"
#pragma GCC diagnostic ignored "-Wlogical-op"
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wmisleading-indentation"
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#pragma GCC diagnostic ignored "-Wswitch-unreachable"
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#pragma GCC diagnostic ignored "-Wsequence-point"
#pragma GCC diagnostic ignored "-Wsizeof-array-argument"
#pragma GCC diagnostic ignored "-Wsizeof-pointer-div"
#pragma GCC diagnostic ignored "-Wbad-function-cast"
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wunused-value"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-macros"
#endif

#undef TRIVET_INLINE
#undef TRIVET_INDEPENDENT
#define TRIVET_INLINE static
#define TRIVET_INDEPENDENT

/* One check runs at a time. */
static const trivet_inspector *trivet_inspection;

/* clang-format off */
#define TRIVET_BITS(type) (int)(CHAR_BIT * sizeof(type))
#define TRIVET_TYPE_OF(sample) _Generic(sample, \
    char: CHAR_MIN < 0 ? -8 : 8, signed char: -8, unsigned char: 8, short: -16, unsigned short: 16, \
    int: -32, unsigned: 32, long: -TRIVET_BITS(long), unsigned long: TRIVET_BITS(long), \
    long long: -64, unsigned long long: 64, default: 0)
#define TRIVET_AS_DOUBLE(x) _Generic(x, float: x, double: x, default: 0)
/* clang-format on */

/* The classes up to 4 are the integers, enums and bool. */
#define TRIVET_AS_INTEGER(x) (int64_t) __builtin_choose_expr(__builtin_classify_type(x) <= 4, x, 0)
#define TRIVET_IS_FLOATING(x) _Generic(x, float : 1, double : 1, default : 0)
#define TRIVET_IS_ARRAY(sample)                                                                    \
    !__builtin_types_compatible_p(__typeof__(sample), __typeof__((void)0, sample))

#define TRIVET_SEE_CONVERSION(sample, x, where)                                                    \
    if (TRIVET_TYPE_OF(sample) && TRIVET_IS_FLOATING(x))                                           \
    trivet_inspection->conversion(TRIVET_TYPE_OF(sample), TRIVET_AS_DOUBLE(x), where)

#define TRIVET_SEE_OPERATION(a, op, b, where)                                                      \
    if (TRIVET_TYPE_OF((a)op(b)))                                                                  \
    trivet_inspection->operation(TRIVET_TYPE_OF((a)op(b)), TRIVET_AS_INTEGER(a), *#op,             \
                                 TRIVET_AS_INTEGER(b), where)

#define TRIVET_SEEN_CONVERSION(sample, x, where)                                                   \
    ({                                                                                             \
        __auto_type trivet_a = x;                                                                  \
        TRIVET_SEE_CONVERSION(sample, trivet_a, where);                                            \
        trivet_a;                                                                                  \
    })

#define TRIVET_SEEN_BINARY(a, op, b, where)                                                        \
    ({                                                                                             \
        __auto_type trivet_a = a;                                                                  \
        __auto_type trivet_b = b;                                                                  \
        TRIVET_SEE_OPERATION(trivet_a, op, trivet_b, where);                                       \
        trivet_a op trivet_b;                                                                      \
    })

#define TRIVET_SEEN_NEGATION(b, where)                                                             \
    ({                                                                                             \
        __auto_type trivet_b = b;                                                                  \
        TRIVET_SEE_OPERATION(0, -, trivet_b, where);                                               \
        -trivet_b;                                                                                 \
    })

#define TRIVET_SEEN_ABS(x, where)                                                                  \
    ({                                                                                             \
        const int trivet_a = x;                                                                    \
        trivet_a < 0 ? TRIVET_SEEN_NEGATION(trivet_a, where) : trivet_a;                           \
    })

#define TRIVET_SEEN_CHANGE(target, op, b, where, result)                                           \
    ({                                                                                             \
        __auto_type trivet_b = b;                                                                  \
        __auto_type trivet_target = &(target);                                                     \
        __auto_type trivet_a = *trivet_target;                                                     \
        TRIVET_SEE_OPERATION(trivet_a, op, trivet_b, where);                                       \
        TRIVET_SEE_CONVERSION(trivet_a, (trivet_a op trivet_b), where);                            \
        *trivet_target = trivet_a op trivet_b;                                                     \
        result;                                                                                    \
    })
#define TRIVET_SEEN_UPDATE(target, op, b, where)                                                   \
    TRIVET_SEEN_CHANGE(target, op, b, where, *trivet_target)
#define TRIVET_SEEN_AFTERWARDS(target, op, b, where)                                               \
    TRIVET_SEEN_CHANGE(target, op, b, where, trivet_a)

#define TRIVET_SEEN_INDEX(sample, i, is_address, name, where)                                      \
    trivet_inspection->index((int64_t)i,                                                           \
                             TRIVET_IS_ARRAY(sample) ? sizeof sample / sizeof *sample : 0,         \
                             is_address, name, where)

#define TRIVET_SEEN_OWNER(item, where) trivet_inspection->owner((int64_t)item, where)

static uintptr_t trivet_see_access(trivet_access access, uintptr_t address, size_t bytes,
                                   uintptr_t base, const char *where)
{
    if (bytes > 0)
        trivet_inspection->access(access, address, bytes, base, where);
    return address;
}

/* To name an array is not yet to use it. */
#define TRIVET_SEEN_ACCESS(access, sample, lvalue, base, where)                                    \
    (*(__typeof__(sample) *)trivet_see_access(access, (uintptr_t)&lvalue,                          \
                                              TRIVET_IS_ARRAY(sample) ? 0 : sizeof sample,         \
                                              (uintptr_t)base, where))

#define TRIVET_SEEN_ATOMIC(place, where)                                                           \
    ({                                                                                             \
        __auto_type trivet_a = place;                                                              \
        trivet_see_access(TRIVET_ATOMIC_UPDATE, (uintptr_t)trivet_a, sizeof *trivet_a, 0, where);  \
        trivet_a;                                                                                  \
    })

#define TRIVET_SEEN_VARIABLE(kind, name, text)                                                     \
    trivet_inspection->variable(kind, (uintptr_t)&name, sizeof name, text)

#define TRIVET_DEFINE_SEEN(name)                                                                   \
    static void trivet_checked_##name(const trivet_share *trivet_part,                             \
                                      const void *const *trivet_arguments)                         \
    {                                                                                              \
        trivet_inspection = trivet_part->inspector;                                                \
        trivet_seen_trivet_run_##name(trivet_part, trivet_arguments,                               \
                                      trivet_part->is_reversed != 0);                              \
    }
