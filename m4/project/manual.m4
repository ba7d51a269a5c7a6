# TRIVET_BUILD_MANUAL: the tools that make the reference. A release tarball brings its manual pages.
AC_DEFUN([TRIVET_BUILD_MANUAL], [
AC_ARG_VAR([DOXYGEN], [Doxygen, which reads the headers' comments])
AC_ARG_VAR([SPHINX_BUILD], [sphinx-build, with Breathe, which makes the manual; or no])
AC_CHECK_PROGS([DOXYGEN], [doxygen], [no])
AC_CHECK_PROGS([SPHINX_BUILD], [sphinx-build], [no])
AC_CHECK_PROG([trivet_have_breathe], [breathe-apidoc], [yes], [no])

AS_IF([test -d "$srcdir/redist/man3"],
    [trivet_man_pages=shipped trivet_manual_summary=yes],
  [test "$DOXYGEN" != no && test "$SPHINX_BUILD" != no && test $trivet_have_breathe = yes],
    [trivet_man_pages=made trivet_manual_summary=yes],
  [trivet_man_pages=none trivet_manual_summary='no (they need Doxygen, Sphinx and Breathe)'])
AM_CONDITIONAL([MAKE_MAN_PAGES], [test $trivet_man_pages = made])
AM_CONDITIONAL([HAVE_MAN_PAGES], [test $trivet_man_pages != none])
])
