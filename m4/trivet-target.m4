# trivet-target.m4: the machine that CC builds for, and linking for it.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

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
# shellcheck disable=SC2086
trivet_learn_target () {
  compiler=${CC:-cc}
  test -f "$compiler" || compiler=$(trivet_split_flags "$compiler")
  compiler=$compiler$newline$(trivet_split_flags "${CPPFLAGS-} ${CFLAGS-}")
  link_flags=$(trivet_split_flags "${LDFLAGS-}")
  echo 'int main(void) { return 0; }' >"$scratch/test.c"
  trivet_link || trivet_give_up "the C compiler '${CC:-cc}' cannot link a program: $(trivet_first_error)" \
    "install a C compiler, or correct CC, CFLAGS and LDFLAGS"
  target_elf=$(trivet_elf_kind "$scratch/test.exe")

  trivet_run $compiler -dM -E "$scratch/test.c"
  target_cpu=$(trivet_first_defined __aarch64__=aarch64 __arm__=armv7 __powerpc64__=ppc64le \
    __i386__=i386 __x86_64__=x86_64)
  target_os=$(trivet_first_defined _WIN32=windows __CYGWIN__=windows __APPLE__=darwin \
    __QNX__=qnx __ANDROID__=android __linux__=linux)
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
  od -A n -t u1 -N 20 "$1" 2>/dev/null | tr '\n' ' ' | awk '$1 == 127 && $2 == 69 && NF == 20 {
    machine = $6 == 1 ? $19 + 256 * $20 : 256 * $19 + $20
    name[3] = name[62] = "x86"; name[40] = name[183] = "Arm"; name[20] = name[21] = "POWER"
    print 32 * $5 "-bit " (machine in name ? name[machine] : "machine " machine)
  }'
}

# trivet_library_file NAME DIRECTORY [PREFERRED-MAJOR]
# The plain name if it is there, else a versioned one: wheels have no links.
trivet_library_file () (
  case $target_os/$1 in
    windows/*) set -- "$2/$1.lib" "$2/lib$1.dll.a" "$2/lib$1.a" ;;
    */*_static) set -- "$2/lib$1.a" ;;
    darwin/*) set -- "$2/lib$1.dylib" ;;
    *)
      stem=$2/lib$1.so
      set -- "$stem" "$stem.${3-}"
      # shellcheck disable=SC2046
      trivet_any_exists "$@" || ! trivet_any_exists "$stem".* ||
        set -- $(trivet_lines "$stem".* | grep '\.so\.[0-9]*$' | trivet_newest_first) \
          $(trivet_lines "$stem".* | trivet_newest_first) ;;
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
  library_fault=
  for library_directory in $2; do
    library=$(trivet_library_file "$1" "$library_directory" "${3-}")
    if test -z "$library"; then
      continue
    elif test -d "$library"; then
      library_fault="$library is a directory, not a library"
    elif test ! -e "$library"; then
      library_fault="$library is a link to a missing file"
    elif test ! -s "$library"; then
      library_fault="$library is an empty file"
    else
      library_elf=$(trivet_elf_kind "$library")
      case $library_elf in '' | "${target_elf:-$library_elf}") return 0 ;; esac
      # Like the linker, pass over another machine's library.
      : "${library_fault:=$library is built for $library_elf, but the target is $target_elf}"
      continue
    fi
    break
  done
  library=
  return 1
}

# libtool drops a full path to a versioned library, so such a one goes by -l:NAME.
trivet_library_flag () (
  name=${1##*/}
  case $name in
    lib*.so | lib*.a | lib*.dylib)
      name=${name#lib}
      printf '%s\n' "-l${name%%.*}" ;;
    *) printf '%s\n' "-l:$name" ;;
  esac
)

# trivet_path_flags -I|-L DIRECTORY...
# Naming a system directory would put it ahead of the user's own.
trivet_path_flags () (
  flag=$1
  shift
  for directory in "$@"; do
    case $directory in
      /usr/include | /usr/lib | /usr/lib64 | "/usr/lib/$multiarch") ;;
      *) printf '%s\n' "$flag$directory" ;;
    esac
  done | trivet_unique
)

trivet_soname () {
  {
    "${READELF:-readelf}" -d "$1" || "${OBJDUMP:-objdump}" -p "$1"
  } 2>/dev/null | awk '/SONAME/ { print $NF }' | tr -d '[]'
}

# Where libraries for the target lie under a prefix, in any vendor's habit.
trivet_library_directories () {
  case $target_os/$target_cpu in
    windows/x86_64) trivet_lines "$1/lib/x64" "$1/lib/x86_64" "$1/lib" ;;
    windows/i386) trivet_lines "$1/lib/Win32" "$1/lib/x86" "$1/lib" ;;
    windows/*) trivet_lines "$1/lib/arm64" "$1/lib" ;;
    */i386) trivet_lines "$1/lib/$multiarch" "$1/lib/x86" "$1/lib/Linux32" "$1/lib32" "$1/lib" "$1/lib64" ;;
    *) trivet_lines "$1/lib/$multiarch" "$1/lib/$target_cpu" "$1/lib/Linux64" "$1/lib64" "$1/lib" ;;
  esac
}
])
