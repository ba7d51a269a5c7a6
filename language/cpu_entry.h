/* How the library enters a kernel's body on the CPU. */

TRIVET_INLINE trivet_items trivet_items_of(const trivet_share *share, bool is_reversed)
{
    trivet_items items;
    for (int d = 0; d < 3; d++) {
        items.size[d] = (trivet_index)share->size[d];
        items.first[d] = (trivet_index)share->first[d];
        items.end[d] = (trivet_index)share->end[d];
    }
    items.is_reversed = is_reversed;
    items.margin = 0;
    return items;
}

/* Cuts a line to this many items. Its share is in groups of the given size, which is 1 in a map. */
TRIVET_INLINE trivet_items trivet_cut_items(trivet_items items, trivet_index count,
                                            trivet_index group_size)
{
    const trivet_index end = (count + group_size - 1) / group_size;
    items.size[0] = count;
    items.end[0] = end < items.end[0] ? end : items.end[0];
    return items;
}

#define TRIVET_EACH_GROUP(at, share)                                                               \
    for ((at).first[1] = (trivet_index)(share)->first[1]; (at).first[1] < (at).end[1];             \
         (at).first[1]++)                                                                          \
        for ((at).first[0] = (trivet_index)(share)->first[0]; (at).first[0] < (at).end[0];         \
             (at).first[0]++)

#define TRIVET_VALUE(type, i) *(const type *)trivet_arguments[i]
#define TRIVET_COUNT(type, i) *(const type *)((const trivet_array *)trivet_arguments[i])->data
#define TRIVET_ARRAY(type, i)                                                                      \
    (type *)((const trivet_array *)trivet_arguments[i])->data,                                     \
        (trivet_index)((const trivet_array *)trivet_arguments[i])->count
#define TRIVET_STRUCTS(type, i)                                                                    \
    (type *)((const trivet_array *)trivet_arguments[i])->data,                                     \
        (trivet_index)(((const trivet_array *)trivet_arguments[i])->count / sizeof(type))

/* On Windows gcc spills AVX registers with aligned moves, to a stack that it does not align: its
   bug 54412. This has the assembler make them unaligned, whatever flags the application uses. */
#if defined(_WIN64) && defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
#define TRIVET_UNALIGN(from, to) ".macro " from " all:vararg\n" to " \\all\n.endm\n"
/* clang-format off */
#define TRIVET_MEND_SPILLS __asm__(".ifndef .Ltrivet_mended\n.set .Ltrivet_mended, 1\n" \
    TRIVET_UNALIGN("vmovaps", "vmovups") TRIVET_UNALIGN("vmovapd", "vmovupd") \
    TRIVET_UNALIGN("vmovdqa", "vmovdqu") TRIVET_UNALIGN("vmovdqa32", "vmovdqu32") \
    TRIVET_UNALIGN("vmovdqa64", "vmovdqu64") ".endif");
/* clang-format on */
#else
#define TRIVET_MEND_SPILLS
#endif

/* The body is inlined into one function per instruction set. */
#define TRIVET_DEFINE_LEVEL(name, level, attributes, is_reversed)                                  \
    attributes static void trivet_##level##_##name(const trivet_share *trivet_part,                \
                                                   const void *const *trivet_arguments)            \
    {                                                                                              \
        TRIVET_MEND_SPILLS                                                                         \
        trivet_run_##name(trivet_part, trivet_arguments, is_reversed);                             \
    }

#if defined(__x86_64__) && TRIVET_HAS_GNU_C
#define TRIVET_FOR_AVX2 __attribute__((target("avx2,fma,bmi2")))
#if defined(__clang__) && __clang_major__ < 15
/* For AVX-512, clang 14 mixes up the operands of a masked choice of bits, as in pow's sign. */
#define TRIVET_FOR_AVX512 TRIVET_FOR_AVX2
#elif defined(__clang__)
#define TRIVET_FOR_AVX512                                                                          \
    __attribute__((target("avx2,fma,bmi2,avx512f,avx512bw,avx512dq,avx512vl"),                     \
                   min_vector_width(512)))
#else
#define TRIVET_FOR_AVX512                                                                          \
    __attribute__((                                                                                \
        target("avx2,fma,bmi2,avx512f,avx512bw,avx512dq,avx512vl,prefer-vector-width=512")))
#endif
#define TRIVET_DEFINE_LEVELS(name)                                                                 \
    TRIVET_DEFINE_LEVEL(name, baseline, , false)                                                   \
    TRIVET_DEFINE_LEVEL(name, avx2, TRIVET_FOR_AVX2, false)                                        \
    TRIVET_DEFINE_LEVEL(name, avx512, TRIVET_FOR_AVX512, false)
#define TRIVET_LEVELS(name)                                                                        \
    {                                                                                              \
        trivet_baseline_##name, trivet_avx2_##name, trivet_avx512_##name                           \
    }
#else
#define TRIVET_DEFINE_LEVELS(name) TRIVET_DEFINE_LEVEL(name, baseline, , false)
#define TRIVET_LEVELS(name)                                                                        \
    {                                                                                              \
        trivet_baseline_##name                                                                     \
    }
#endif

/* For the checking mode, whose phases must run strictly item by item. */
#if defined(__clang__)
#define TRIVET_UNVECTORISED __attribute__((optnone))
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define TRIVET_UNVECTORISED __attribute__((optimize("O1", "no-tree-vectorize", "fp-contract=off")))
#else
#define TRIVET_UNVECTORISED
#endif
#define TRIVET_DEFINE_CHECKED(name)                                                                \
    TRIVET_DEFINE_LEVEL(name, checked, TRIVET_UNVECTORISED, trivet_part->is_reversed != 0)

/* Where there is an instrumented copy of the source, and the compiler has what that needs. */
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 5)
#define TRIVET_HAS_CHECKED_COPY 1
#define TRIVET_DECLARE_CHECKED(name) static trivet_cpu_code trivet_checked_##name;
#else
#define TRIVET_HAS_CHECKED_COPY 0
#define TRIVET_DECLARE_CHECKED(name) TRIVET_DEFINE_CHECKED(name)
#endif
