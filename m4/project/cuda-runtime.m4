# TRIVET_BUILD_CUDA: how the CUDA back end gets its runtime. Follows TRIVET_CHECK_CUDA.
AC_DEFUN([TRIVET_BUILD_CUDA], [
AC_ARG_WITH([cudart],
  [AS_HELP_STRING([--with-cudart=bundled|static|system],
    [install libcudart beside the CUDA module (the default), link it in, or use the system's])],
  [], [AS_IF([test "$enable_shared" = yes], [with_cudart=bundled], [with_cudart=static])])
with_cudart=`AS_ECHO(["$with_cudart"]) | tr 'A-Z' 'a-z'`
AS_CASE([$with_cudart], [bundled|static|system], [],
  [AC_MSG_ERROR([--with-cudart=$with_cudart is not bundled, static or system])])

dnl Without a toolkit too, since a module that was built apart may be installed later.
AS_IF([test "$enable_shared" = yes && test $trivet_system != macos],
  [AC_DEFINE_UNQUOTED([TRIVET_CUDA_MODULE], ["trivet-0/cuda$MODULE_SUFFIX"],
    [The CUDA module, from libtrivet.])])

trivet_cuda_summary=no
AS_IF([test $have_cuda = yes], [
  trivet_cuda_summary="$CUDA_VERSION in $CUDA_ROOT, $with_cudart runtime, for $CUDA_ARCHS"
  AC_DEFINE([TRIVET_WITH_CUDA], [1], [Define to build the CUDA back end.])
  AC_DEFINE_UNQUOTED([TRIVET_CUDA_BUILD], ["$CUDA_VERSION for $CUDA_ARCHS"],
    [What the CUDA code is built with. A change here rebuilds the kernels.])
  AS_IF([test "$enable_shared" = yes], [],
    [test $with_cudart != static],
    [AC_MSG_ERROR([--disable-shared needs --with-cudart=static])],
    [dnl Users link the installed copy: the toolkit may be gone, and its libOpenCL hides the system's.
    PC_CUDA_LIBS='-L${libdir}/trivet-0 -lcudart_static'${CUDA_STATIC_LIBS@%:@@%:@*-lcudart_static}])
  AS_IF([test "$enable_shared" = yes && test "$enable_static" = yes],
    [AC_MSG_WARN([this libtrivet.a will have no CUDA; for one that has, use --disable-shared])])
  AS_IF([test $with_cudart = static && test -z "$CUDA_STATIC_LIBS"],
    [AC_MSG_ERROR([the toolkit in $CUDA_ROOT has no libcudart_static.a; install it, or build shared with --with-cudart=bundled])])
  AS_IF([test $with_cudart != system && test -z "$CUDA_LICENSE_FILE"],
    [AC_MSG_WARN([the toolkit in $CUDA_ROOT has no licence text to install beside libcudart; add NVIDIA's before you pass it on])])
])
AC_SUBST([PC_CUDA_LIBS])
AC_SUBST([CUDA_cudart_static_FILE])
AS_IF([test $have_cuda = yes], [CUDART_CHOICE=$with_cudart], [CUDART_CHOICE=none])
AC_SUBST([CUDART_CHOICE])
AM_CONDITIONAL([CUDART_SHIPPED], [test $have_cuda = yes && test $with_cudart != system])
AM_CONDITIONAL([CUDART_ARCHIVE], [test $have_cuda = yes && test "$enable_shared" != yes])
AM_CONDITIONAL([CUDA_MODULE], [test $have_cuda = yes && test "$enable_shared" = yes])
AM_CONDITIONAL([CUDART_BUNDLED], [test $have_cuda = yes && test $with_cudart = bundled])
AM_CONDITIONAL([CUDART_STATIC], [test $with_cudart = static])])
