#include "lib/base/log.h"

void trivet_write_log(const trivet_log *log, trivet_log_level level, const char *line)
{
    if (log->function)
        log->function(log->data, level, line);
    else
        fprintf(stderr, "trivet: %s\n", line);
}
