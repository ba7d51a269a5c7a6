# trivet-text.m4: lists, paths and versions, for the toolkit searches.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

AC_DEFUN([_TRIVET_TEXT], [_TRIVET_EMIT([_trivet_text_sh])])

m4_define([_trivet_text_sh], [
# A search runs with IFS set to a newline, so a list is one item a line and a
# path may hold spaces.

trivet_lines () {
  for trivet_line in "$@"; do
    test -z "$trivet_line" || printf '%s\n' "$trivet_line"
  done
}

# The items of a list as people type it: with commas, semicolons or blanks.
trivet_words () {
  test -n "$1" || return 0
  printf '%s\n' "$1" | tr ',; \t\r' '[\n*]' | sed '/^$/d'
}

trivet_lower () {
  printf '%s\n' "$1" | tr '[:upper:]' '[:lower:]'
}

trivet_unique () {
  awk 'length && !seen[$0]++'
}

# trivet_join SEPARATOR ITEM...
trivet_join () (
  separator=$1 joined=
  shift
  for item in "$@"; do
    test -z "$item" || joined=${joined:+$joined$separator}$item
  done
  printf '%s\n' "$joined"
)

# trivet_among ITEM LIST...
trivet_among () (
  wanted=$1
  shift
  for item in "$@"; do
    test "$item" != "$wanted" || exit 0
  done
  exit 1
)

# Flags on one line, escaped for a shell as pkg-config escapes them.
trivet_flags () {
  # shellcheck disable=SC2046
  trivet_join ' ' $(trivet_lines "$@" | sed 's|[[:space:][:punct:]]|\\&|g; s|\\\([_./:=,+@%-]\)|\1|g')
}

# Sorts paths by the numbers in them, so that 12.10 comes before 12.9.
trivet_newest_first () {
  awk '{
    key = ""; rest = $0
    while (match(rest, /[0-9]+/)) {
      key = key substr(rest, 1, RSTART - 1) sprintf("%09d", substr(rest, RSTART, RLENGTH))
      rest = substr(rest, RSTART + RLENGTH)
    }
    print key rest "\t" $0
  }' | sort -r | cut -f 2-
}

# trivet_at_least HAVE WANT, both as X.Y
trivet_at_least () {
  test "${1%.*}" -gt "${2%.*}" ||
    { test "${1%.*}" -eq "${2%.*}" && test "${1#*.}" -ge "${2#*.}"; }
}

# Drops the blanks, carriage return and quotes that scripts leave around a value.
trivet_trim () {
  case $1 in
    *[!A-Za-z0-9/._-]*) printf '%s\n' "$1" | sed 's/^[[:space:]]*//; s/[[:space:]]*$//; s/^"\(.*\)"$/\1/' ;;
    *) printf '%s\n' "$1" ;;
  esac
}

# An absolute path with forward slashes and no final one. Links are kept.
trivet_clean_path () (
  path=$(trivet_trim "$1")
  case $path in
    *\\* | */) path=$(printf '%s\n' "$path" | sed 's|\\|/|g; s|\(.\)//*$|\1|') ;;
  esac
  case $path in
    '') exit ;;
    /*) ;;
    [A-Za-z]:/*) path=$(cygpath -u "$path" 2>/dev/null || printf '%s\n' "$path") ;;
    \~ | \~/*) path=$HOME${path#?} ;;
    *) path=$PWD/$path ;;
  esac
  case $path/ in
    */../*) cd -P "$path" 2>/dev/null && path=$PWD ;;
    *) cd "$path" 2>/dev/null && path=$PWD ;;
  esac
  printf '%s\n' "$path"
)

trivet_real_path () (
  path=$1 hops=0
  while test -h "$path" && test $hops -lt 40; do
    link=$(readlink "$path") hops=$((hops + 1))
    case $link in
      /*) path=$link ;;
      *) path=${path%/*}/$link ;;
    esac
  done
  if test -d "$path"; then
    cd -P "$path" 2>/dev/null && path=$PWD
  elif cd -P "${path%/*}/" 2>/dev/null; then
    path=${PWD%/}/${path##*/}
  fi
  printf '%s\n' "$path"
)

# Those of the arguments that are directories, each under one name only.
trivet_directories () (
  seen='' start=$PWD
  for directory in "$@"; do
    case $directory in '') continue ;; /*) ;; *) directory=$start/$directory ;; esac
    cd -P "$directory" 2>/dev/null || continue
    real=$PWD
    case $newline$seen in *"$newline$real$newline"*) continue ;; esac
    seen=$seen$real$newline
    case $directory in
      */..*) printf '%s\n' "$real" ;;
      *) printf '%s\n' "$directory" ;;
    esac
  done
)

trivet_any_exists () {
  for trivet_path in "$@"; do
    if test -e "$trivet_path" || test -h "$trivet_path"; then return 0; fi
  done
  return 1
}

# trivet_places DIRECTORIES KEY [ARGUMENT...]
# What matches each pattern of a fact under each directory, newest first.
# shellcheck disable=SC2086
trivet_places () (
  directories=$1
  shift
  set -f
  patterns=$(trivet_fact "$@")
  for directory in $directories; do
    for pattern in $patterns; do
      set +f
      set -- "${directory%/}"/$pattern
      set -f
      if test $# -gt 1; then
        trivet_lines "$@" | trivet_newest_first
      elif trivet_any_exists "$1"; then
        printf '%s\n' "$1"
      fi
    done
  done
)

# trivet_holds DIRECTORIES KEY: whether anything matches.
trivet_holds () {
  test -n "$(trivet_places "$@")"
}

# trivet_find_file NAME DIRECTORY...
trivet_find_file () (
  name=$1
  shift
  for directory in "$@"; do
    if test -f "$directory/$name"; then
      printf '%s\n' "$directory/$name"
      exit 0
    fi
  done
  exit 1
)

# trivet_split SEPARATOR TEXT
trivet_split () {
  test -n "$2" || return 0
  printf '%s\n' "$2" | tr "$1" '\n' | sed '/^[[:space:]]*$/d'
}

# The paths of a list with semicolons.
trivet_clean_paths () (
  set -f
  for path in $(trivet_split ';' "$(trivet_trim "$1")"); do trivet_clean_path "$path"; done
)

# The value of a variable whose name the search itself supplies.
trivet_value_of () {
  eval "trivet_trim \"\${$1-}\""
}
])
