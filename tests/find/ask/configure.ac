dnl Puts the question in $ask_kind, $ask_version and $ask_components, and writes
dnl the answer to the file "answer".
AC_INIT([ask], [1])
AC_PROG_CC
flags_before="$CPPFLAGS|$CFLAGS|$LDFLAGS|$LIBS|$IFS"

AS_CASE([$ask_kind],
  [cuda], [
    AS_IF([test -n "$ask_first"], [TRIVET_CHECK_CUDA([$ask_first])])
    TRIVET_CHECK_CUDA([$ask_version], [$ask_components], [found=yes], [found=no])],
  [TRIVET_CHECK_OPENCL([$ask_version], [found=yes], [found=no])])

test "$flags_before" = "$CPPFLAGS|$CFLAGS|$LDFLAGS|$LIBS|$IFS" || AC_MSG_ERROR([the flags were changed])
: >answer
test $found = no || for name in $ask_names; do
  eval "value=\$$name"
  AS_CASE([$name], [*FLAGS | *LIBS], [eval "set -- $value"; value=$*])
  printf '%s=%s\n' "$name" "$value" >>answer
done
AC_OUTPUT
