# trivet-cuda-nvcc.m4: nvcc, its GPU architectures and a host compiler that it accepts.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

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

# Sets want_archs, from the option or else from CMake's variable CUDAARCHS.
trivet_cuda_read_archs () {
  want_archs='' archs_origin=''
  if test -n "$(trivet_words "$1")"; then
    want_nvcc=yes
  else
    # These two are instructions to CMake; the default list serves for both.
    case $(trivet_lower "$(trivet_value_of CUDAARCHS)") in
      '' | native | off) ;;
      *) archs_origin=' (from CUDAARCHS)' && set -- "$CUDAARCHS" ;;
    esac
  fi
  for word in $(trivet_words "$1" | sed 's/[*?]/_/g'); do
    arch=$(trivet_lower "$word" |
      sed 's/^sm_*//; s/^compute_//; s/-real$//; s/-virtual$//; s/+ptx$//; s/\.\([0-9][af]*\)$/\1/')
    case $arch in
      auto | all-major) ;;
      all | present | ptx | [1-9][0-9]-ptx | [1-9][0-9][0-9]-ptx | \
        [1-9][0-9] | [1-9][0-9][af] | [1-9][0-9][0-9] | [1-9][0-9][0-9][af])
        want_archs=$want_archs$arch$newline ;;
      native) trivet_give_up "the architecture 'native' depends on the GPU of the build machine" \
        "say 'present' for this machine's GPUs, or PTX alone if it has none; or give numbers, like 80,90" ;;
      *) trivet_give_up "'$word'$archs_origin is not a GPU architecture" \
        "give a list of numbers, like 80,90; or all, present or ptx" ;;
    esac
  done
}

# When only libraries were asked for, a missing or unusable nvcc costs a note.
trivet_cuda_check_nvcc () {
  if test -z "$nvcc" && test "$want_nvcc" = no; then
    trivet_say "note: $root has no nvcc, so .cu files cannot be compiled."
  else
    (trivet_nvcc_examine) && return
    test "$want_nvcc" = no || exit 1
    trivet_say "  Its libraries are used all the same, since nvcc was not asked for."
  fi
  for name in NVCC CUDA_NVCCFLAGS CUDA_ARCHS CUDA_GENCODE; do trivet_answer $name ''; done
}

# shellcheck disable=SC2046,SC2086
trivet_nvcc_examine () {
  test -n "$nvcc" || trivet_reject "it has no nvcc (NVIDIA's wheels have it only from CUDA 13)" \
    "install $(trivet_cuda_packages nvcc); or name just the libraries needed, such as cudart, as components"
  trivet_run "$nvcc" --version ||
    trivet_reject "$nvcc does not run: $(trivet_first_error)" "install $(trivet_cuda_packages nvcc) for this machine"
  nvcc_version=$(sed -n 's/.*release \([0-9]*\.[0-9]*\).*/\1/p' "$scratch/output")
  test "$nvcc_version" = "$version" ||
    trivet_reject "its headers are from CUDA $version, but $nvcc is ${nvcc_version:-not nvcc}" \
      "install the compiler and the runtime at one version"

  trivet_nvcc_choose_archs
  nvcc_flags=$(trivet_nvcc_extra_includes)
  trivet_nvcc_choose_host_compiler
  for arch in $(trivet_lines $archs | grep '[af]$'); do
    trivet_run "$nvcc" $nvcc_flags --dryrun "-arch=sm_$arch" -c "$scratch/test.cu" ||
      trivet_nvcc_refuse_arch "$arch"
  done
  trivet_answer NVCC "$nvcc"
  trivet_answer CUDA_NVCCFLAGS "$(trivet_flags $nvcc_flags)"
  trivet_answer CUDA_ARCHS "$(trivet_join ' ' $archs)"
  trivet_answer CUDA_GENCODE "$(trivet_flags $(trivet_nvcc_gencode | trivet_unique))"
}

# Sets known_archs and archs.
# shellcheck disable=SC2086
trivet_nvcc_choose_archs () {
  # Before CUDA 11 only the help text lists them.
  trivet_run "$nvcc" --list-gpu-code || trivet_run "$nvcc" --help
  known_archs=$(tr -c 'a-z0-9_' '\n' <"$scratch/output" | sed -n 's/^sm_\([0-9][0-9]*\)$/\1/p' | sort -n -u)
  test -n "$known_archs" || trivet_reject "$nvcc lists no GPU architecture" "reinstall $(trivet_cuda_packages nvcc)"
  archs=
  for arch in $want_archs; do
    case $arch in
      all) arch=$known_archs ;;
      present) arch=$(trivet_nvcc_present_archs) ;;
      ptx) arch=$(trivet_nvcc_oldest_ptx) ;;
    esac
    archs=$archs$arch$newline
  done
  for arch in $archs; do
    trivet_among "${arch%%[!0-9]*}" $known_archs || trivet_nvcc_refuse_arch "$arch"
  done
  # Code for X.0 runs on every X.y, except on Jetson boards, which need their own.
  test -n "$archs" || archs=$(trivet_lines $known_archs | awk -v target="$cuda_target" '
    !family[int($0 / 10)]++ || (target ~ /^aarch64/ && /^(53|62|72|87|101)$/)')
  archs=$(trivet_lines $archs | trivet_unique | sort -n)
}

trivet_nvcc_oldest_ptx () {
  echo "${known_archs%%"$newline"*}-ptx"
}

# This machine's GPUs. PTX serves one that is newer than nvcc, and a machine with none.
# shellcheck disable=SC2086
trivet_nvcc_present_archs () (
  gpus=
  if trivet_run nvidia-smi --query-gpu=compute_cap --format=csv,noheader; then
    gpus=$(tr -d ' \r' <"$scratch/output" | sed -n 's/^\([1-9][0-9]*\)\.\([0-9]\)$/\1\2/p' | trivet_unique)
  elif command -v nvidia-smi >/dev/null; then
    trivet_say "note: nvidia-smi lists no GPU, so the code is PTX alone. It said: $(trivet_first_error)"
  fi
  test -n "$gpus" || trivet_nvcc_oldest_ptx
  for gpu in $gpus; do
    if trivet_among "$gpu" $known_archs; then
      echo "$gpu"
    else
      trivet_nvcc_oldest_ptx
      outcome='it will use PTX'
      test "$gpu" -gt "${known_archs%%"$newline"*}" || outcome='only an older toolkit can serve it'
      trivet_say "note: nvcc $version does not know this machine's GPU of architecture $gpu; $outcome."
    fi
  done
)

trivet_nvcc_refuse_arch () {
  test "$want_nvcc" = no || : >"$scratch/archs-refused"
  # shellcheck disable=SC2086
  trivet_reject "nvcc $version cannot compile for the architecture $1$archs_origin" \
    "choose from $(trivet_join ', ' $known_archs), or use a toolkit that has $1"
}

# The code that each architecture asks for, and the newest one's PTX for GPUs to come.
trivet_nvcc_gencode () (
  for arch in $archs; do
    number=${arch%%[!0-9]*}
    case $arch in
      *-ptx) echo "-gencode=arch=compute_$number,code=compute_$number" ;;
      *) echo "-gencode=arch=compute_$arch,code=sm_$arch" ;;
    esac
  done
  echo "-gencode=arch=compute_$number,code=compute_$number"
)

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
  for variable in NVCC_CCBIN CUDAHOSTCXX; do
    test -n "$hosts" || hosts=$(trivet_value_of $variable) chosen_by=$variable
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
    : "${first_error:=$(trivet_first_error | sed 's/^.*#error -- //; s/ *The nvcc flag.*//')}"
  done
  trivet_nvcc_refuse_host_compilers
}

trivet_nvcc_note_foreign_objects () {
  object_elf=$(trivet_elf_kind "$scratch/test.o")
  test -z "$object_elf" || test "$object_elf" = "$target_elf" || trivet_say \
    "note: nvcc has no C++ compiler for the target, so it can make fatbins but not objects." \
    "  fix: install one, or name it in CUDAHOSTCXX${first_error:+; the first one tried said: $first_error}"
}

# shellcheck disable=SC2086
trivet_nvcc_refuse_host_compilers () {
  case $first_error in
    *cicc* | *ptxas* | *cudafe* | *fatbinary*)
      trivet_reject "nvcc lacks one of its own programs: $first_error" \
        "reinstall $(trivet_cuda_packages nvcc), with its nvvm package" ;;
  esac
  config=$(trivet_find_file crt/host_config.h $include_dirs || trivet_find_file host_config.h $include_dirs)
  limit=$(sed -n 's/.*gcc versions later than \([0-9][0-9.]*\) .*/\1/p' "$config" 2>/dev/null | sed q)
  trivet_reject \
    "nvcc $version compiles with no host compiler (tried ${chosen_by:+$chosen_by=}$(trivet_join ', ' $hosts)): $first_error" \
    "install g++${limit:+-$limit or an older one}, or set ${chosen_by:-NVCC_CCBIN} to a C++ compiler that this nvcc accepts"
}
])
