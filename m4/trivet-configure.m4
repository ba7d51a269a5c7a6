# trivet-configure.m4: a search in Autoconf's manner: switch, cache and config.log.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

# _TRIVET_CHECK(KIND, NAME, OUTPUTS, MIN-VERSION, [COMPONENTS], [ARCHS])
# ----------------------------------------------------------------------
# Sets have_KIND to yes or no, and substitutes the blank-separated OUTPUTS.
AC_DEFUN([_TRIVET_CHECK],
[AC_REQUIRE([AC_PROG_CC])dnl
AC_REQUIRE([_TRIVET_CONFIGURE])dnl
m4_foreach_w([trivet_output], [$3], [AC_SUBST(trivet_output)])dnl
trivet_restore_inputs m4_normalize([$3])
trivet_read_switch "$with_$1"
AC_MSG_CHECKING([for $2[]m4_ifnblank([$4], [ $4 or later])])
trivet_outcome=1 trivet_report= trivet_cached=
AS_IF([test "$trivet_switch" != no],
  [trivet_ask $1 "$trivet_root" "$4" "m4_normalize([$5])" "$6" >&AS_MESSAGE_LOG_FD])
AS_IF([test $trivet_outcome -eq 0],
  [have_$1=yes
   eval "$trivet_cv_$1_answer"
   AC_MSG_RESULT([$trivet_cached$m4_toupper([$1])_VERSION[]m4_if([$1], [cuda], [ in $CUDA_ROOT])])],
  [have_$1=no
   m4_foreach_w([trivet_output], [$3], [trivet_output= ])
   AS_IF([test "$trivet_switch" = no], [AC_MSG_RESULT([disabled])], [AC_MSG_RESULT([no])])])
AS_IF([test $trivet_outcome -eq 2 || test "$have_$1/$trivet_switch" = no/yes],
  [AC_MSG_ERROR([no usable $2:
$trivet_report])],
  [test -n "$trivet_report"],
  [printf '%s\n' "$trivet_report" >&AS_MESSAGE_FD])
AS_CASE([$m4_toupper([$1])_LIBS], [*'\ '*],
  [AC_MSG_WARN([the path of $2 holds a space, which libtool cannot pass on; with libtool, give --with-$1 a link to it])])
m4_ifdef([AM_CONDITIONAL], [AM_CONDITIONAL(m4_toupper([HAVE_$1]), [test "$have_$1" = yes])])dnl
])

AC_DEFUN([_TRIVET_CONFIGURE],
[AC_REQUIRE([_TRIVET_SEARCH])dnl
_TRIVET_EMIT([_trivet_configure_sh])])

m4_define([_trivet_configure_sh], [
# Sets trivet_switch to yes, no or auto, and trivet_root.
trivet_read_switch () {
  trivet_root=
  case $(trivet_lower "$(trivet_trim "$1")") in
    '' | auto | check) trivet_switch=auto ;;
    yes | on | true) trivet_switch=yes ;;
    no | off | false) trivet_switch=no ;;
    *) trivet_switch=yes trivet_root=$1 ;;
  esac
}

# trivet_restore_inputs VARIABLE...
# Some outputs, such as NVCC, are inputs too. A second check in one configure
# script must see what the user gave, not what the first check found.
trivet_restore_inputs () {
  for trivet_name in "$@"; do
    eval ": \"\${trivet_given_$trivet_name=\${$trivet_name-}}\""
    eval "$trivet_name=\$trivet_given_$trivet_name"
  done
}

# The same question was answered before, and that install is still there.
trivet_is_cached () (
  eval "asked=\${trivet_cv_$1_question-} answer=\${trivet_cv_$1_answer-}"
  test "$asked" = "$trivet_question" || exit 1
  eval "$answer"
  case $1 in
    cuda) test -e "$CUDA_cudart_FILE" ;;
    *) test -e "$OPENCL_HEADER" ;;
  esac
)

# trivet_ask KIND ROOT MIN-VERSION COMPONENTS ARCHS
# Sets trivet_outcome, trivet_report and trivet_cv_KIND_answer, and prints the log.
# The cache holds successes only, so that a fix takes effect at the next run.
trivet_ask () {
  trivet_question=$(printf '%s\n' "$@" "$CC" "$PATH" "${CMAKE_PREFIX_PATH-}" "${CUDAARCHS-}" | cksum)
  if trivet_is_cached "$1"; then
    trivet_outcome=0 trivet_cached='(cached) '
    return
  fi
  trivet_kind=$1 trivet_scratch=$PWD/conftest.trivet
  shift
  rm -rf "$trivet_scratch" && mkdir "$trivet_scratch"
  (
    # A check that found no CUDA has emptied this, and OpenCL may still be there.
    CUDA_ROOT=${CUDA_ROOT:-${trivet_given_CUDA_ROOT-}}
    trivet_search "$trivet_kind" "$trivet_scratch" "$@"
  )
  trivet_outcome=$?
  cat "$trivet_scratch/log" "$trivet_scratch/report"
  trivet_report=$(sed 's/^/  /' "$trivet_scratch/report")
  if test $trivet_outcome -eq 0; then
    trivet_found=$(trivet_answer_as_shell "$trivet_scratch/answer" | tr '\n' ' ')
    eval "trivet_cv_${trivet_kind}_question=\$trivet_question trivet_cv_${trivet_kind}_answer=\$trivet_found"
  fi
  rm -rf "$trivet_scratch"
}
])
