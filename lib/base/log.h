/* Telling the application, or the person who runs it, what Trivet decided and why. */
#ifndef TRIVET_LIB_BASE_LOG_H
#define TRIVET_LIB_BASE_LOG_H

#include "lib/base/reason.h"

#include <trivet/context.h>

typedef struct trivet_log {
    trivet_log_function *function; /* NULL for standard error */
    void *data;
    size_t level; /* 0 for silence */
} trivet_log;

void trivet_write_log(const trivet_log *log, trivet_log_level level, const char *line);

/* The line is formatted only if it is wanted. */
#define TRIVET_LOG(log, line_level, ...)                                                           \
    do {                                                                                           \
        trivet_reason log_line;                                                                    \
        if ((log)->level >= (line_level)) {                                                        \
            trivet_say(&log_line, __VA_ARGS__);                                                    \
            trivet_write_log(log, line_level, log_line.text);                                      \
        }                                                                                          \
    } while (0)

#endif
