# TRIVET_KEEP_FLAGS(VARIABLE, FLAGS): sets and substitutes those flags that the compiler takes.
AC_DEFUN([TRIVET_KEEP_FLAGS], [
AC_CACHE_CHECK([which of $1 the compiler takes], [trivet_cv_$1], [
  trivet_cv_$1=
  trivet_saved_cflags=$CFLAGS
  for trivet_flag in m4_normalize([$2]); do
    CFLAGS="$trivet_saved_cflags -Werror $trivet_flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])],
      [trivet_cv_$1="$trivet_cv_$1 $trivet_flag"])
  done
  CFLAGS=$trivet_saved_cflags])
AC_SUBST([$1], [$trivet_cv_$1])])

# TRIVET_BUILD_FLAGS: compiler flags for Trivet itself.
AC_DEFUN([TRIVET_BUILD_FLAGS], [
AC_REQUIRE([AC_CANONICAL_HOST])
TRIVET_KEEP_FLAGS([WARNING_CFLAGS], [-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef
  -Wformat=2 -Wvla -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
  -Wno-missing-field-initializers])
dnl MinGW's isnan and its kin draw this warning from every double.
AS_CASE([$host_os], [mingw*], [WARNING_CFLAGS="$WARNING_CFLAGS -Wno-float-conversion"])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])

dnl On x86, gcc would clear and copy structs with instructions that take long to start.
TRIVET_KEEP_FLAGS([COPY_CFLAGS], [-mstringop-strategy=libcall])

dnl Where size counts for more than the last percent of speed: no padding, no copies of blocks, and
dnl no second vector loop for a tail.
TRIVET_KEEP_FLAGS([COMPACT_CFLAGS], [-falign-functions=1 -falign-jumps=1
  -freorder-blocks-algorithm=simple --param=vect-epilogues-nomask=0])

dnl Named one by one, so that they outlast the -O2 in CFLAGS, which comes later.
TRIVET_KEEP_FLAGS([VECTOR_CFLAGS],
  [-ftree-vectorize -fvect-cost-model=dynamic -fpeel-loops -fno-trapping-math])

dnl Kernels take roots as language/cpu.h has it, which unoptimised code does by a call.
AC_CACHE_CHECK([whether square roots need libm], [trivet_cv_root_needs_libm],
  [AC_LINK_IFELSE([AC_LANG_SOURCE([[
#if defined(__OPTIMIZE__) && !defined(__clang__)
#pragma GCC optimize("O3", "no-math-errno")
#endif
__attribute__((const)) double sqrt(double);
int main(int argc, char **argv) { return (int)sqrt(argc) + !argv; }]])],
    [trivet_cv_root_needs_libm=no], [trivet_cv_root_needs_libm=yes])])
AS_IF([test $trivet_cv_root_needs_libm = yes], [LIBS="$LIBS -lm"])

AS_CASE([$host_cpu], [x86_64], [trivet_isa_summary="baseline, AVX2, AVX-512"],
  [aarch64|arm64], [trivet_isa_summary="baseline (NEON)"], [trivet_isa_summary=baseline])
AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])

AC_ARG_VAR([CC_FOR_BUILD], [in a cross build, the C compiler for trivet-kernel (default: cc)])
: "${CC_FOR_BUILD:=cc}"
AM_CONDITIONAL([CROSS_BUILD], [test "$cross_compiling" = yes])])
