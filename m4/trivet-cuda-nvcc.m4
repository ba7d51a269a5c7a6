# trivet-cuda-nvcc.m4: nvcc, and a host compiler that it accepts.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 3

AC_DEFUN([_TRIVET_CUDA_NVCC], [_TRIVET_EMIT([_trivet_cuda_nvcc_sh])])

m4_define([_trivet_cuda_nvcc_sh], [
# nvcc looks for its profile beside the name it was called by, so a link to it
# is followed. A link to something else, such as ccache, is kept.
trivet_nvcc_behind_links () (
  real=$1
  test ! -h "$1" || real=$(trivet_real_path "$1")
  case ${real##*/} in
    nvcc*) printf '%s\n' "$real" ;;
    *) printf '%s\n' "$1" ;;
  esac
)

# trivet_nvcc_setting NVCC NAME: a value from its profile. A dry run needs a host
# compiler of some kind, so the C compiler stands in if there is no gcc.
trivet_nvcc_setting () {
  : >"$scratch/empty.cu"
  {
    "$1" --dryrun -c "$scratch/empty.cu" ||
      "$1" --dryrun -ccbin "${compiler%%"$newline"*}" -c "$scratch/empty.cu"
  } 2>&1 | tr -d '\r' | sed -n "s/^#[$] $2=//p" | sed -n '$p'
}

# trivet_nvcc_directories SETTING -I|-L
trivet_nvcc_directories () (
  for directory in $(trivet_nvcc_setting "$nvcc" "$1" |
    awk -F '"' '{ for (i = 1; i <= NF; i++) { if (i % 2) gsub(/ +/, "\n", $i); print $i } }' |
    sed -n "s/^$2//p"); do
    trivet_real_path "$directory"
  done
)

# When only libraries were asked for, a missing or unusable nvcc costs a note.
trivet_cuda_check_nvcc () {
  if test -z "$nvcc" && test "$want_nvcc" = no; then
    trivet_note no-nvcc-needed "$root"
  else
    (trivet_nvcc_examine) && return
    test "$want_nvcc" = no || exit 1
    trivet_say "  $(trivet_fact libraries-serve)"
  fi
  for name in NVCC CUDA_NVCCFLAGS CUDA_ARCHS CUDA_GENCODE CUDA_CMAKE_ARCHS; do trivet_answer $name ''; done
}

# shellcheck disable=SC2046,SC2086
trivet_nvcc_examine () {
  test -n "$nvcc" || trivet_reject no-nvcc "$(trivet_cuda_packages nvcc)"
  trivet_run "$nvcc" --version ||
    trivet_reject nvcc-does-not-run "$nvcc" "$(trivet_first_error)" "$(trivet_cuda_packages nvcc)"
  nvcc_version=$(sed -n 's/.*release \([0-9]*\.[0-9]*\).*/\1/p' "$scratch/output")
  test "$nvcc_version" = "$version" || trivet_reject mixed-nvcc "$version" "$nvcc" "${nvcc_version:-not nvcc}"

  trivet_nvcc_choose_archs
  nvcc_flags=$(trivet_nvcc_extra_includes)
  trivet_nvcc_choose_host_compiler
  for arch in $(echo "$codes" | sed -n 's/\([af]\)-.*/\1/p' | trivet_unique); do
    trivet_run "$nvcc" $nvcc_flags --dryrun "-arch=sm_$arch" -c "$scratch/test.cu" ||
      trivet_nvcc_refuse_arch "$arch"
  done
  trivet_answer NVCC "$nvcc"
  trivet_answer CUDA_NVCCFLAGS "$(trivet_flags $nvcc_flags)"
  trivet_nvcc_answer_archs
}

# -I for each of the toolkit's directories that nvcc does not add by itself.
# shellcheck disable=SC2086
trivet_nvcc_extra_includes () (
  known=$(trivet_nvcc_directories INCLUDES -I)
  for directory in $used_include_dirs; do
    real=$(trivet_real_path "$directory")
    trivet_among "${real%/cccl}" $known || trivet_path_flags -I "$directory"
  done | trivet_unique
)

# The host compilers to try, best first; "default" is nvcc's own choice.
trivet_nvcc_host_compilers () (
  cxx=$(trivet_split_flags "${CXX-}" | grep -E -v '^-|(cache|distcc)$' | sed q)
  test ! -f "${CXX-}" || cxx=$CXX
  if cxx=$(command -v "${cxx:-g++}") &&
    test "$(trivet_real_path "$cxx")" != "$(trivet_real_path "$(command -v g++)")"; then
    trivet_lines "$cxx"
  fi
  # shellcheck disable=SC2086
  test "$is_cross" = no || trivet_programs_named "$($compiler -dumpmachine 2>/dev/null)-g++"
  echo default
  trivet_windows_places cl-places
  trivet_programs_named g++
  for program in "$root"/bin/*-g++; do
    test "$root" = /usr || test ! -x "$program" || trivet_lines "$program"
  done
  trivet_programs_named clang++
)

# NAME and each NAME-N on PATH, newest first.
trivet_programs_named () (
  for directory in $(trivet_split : "$PATH"); do
    for program in "$directory/$1" "$directory/$1"-[0-9]*; do
      test ! -x "$program" || printf '%s\n' "${program##*/}"
    done
  done | trivet_unique | trivet_newest_first | while read -r program; do command -v "$program"; done
)

# Adds -ccbin to nvcc_flags if need be. Only a real compile tells: a compiler
# inside the version limit can still have headers that nvcc cannot read.
# shellcheck disable=SC2086
trivet_nvcc_choose_host_compiler () {
  cat >"$scratch/test.cu" <<'SOURCE'
__global__ void mark(int *flag) { *flag = 1; }
void launch(int *flag) { mark<<<1, 1>>>(flag); }
SOURCE
  hosts='' chosen_by='' first_error=''
  for variable in $(trivet_fact host-compiler-variables); do
    test -n "$hosts" || hosts=$(trivet_value_of "$variable") chosen_by=$variable
  done
  test -n "$hosts" || hosts=$(trivet_nvcc_host_compilers | trivet_unique) chosen_by=''
  for host_compiler in $hosts; do
    ccbin=-ccbin$newline$host_compiler
    test "$host_compiler" != default || ccbin=
    # shellcheck disable=SC2046
    if trivet_run "$nvcc" $ccbin $nvcc_flags $(trivet_split_flags "${NVCCFLAGS-}") \
      -c "$scratch/test.cu" -o "$scratch/test.o"; then
      nvcc_flags=$ccbin$newline$nvcc_flags
      trivet_nvcc_note_foreign_objects
      return
    fi
    : "${first_error:=$(trivet_first_error | sed 's/^.*#error:*  *-- //; s/ *The nvcc flag.*//')}"
  done
  trivet_nvcc_refuse_host_compilers
}

trivet_nvcc_note_foreign_objects () {
  object_elf=$(trivet_elf_kind "$scratch/test.o")
  test -z "$object_elf" || test "$object_elf" = "$target_elf" ||
    trivet_note foreign-objects "${first_error:+$(trivet_fact first-host-compiler "$first_error")}"
}

# shellcheck disable=SC2086
trivet_nvcc_refuse_host_compilers () {
  case $first_error in
    *cicc* | *ptxas* | *cudafe* | *fatbinary*)
      trivet_reject nvcc-lacks-program "$first_error" "$(trivet_cuda_packages nvcc)" ;;
  esac
  config=$(trivet_find_file crt/host_config.h $include_dirs || trivet_find_file host_config.h $include_dirs)
  limit=$(sed -n 's/.*gcc versions later than \([0-9][0-9.]*\) .*/\1/p' "$config" 2>/dev/null | sed q)
  case $nvcc/$limit in
    *.exe/*) remedy=any-cl ;;
    */) remedy=any-gcc ;;
    *) remedy=older-gcc ;;
  esac
  trivet_reject no-host-compiler "$version" "${chosen_by:+$chosen_by=}$(trivet_join ', ' $hosts)" \
    "$first_error" "$(trivet_fact $remedy "$limit")" "${chosen_by:-NVCC_CCBIN}"
}
])
