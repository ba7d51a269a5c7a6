# trivet-kernel.m4: find what is needed to build .trv files.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

# TRIVET_PROG_KERNEL
# ------------------
# For trivet-kernels.am. Substitutes TRIVET_KERNEL, CLANG and
# TRIVET_KERNEL_CUDA, and calls TRIVET_CHECK_CUDA unless the project already has.
# A missing clang or nvcc is reported here, once, and not by every run of the tool.
AC_DEFUN([TRIVET_PROG_KERNEL],
[AC_REQUIRE([AC_PROG_CC])dnl
AC_REQUIRE([PKG_PROG_PKG_CONFIG])dnl
AC_ARG_VAR([TRIVET_KERNEL], [the trivet-kernel that runs on the build machine])dnl
AC_ARG_VAR([TRIVET_KERNELFLAGS], [flags for trivet-kernel, such as --require=cuda,opencl])dnl
AC_ARG_VAR([CLANG], [clang, to check kernels as OpenCL C and stand in for nvcc, or "no"])dnl
trivet_kernel_path=$PATH
AS_IF([test "$cross_compiling" != yes],
  [trivet_kernel_path=`$PKG_CONFIG --variable=bindir trivet 2>/dev/null`$PATH_SEPARATOR$PATH])
AC_PATH_PROG([TRIVET_KERNEL], [trivet-kernel], [], [$trivet_kernel_path])
AS_IF([test -z "$TRIVET_KERNEL"],
  [AC_MSG_ERROR([trivet-kernel was not found; install Trivet, and set PKG_CONFIG_PATH or TRIVET_KERNEL])])
AC_CHECK_PROGS([CLANG], [clang]m4_for([trivet_n], [30], [11], [-1], [ clang-trivet_n]), [no])
AS_IF([test "$CLANG" = no],
  [AC_MSG_NOTICE([there is no clang, so kernels are not checked as OpenCL C])])
AC_PROVIDE_IFELSE([TRIVET_CHECK_CUDA], [], [TRIVET_CHECK_CUDA([12.0])])
trivet_read_switch "$with_cuda"
AC_SUBST([TRIVET_KERNEL_CUDA], [])
AS_IF([test -n "$NVCC"], [],
  [test "$trivet_switch" = no],
  [TRIVET_KERNEL_CUDA=--nvcc=no
   AC_MSG_NOTICE([CUDA is switched off, so kernels get no CUDA code])],
  [test "$CLANG" != no &&
   { "$CLANG" --print-targets || $CLANG --print-targets; } 2>/dev/null | grep nvptx64 >/dev/null],
  [TRIVET_KERNEL_CUDA=--no-toolkit
   AC_MSG_NOTICE([there is no nvcc, so clang makes the CUDA code of kernels])],
  [AC_MSG_NOTICE([there is no nvcc, nor a clang that makes PTX, so kernels get no CUDA code])])
])
