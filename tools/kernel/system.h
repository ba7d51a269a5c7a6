/* What the tool does in one way on POSIX systems and in another on Windows. */
#ifndef TRIVET_KERNEL_SYSTEM_H
#define TRIVET_KERNEL_SYSTEM_H

#include "support.h"

#ifdef _WIN32
#define FOLDER_SEPARATORS "/\\"
#define PATH_SEPARATOR ";"
#define SHELL_PROGRAM "sh"
#define C_COMPILERS "cc clang-cl cl gcc"
#else
#define FOLDER_SEPARATORS "/"
#define PATH_SEPARATOR ":"
#define SHELL_PROGRAM "/bin/sh"
#define C_COMPILERS "cc"
#endif

bool is_absolute(const char *path);

/* One spelling for each file; the path itself if there is no such file. */
const char *real_path_of(const char *path);

/* These fail with errno set. The file to be created must be new. */
FILE *create_file(const char *path);
bool replace_file(const char *path, const char *replacement);

const char *make_temporary_folder(void);

/* The file of the program that this path names, or NULL. */
const char *program_at(const char *path);

/* Whether the command succeeded. Output and errors are files for those streams, or NULL.
   They may be the same pointer. */
bool run_into(list command, const char *output, const char *errors);

#endif
