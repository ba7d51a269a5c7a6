# TRIVET_BUILD_PLATFORM: what differs between operating systems. Follows LT_INIT.
# Sets trivet_own_folder, which is how a run path names the folder of the file that holds it, as
# make must see it. Windows has no run paths.
AC_DEFUN([TRIVET_BUILD_PLATFORM], [
AC_REQUIRE([AC_CANONICAL_HOST])
AS_CASE([$host_os],
  [mingw*], [trivet_system=windows trivet_own_folder= MODULE_SUFFIX=.dll],
  [darwin*], [trivet_system=macos trivet_own_folder=@loader_path MODULE_SUFFIX=.so],
  [trivet_system=elf trivet_own_folder='$$ORIGIN' MODULE_SUFFIX=.so])
AC_SUBST([MODULE_SUFFIX])
AM_CONDITIONAL([WINDOWS], [test $trivet_system = windows])
AM_CONDITIONAL([ELF], [test $trivet_system = elf])

AS_IF([test $trivet_system = windows], [TRIVET_BUILD_FOR_WINDOWS], [
  AC_SEARCH_LIBS([dlopen], [dl])
  AC_SEARCH_LIBS([pthread_sigmask], [pthread])
  AC_SEARCH_LIBS([pthread_create], [pthread])])
AM_CONDITIONAL([WINDOWS_DLL], [test $trivet_system = windows && test "$enable_shared" = yes])
AM_CONDITIONAL([HAVE_LLVM_DLLTOOL], [test -n "$LLVM_DLLTOOL"])

dnl Libtool names a library by where it will be installed, and then the tree could not be moved.
AS_IF([test $trivet_system = macos],
  [archive_cmds=`AS_ECHO(["$archive_cmds"]) | sed 's|-install_name .rpath/|-install_name @rpath/|'`])])

AC_DEFUN([TRIVET_BUILD_FOR_WINDOWS], [
AS_IF([test "$host_cpu" != x86_64],
  [AC_MSG_ERROR([on Windows, Trivet is for x86-64 only; use --host=x86_64-w64-mingw32])])

AC_CHECK_TOOL([WINDRES], [windres], [windres])

dnl LLVM's writes the short form of import library, which is the one that Microsoft's tools make.
AC_ARG_VAR([LLVM_DLLTOOL], [llvm-dlltool, which makes trivet.lib for Microsoft's linker])
AC_CHECK_PROGS([LLVM_DLLTOOL], [llvm-dlltool m4_for([n], [40], [11], [-1], [llvm-dlltool-n ])])
AS_IF([test -z "$LLVM_DLLTOOL" && test "$enable_shared" = yes],
  [AC_MSG_WARN([there is no llvm-dlltool, so there will be no trivet.lib for Visual Studio; install LLVM, or make it from trivet.def])])

dnl Or the DLL would need gcc's own DLLs. Libtool would take a plain -static as meant for itself.
AC_SUBST([COMPILER_RUNTIME_LDFLAGS], [-Wc,-static])

dnl gcc spills AVX registers with aligned moves, to a stack that it does not align: its bug 54412.
AC_CHECK_DECL([__clang__], [], [
  trivet_unaligned=-Wa,-muse-unaligned-vector-move
  TRIVET_KEEP_FLAGS([AVX_CFLAGS], [$trivet_unaligned])
  AS_IF([test -z "$AVX_CFLAGS"],
    [AC_MSG_ERROR([gcc's AVX code for Windows is safe only with binutils 2.38 or later; upgrade them, or use clang])])])])
