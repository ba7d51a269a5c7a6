# trivet-target.m4: the machine that CC builds for, and linking for it.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

AC_DEFUN([_TRIVET_TARGET], [_TRIVET_EMIT([_trivet_target_sh])])

m4_define([_trivet_target_sh], [
# The words of a command or of flags, split as configure splits them.
trivet_split_flags () (
  set -f
  IFS=$(printf ' \t\n\r')
  # shellcheck disable=SC2086
  trivet_lines $1
)

# Sets compiler, target_cpu, target_os, target_elf, multiarch, is_mingw,
# is_cross and sysroots. The compiler is asked, not the host triple: -m32 counts too.
# shellcheck disable=SC2046,SC2086
trivet_learn_target () {
  compiler=${CC:-cc}
  test -f "$compiler" || compiler=$(trivet_split_flags "$compiler")
  compiler=$compiler$newline$(trivet_split_flags "${CPPFLAGS-} ${CFLAGS-}")
  link_flags=$(trivet_split_flags "${LDFLAGS-}")
  echo 'int main(void) { return 0; }' >"$scratch/test.c"
  trivet_link || trivet_give_up bad-compiler "${CC:-cc}" "$(trivet_first_error)"
  target_elf=$(trivet_elf_kind "$scratch/test.exe")

  trivet_run $compiler -dM -E "$scratch/test.c"
  target_cpu=$(trivet_first_defined $(trivet_fact cpu-macros))
  target_os=$(trivet_first_defined $(trivet_fact system-macros))
  is_mingw=$(trivet_first_defined __MINGW32__=yes)
  multiarch=$($compiler -print-multiarch 2>/dev/null)
  : "${multiarch:=$target_cpu-linux-gnu}"

  is_cross=yes
  case $target_os/$target_cpu/$(uname -s)/$(uname -m) in
    linux/"$(uname -m)"/Linux/* | darwin/*/Darwin/* | windows/*/*_NT*/* | other/*) is_cross=no ;;
  esac

  # Each sysroot ends in a slash, so that the list can hold the real root.
  if test -n "${TRIVET_SYSROOT-}"; then
    sysroots=$(trivet_clean_path "$TRIVET_SYSROOT")/
  else
    sysroots=$(trivet_directories "$($compiler -print-sysroot 2>/dev/null)" / | sed 's|/*$|/|')
  fi
}

# trivet_first_defined MACRO=WORD...: reads the last command's list of macros.
trivet_first_defined () (
  macros=$(cat "$scratch/output")
  for pair in "$@"; do
    case $macros in *"#define ${pair%=*} "*) echo "${pair#*=}" && exit ;; esac
  done
  echo other
)

# trivet_write_program HEADERS FUNCTIONS [PROLOGUE]: a program that needs them all.
trivet_write_program () (
  exec >"$scratch/test.c"
  trivet_lines "${3-}"
  for header in $1; do echo "#include <$header>"; done
  echo 'void (*volatile needed)(void);'
  echo 'int main(void) {'
  for name in $2; do echo "  needed = (void (*)(void)) $name;"; done
  echo '  return 0;'
  echo '}'
)

# trivet_link [CFLAGS [LIBS]]: the program is never run. The candidate's -I and
# -L come before the user's, and -w keeps -Werror from judging vendors' headers.
# shellcheck disable=SC2086
trivet_link () (
  command='' options=''
  for word in $compiler; do
    case $options$word in
      -*) options=$options$word$newline ;;
      *) command=$command$word$newline ;;
    esac
  done
  trivet_run $command ${1-} $options -w -o "$scratch/test.exe" "$scratch/test.c" ${2-} $link_flags
)

# Prints the like of "64-bit x86" for an ELF file, and nothing for any other.
trivet_elf_kind () {
  od -A n -t u1 -N 20 "$1" 2>/dev/null | tr '\n' ' ' |
    awk -v names="$(trivet_fact elf-machines | tr '\n' =)" '$1 == 127 && $2 == 69 && NF == 20 {
    machine = $6 == 1 ? $19 + 256 * $20 : 256 * $19 + $20
    for (i = split(names, words, "=") - 1; i > 0; i -= 2) name[words[i - 1]] = words[i]
    print 32 * $5 "-bit " (machine in name ? name[machine] : "machine " machine)
  }'
}

# trivet_library_file NAME DIRECTORY [PREFERRED-MAJOR]
# The plain name if it is there, else a versioned one, since wheels have no links, else an archive.
trivet_library_file () (
  case $target_os/$1 in
    *.a) set -- "$2/lib$1" ;;
    windows/*) set -- "$2/$1.lib" "$2/lib$1.dll.a" "$2/lib$1.a" ;;
    darwin/*) set -- "$2/lib$1.dylib" "$2/lib$1.a" ;;
    *)
      stem=$2/lib$1.so
      set -- "$stem" "$stem.${3-}"
      # shellcheck disable=SC2046
      trivet_any_exists "$@" || ! trivet_any_exists "$stem".* ||
        set -- $(trivet_lines "$stem".* | grep '\.so\.[0-9]*$' | trivet_newest_first) \
          $(trivet_lines "$stem".* | trivet_newest_first)
      set -- "$@" "${stem%.so}.a" ;;
  esac
  for file in "$@"; do
    if trivet_any_exists "$file"; then
      printf '%s\n' "$file"
      exit
    fi
  done
)

# trivet_find_library NAME DIRECTORIES [PREFERRED-MAJOR]
# Sets library. Failing that, sets library_fault, which is empty if no file was there.
trivet_find_library () {
  library_fault='' library_is_foreign=no
  for library_directory in $2; do
    library=$(trivet_library_file "$1" "$library_directory" "${3-}")
    if test -z "$library"; then
      continue
    elif test -d "$library"; then
      library_fault=$(trivet_fact library-is-directory "$library")
    elif test ! -e "$library"; then
      library_fault=$(trivet_fact library-is-dangling "$library")
    elif test ! -s "$library"; then
      library_fault=$(trivet_fact library-is-empty "$library")
    else
      library_elf=$(trivet_elf_kind "$library")
      case $library_elf in '' | "${target_elf:-$library_elf}") return 0 ;; esac
      # Like the linker, pass over another machine's library.
      : "${library_fault:=$(trivet_fact library-is-foreign "$library" "$library_elf" "$target_elf")}"
      library_is_foreign=yes
      continue
    fi
    library_is_foreign=no
    break
  done
  library=
  return 1
}

# libtool drops a full path to a versioned library, so such a one goes by -l:NAME.
trivet_library_flag () (
  name=${1##*/}
  stem=${name#lib}
  case $name in
    lib*.dll.a) flag=-l${stem%.dll.a} ;;
    lib*.so | lib*.dylib) flag=-l${stem%.*} ;;
    lib*.a) if test -e "${1%.a}.so"; then flag=-l:$name; else flag=-l${stem%.a}; fi ;;
    *) flag=-l:$name ;;
  esac
  printf '%s\n' "$flag"
)

# trivet_path_flags -I|-L DIRECTORY...
# Naming a system directory would put it ahead of the user's own.
trivet_path_flags () (
  flag=$1 system=$(trivet_fact system-directories "$multiarch")
  shift
  for directory in "$@"; do
    case $newline$system$newline in
      *"$newline$directory$newline"*) ;;
      *) printf '%s\n' "$flag$directory" ;;
    esac
  done | trivet_unique
)

trivet_soname () {
  {
    "${READELF:-readelf}" -d "$1" || "${OBJDUMP:-objdump}" -p "$1"
  } 2>/dev/null | awk '/SONAME/ { print $NF }' | tr -d '[]'
}

# Where libraries for the target lie under some prefixes, in any vendor's habit.
trivet_library_directories () (
  for suffix in "-$target_os-$target_cpu" "-$target_os" "-$target_cpu" ''; do
    ! trivet_fact "libraries$suffix" >/dev/null || break
  done
  trivet_places "$1" "libraries$suffix" "$multiarch" "$target_cpu"
)
])
