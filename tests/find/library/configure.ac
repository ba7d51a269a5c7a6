AC_INIT([a library], [1.0], [nobody@example.org])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Werror])
AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])
TRIVET_CHECK_CUDA([12.0], [], [AC_DEFINE([HAVE_CUDA], [1], [Always.])], [AC_MSG_ERROR([no CUDA])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
