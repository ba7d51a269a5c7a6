dnl Make configure with: ACLOCAL_PATH=PREFIX/share/aclocal autoreconf --install
AC_INIT([vector-add], [1.0])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign -Wall -Werror])
AC_PROG_CC

TRIVET_CHECK_OPENCL([1.2], [], [AC_MSG_ERROR([this program needs OpenCL])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
