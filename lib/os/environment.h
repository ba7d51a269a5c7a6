/* Environment variables, as they were at an earlier time. */
#ifndef TRIVET_LIB_OS_ENVIRONMENT_H
#define TRIVET_LIB_OS_ENVIRONMENT_H

typedef struct trivet_os_variables trivet_os_variables;

/* The names end with NULL, and must last. The caller frees the copy, which is NULL if there is no
   memory. */
trivet_os_variables *trivet_os_copy_variables(const char *const *names);

/* Gives each variable that has changed since the copy its old value while the function runs.
   The environment is not written to unless one has. */
void trivet_os_run_with_variables(const trivet_os_variables *old, void (*function)(void *data),
                                  void *data);

#endif
