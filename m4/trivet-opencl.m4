# trivet-opencl.m4: find OpenCL.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

# TRIVET_CHECK_OPENCL([MIN-VERSION], [IF-FOUND], [IF-NOT-FOUND])
# --------------------------------------------------------------
# Adds --with-opencl. Sets have_opencl to yes or no, defines the Automake
# conditional HAVE_OPENCL, and substitutes the variables listed below, which are
# empty without OpenCL. Not finding it is an error only if the user asked for it.
AC_DEFUN([TRIVET_CHECK_OPENCL],
[AC_REQUIRE([_TRIVET_OPENCL_SEARCH])dnl
AC_REQUIRE([_TRIVET_OPENCL_OPTIONS])dnl
_TRIVET_CHECK([opencl], [OpenCL],
  [OPENCL_VERSION OPENCL_CFLAGS OPENCL_LIBS OPENCL_CXX_HEADER], [$1])
AS_IF([test "$have_opencl" = yes], [$2], [$3])
])

# CUDA toolkits hold OpenCL too, so their places are part of this search.
AC_DEFUN([_TRIVET_OPENCL_SEARCH],
[AC_REQUIRE([_TRIVET_CUDA_PLACES])dnl
AC_REQUIRE([_TRIVET_CUDA_NVCC])dnl
AC_REQUIRE([_TRIVET_OPENCL_PLACES])dnl
AC_REQUIRE([_TRIVET_OPENCL_LAYERS])])

AC_DEFUN([_TRIVET_OPENCL_OPTIONS],
[AC_ARG_WITH([opencl],
  [AS_HELP_STRING([--with-opencl=yes|no|auto|DIR], [use OpenCL, or the one in DIR @<:@auto@:>@])])dnl
AC_ARG_VAR([OPENCL_DIR], [OpenCL install to try first])dnl
AC_ARG_VAR([OPENCL_CFLAGS], [compiler flags for OpenCL, in place of a search])dnl
AC_ARG_VAR([OPENCL_LIBS], [linker flags for OpenCL, in place of a search])dnl
])
