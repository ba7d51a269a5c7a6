/* The text of a failure. Header only, because modules do not link the core. */
#ifndef TRIVET_LIB_BASE_REASON_H
#define TRIVET_LIB_BASE_REASON_H

#include <stdarg.h>
#include <stdio.h>
#include <trivet/base.h>

typedef struct trivet_reason {
    char text[1024];
} trivet_reason;

/* To MinGW's gcc, "printf" means Microsoft's old one, which lacks %zu and is not the one in use. */
#ifdef __MINGW_PRINTF_FORMAT
#define TRIVET_PRINTF_LIKE(at) __attribute__((format(__MINGW_PRINTF_FORMAT, at, (at) + 1)))
#else
#define TRIVET_PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

TRIVET_PRINTF_LIKE(2) static inline void trivet_say(trivet_reason *why, const char *format, ...)
{
    /* Through a copy, so that the arguments may include why's own text. */
    trivet_reason said;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    *why = said;
}

/* Writes the reason and yields the status. A macro, so that analysers see which status. */
#define TRIVET_EXPLAIN(why, status, ...) (trivet_say(why, __VA_ARGS__), (status))

#define TRIVET_TRY(call)                                                                           \
    do {                                                                                           \
        const trivet_status tried = (call);                                                        \
        if (tried != TRIVET_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

#endif
