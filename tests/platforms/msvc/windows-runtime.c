/* What code for Microsoft's ABI takes from Visual Studio's static start-up library. */
#include <stdint.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int _fltused;
uintptr_t __security_cookie;

/* Its callers expect every register to survive. */
__asm__(".text\n.globl __security_check_cookie\n__security_check_cookie: ret");
/* NOLINTEND(bugprone-reserved-identifier) */
