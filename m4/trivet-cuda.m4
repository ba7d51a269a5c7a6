# trivet-cuda.m4: find a CUDA toolkit.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 3

# TRIVET_CHECK_CUDA([MIN-VERSION], [COMPONENTS], [IF-FOUND], [IF-NOT-FOUND])
# --------------------------------------------------------------------------
# Adds --with-cuda and --with-cuda-archs. Sets have_cuda to yes or no, defines
# the Automake conditional HAVE_CUDA, and substitutes the variables listed below,
# which are empty without CUDA. Not finding it is an error only if the user
# asked for it. With no COMPONENTS it looks for nvcc and cudart.
AC_DEFUN([TRIVET_CHECK_CUDA],
[AC_REQUIRE([_TRIVET_CUDA_SEARCH])dnl
AC_REQUIRE([_TRIVET_CUDA_OPTIONS])dnl
AC_REQUIRE([_TRIVET_CUDA_LIBTOOL])dnl
_TRIVET_CHECK([cuda], [CUDA],
  [CUDA_VERSION CUDA_ROOT NVCC CUDA_NVCCFLAGS CUDA_ARCHS CUDA_GENCODE CUDA_CMAKE_ARCHS CUDA_CFLAGS
   CUDA_LIBS CUDA_STATIC_LIBS CUDA_RUNTIME_FILE CUDA_RUNTIME_SONAME CUDA_LICENSE_FILE],
  [$1], [$2], [$with_cuda_archs])
: "${NVCCFLAGS=-O2}"
AS_CASE(["$CUDA_LIBS "], [*'-lcuda '* | *-lnvidia-ml* | *-l:libcuda.* | *-l:libnvidia-ml.*], [trivet_links_driver=yes])
AS_IF([test "$have_cuda" = yes], [$3], [$4])
])

AC_DEFUN([_TRIVET_CUDA_SEARCH],
[AC_REQUIRE([_TRIVET_CUDA_PLACES])dnl
AC_REQUIRE([_TRIVET_CUDA_TOOLKIT])dnl
AC_REQUIRE([_TRIVET_CUDA_COMPONENTS])dnl
AC_REQUIRE([_TRIVET_CUDA_ARCHS])dnl
AC_REQUIRE([_TRIVET_CUDA_NVCC])])

# Debian's libtool keeps what a shared library needs from the programs that link it. A machine
# with no driver has no libcuda.so.1 for the linker to find by itself, so restore libtool's default.
AC_DEFUN([_TRIVET_CUDA_LIBTOOL],
[AC_CONFIG_COMMANDS_PRE([AS_IF([test "$trivet_links_driver" = yes],
  [test "$link_all_deplibs" != no || link_all_deplibs=unknown
   test "$link_all_deplibs_CXX" != no || link_all_deplibs_CXX=unknown])])])

AC_DEFUN([_TRIVET_CUDA_OPTIONS],
[AC_ARG_WITH([cuda],
  [AS_HELP_STRING([--with-cuda=yes|no|auto|DIR], [use CUDA, or the toolkit in DIR @<:@auto@:>@])])dnl
AC_ARG_WITH([cuda-archs],
  [AS_HELP_STRING([--with-cuda-archs=LIST],
    [GPU architectures to compile for, like 80,90, or present, or ptx
     @<:@one of each family that nvcc knows@:>@])])dnl
AC_ARG_VAR([NVCC], [CUDA compiler; its toolkit is the one used])dnl
AC_ARG_VAR([NVCCFLAGS], [CUDA compiler flags])dnl
AC_ARG_VAR([NVCC_CCBIN], [C++ compiler for nvcc to use])dnl
AC_ARG_VAR([CUDAHOSTCXX], [the same as NVCC_CCBIN])dnl
AC_ARG_VAR([CUDA_HOME], [CUDA toolkit to try first])dnl
AC_ARG_VAR([CUDA_PATH], [the same as CUDA_HOME])dnl
])
