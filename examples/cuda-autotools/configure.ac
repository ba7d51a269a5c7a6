AC_INIT([squares], [1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign -Wall -Werror])
AC_PROG_CC

TRIVET_CHECK_CUDA([12.0], [], [AC_DEFINE([HAVE_CUDA], [1], [Define if squares.cu is built.])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
