# trivet-search.m4: what the CUDA and OpenCL searches share: candidates, answers, reports.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

# _TRIVET_EMIT(NAME)
# ------------------
# Copies the shell text NAME to the top of configure. m4_defn hands it over
# unexpanded, so $1, $@ and balanced brackets mean what they mean to the shell.
AC_DEFUN([_TRIVET_EMIT], [m4_divert_text([INIT_PREPARE], [m4_defn([$1])])])

AC_DEFUN([_TRIVET_SEARCH],
[AC_REQUIRE([_TRIVET_FACTS])dnl
AC_REQUIRE([_TRIVET_TEXT])dnl
AC_REQUIRE([_TRIVET_TARGET])dnl
_TRIVET_EMIT([_trivet_search_sh])])

m4_define([_trivet_search_sh], [
# trivet_search KIND SCRATCH ROOT MIN-VERSION [COMPONENTS [ARCHS]]
# Leaves three files in SCRATCH: answer (NAME=value lines), report (for people)
# and log. Exits 0 if found, 1 if not, and 2 if the question cannot be met as
# asked. It is a subshell, so none of its variables reaches the caller.
trivet_search () (
  newline='
'
  IFS=$newline LC_ALL=C
  export LC_ALL
  unset CDPATH
  exec </dev/null
  kind=$1 scratch=$2 want_root=$(trivet_trim "$3") origin='' place=''
  for file in answer report log seen marks; do : >"$scratch/$file"; done
  # PREFIX is a common name, and is conda-build's only beside BUILD_PREFIX.
  test -n "${BUILD_PREFIX-}" || unset PREFIX
  trivet_read_min_version "$4"
  "trivet_${kind}_read_question" "${5-}" "${6-}"
  trivet_learn_target
  "trivet_${kind}_search"
)

trivet_read_min_version () {
  want_version=$(trivet_trim "$1" |
    sed 's/^[vV]//; s/^$/0/; s/^[0-9]*$/&.0/; s/^\([0-9]*\.[0-9]*\)\.0$/\1/')
  printf '%s\n' "$want_version" | grep -E '^[0-9]{1,6}\.[0-9]{1,6}$' >/dev/null ||
    trivet_give_up bad-version "$1"
}

trivet_say () {
  printf '%s\n' "$@" >>"$scratch/report"
}

# trivet_answer NAME VALUE
trivet_answer () {
  printf '%s=%s\n' "$1" "$2" >>"$scratch/answer"
}

# trivet_note KEY [ARGUMENT...]: reports a message, with its fix if it has one.
trivet_note () {
  trivet_fact "$@" | sed '1!s/^/  fix: /' >>"$scratch/report"
}

# trivet_give_up KEY [ARGUMENT...]: no candidate could put this right.
trivet_give_up () {
  trivet_note "$@"
  exit 2
}

# trivet_reject KEY [ARGUMENT...]: ends the subshell that examines one candidate.
trivet_reject () {
  trivet_say "$place (from $origin)"
  trivet_fact "$@" | sed '1s/^/  problem: /; 1!s/^/  fix: /' >>"$scratch/report"
  exit 1
}

# A mark outlasts the subshell of the candidate that leaves it.
trivet_mark () {
  echo "$1" >>"$scratch/marks"
}

trivet_is_marked () {
  grep -F -x -e "$1" "$scratch/marks" >/dev/null
}

# trivet_try_variables FUNCTION NAME...: calls it with each variable that is set, and its value.
trivet_try_variables () {
  try=$1
  shift
  for variable in "$@"; do
    eval "test -z \"\${$variable-}\"" || "$try" "$variable" "$(trivet_value_of "$variable")"
  done
}

trivet_prefix_path () {
  case ${CMAKE_PREFIX_PATH-} in
    [A-Za-z]:[/\\]*) trivet_clean_paths "$CMAKE_PREFIX_PATH" ;;
    ?*) trivet_clean_paths "$(printf '%s\n' "$CMAKE_PREFIX_PATH" | tr : ';')" ;;
  esac
}

# trivet_try ORIGIN PLACE FUNCTION [ARGUMENT...]
# Examines a candidate, and ends the search if it is fit.
trivet_try () {
  : >"$scratch/answer"
  if (
    origin=$1 place=$2
    shift 2
    identity=$(trivet_real_path "$place")${2-}
    ! grep -F -x -e "$identity" "$scratch/seen" >/dev/null || exit 1
    printf '%s\n' "$identity" >>"$scratch/seen"
    printf 'trying %s (from %s)\n' "$place" "$origin" >>"$scratch/log"
    "$@"
  ); then
    exit 0
  fi
}

trivet_require_directory () {
  # nvcc and make would both read these characters as syntax.
  case $1 in
    *[\"\$\`\#\*\?]*) trivet_reject path-has-syntax ;;
  esac
  test -e "$1" || trivet_reject path-is-missing "$1" "$origin"
  test -d "$1" || trivet_reject path-is-file "$1"
}

# trivet_run COMMAND...: logs it, and keeps what it printed in $scratch/output.
trivet_run () {
  printf '$ %s\n' "$(trivet_flags "$@")" >>"$scratch/log"
  "$@" >"$scratch/output" 2>&1
  trivet_run_status=$?
  test $trivet_run_status -eq 0 || cat "$scratch/output" >>"$scratch/log"
  return $trivet_run_status
}

# The line of the last command's output that best says why it failed.
trivet_first_error () {
  {
    grep -E -i 'error|fatal|undefined|cannot|not found|not recogni' "$scratch/output"
    cat "$scratch/output"
    echo 'no message'
  } | sed 's/^.*(\.text[^)]*): //; q'
}

# trivet_answer_as_shell FILE: one assignment a line, for eval.
trivet_answer_as_shell () {
  sed "s/'/'\\\\''/g; s/=/='/; s/\$/'/" "$1"
}
])
