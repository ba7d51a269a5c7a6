AC_PREREQ([2.69])
AC_INIT([Trivet], [0.2.0], [], [trivet])
AC_CONFIG_SRCDIR([include/trivet.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4 m4 m4/project])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_PROG_AWK
AM_PROG_AR
LT_INIT([disable-static win32-dll])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

TRIVET_BUILD_PLATFORM
TRIVET_BUILD_FLAGS
TRIVET_BUILD_LAYOUT

TRIVET_CHECK_CUDA([12.0], [], [have_cuda=yes], [have_cuda=no])
TRIVET_CHECK_OPENCL([1.2], [have_opencl=yes], [have_opencl=no])
TRIVET_BUILD_CUDA
TRIVET_BUILD_REPRODUCIBLY
AS_IF([test $have_opencl = yes],
  [AC_DEFINE([TRIVET_WITH_OPENCL], [1], [Define to build the OpenCL back end.])])
AM_CONDITIONAL([OPENCL_HELPER], [test $have_opencl = yes && test "$enable_shared" = yes])

PKG_CHECK_MODULES([CHECK], [check >= 0.12], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test $have_check = yes])
TRIVET_FIND_PRIMITIVES_PEERS
TRIVET_BUILD_MANUAL

AC_CONFIG_FILES([Makefile redist/trivet.pc])
AC_OUTPUT

AC_MSG_NOTICE([$PACKAGE_STRING is configured.

  prefix   $prefix
  CUDA     $trivet_cuda_summary
  OpenCL   $have_opencl
  CPU      $trivet_isa_summary
  Check    $have_check (for make check)
  man3     $trivet_manual_summary
])
