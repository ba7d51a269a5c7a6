/* The text of the files in language/, which the build turns into arrays. */
#ifndef TRIVET_KERNEL_LANGUAGE_H
#define TRIVET_KERNEL_LANGUAGE_H

extern const unsigned char language_atomics[];
extern const unsigned char language_clang_cuda[];
extern const unsigned char language_common[];
extern const unsigned char language_cpu[];
extern const unsigned char language_cpu_entry[];
extern const unsigned char language_division[];
extern const unsigned char language_elementwise[];
extern const unsigned char language_gpu[];
extern const unsigned char language_groups[];
extern const unsigned char language_inspection[];
extern const unsigned char language_inspector[];
extern const unsigned char language_interior[];
extern const unsigned char language_keywords[];
extern const unsigned char language_launch[];
extern const unsigned char language_math[];
extern const unsigned char language_microsoft[];
extern const unsigned char language_random[];
extern const unsigned char language_standard[];
extern const unsigned char language_system_macros[];
extern const unsigned char language_trigonometry[];
extern const unsigned char language_vectors[];

/* Those that a source gets only if it uses them. NULL follows the last. */
extern const unsigned char *const language_optional[];

#endif
