# trivet-cuda-archs.m4: GPU architectures, in our words and in CMake's.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

AC_DEFUN([_TRIVET_CUDA_ARCHS], [_TRIVET_EMIT([_trivet_cuda_archs_sh])])

m4_define([_trivet_cuda_archs_sh], [
# A code is an architecture with -real, for native code, or -virtual, for PTX.

# Sets want_archs and archs_origin, from the option or else from CMake's variable CUDAARCHS.
trivet_cuda_read_archs () {
  want_archs='' archs_origin='' want_gencode=yes
  if test -n "$(trivet_words "$1")"; then
    want_nvcc=yes
  elif test -n "$(trivet_words "${CUDAARCHS-}")"; then
    archs_origin=' (from CUDAARCHS)'
    set -- "$(trivet_value_of CUDAARCHS)"
  fi
  for word in $(trivet_words "$1" | sed 's/[*?]/_/g'); do
    arch=$(trivet_lower "$word" | sed 's/^sm_*//; s/^compute_//; s/^\([0-9][0-9]*\)\.\([0-9]\)/\1\2/')
    case ${archs_origin:+cmake}/$arch in
      cmake/off | cmake/false | cmake/no | cmake/n | cmake/0) want_gencode=no ;;
      /native) trivet_give_up arch-is-native ;;
      */auto | /all-major) ;;
      *)
        printf '%s\n' "$arch" | grep -E -x >/dev/null \
          'all|all-major|native|present|ptx|[1-9][0-9][0-9]?(-ptx|[af]?(-real|-virtual|[+]ptx)?)' ||
          trivet_give_up arch-is-unknown "$word" "$archs_origin"
        want_archs=$want_archs$arch$newline ;;
    esac
  done
}

# Sets known_archs and codes.
# shellcheck disable=SC2086
trivet_nvcc_choose_archs () {
  # Before CUDA 11 only the help text lists them.
  trivet_run "$nvcc" --list-gpu-code || trivet_run "$nvcc" --help
  known_archs=$(tr -c 'a-z0-9_' '\n' <"$scratch/output" | sed -n 's/^sm_\([0-9][0-9]*\)$/\1/p' | sort -n -u)
  test -n "$known_archs" || trivet_reject no-archs "$nvcc" "$(trivet_cuda_packages nvcc)"
  oldest=${known_archs%%"$newline"*}
  # Code for X.0 runs on every X.y.
  majors=$(trivet_lines $known_archs | awk '!family[int($0 / 10)]++')
  archs=$(trivet_nvcc_expand_archs)
  : "${archs:=$(trivet_nvcc_default_archs)}"
  for arch in $archs; do
    trivet_among "${arch%%[!0-9]*}" $known_archs || trivet_nvcc_refuse_arch "$arch"
  done
  codes=$(trivet_lines $archs | trivet_nvcc_codes | trivet_unique | sort -n)
}

# The wanted architectures, with numbers for words such as all. CMake's words give
# native code, and all but native add the newest family's PTX.
# shellcheck disable=SC2086
trivet_nvcc_expand_archs () (
  for arch in $want_archs; do
    case ${archs_origin:+cmake}/$arch in
      cmake/all) printf '%s-real\n' $known_archs && echo "${majors##*"$newline"}-virtual" ;;
      cmake/all-major) printf '%s-real\n' $majors && echo "${majors##*"$newline"}-virtual" ;;
      cmake/native) trivet_nvcc_present_archs | sed 's/[0-9]$/&-real/' ;;
      /all) echo "$known_archs" ;;
      */present) trivet_nvcc_present_archs ;;
      */ptx) echo "$oldest-ptx" ;;
      *) echo "$arch" ;;
    esac
  done
)

# shellcheck disable=SC2086
trivet_nvcc_default_archs () (
  case $target_cpu/$cuda_target in
    */aarch64*) more=$(trivet_fact arm-archs && trivet_fact jetson-archs) ;;
    aarch64/*) more=$(trivet_fact arm-archs) ;;
    *) more= ;;
  esac
  trivet_lines $known_archs | grep -F -x -e "$majors${more:+$newline$more}" |
    sed 's/$/-real/; $ { p; s/real/virtual/; }'
)

# This machine's GPUs. PTX serves one that is newer than nvcc, and a machine with none.
# shellcheck disable=SC2086
trivet_nvcc_present_archs () (
  gpus=
  if trivet_run nvidia-smi --query-gpu=compute_cap --format=csv,noheader; then
    gpus=$(tr -d ' \r' <"$scratch/output" | sed -n 's/^\([1-9][0-9]*\)\.\([0-9]\)$/\1\2/p' | trivet_unique)
  elif command -v nvidia-smi >/dev/null; then
    trivet_note no-gpu "$(trivet_first_error)"
  fi
  test -n "$gpus" || echo "$oldest-ptx"
  for gpu in $gpus; do
    if trivet_among "$gpu" $known_archs; then
      echo "$gpu"
    elif test "$gpu" -gt "$oldest"; then
      echo "$oldest-ptx" && trivet_note newer-gpu "$version" "$gpu"
    else
      echo "$oldest-ptx" && trivet_note older-gpu "$version" "$gpu"
    fi
  done
)

# In CMake's list a bare number has both codes. In ours it has native code, and the newest has PTX too.
trivet_nvcc_codes () {
  awk -F '[-+]' -v is_cmakes="${archs_origin:+1}" '
    $1 + 0 > newest { newest = $1 + 0 }
    /-(ptx|virtual)$/ { print $1 "-virtual"; next }
    { print $1 "-real" }
    $2 == "ptx" || (NF == 1 && is_cmakes) { print $1 "-virtual"; next }
    NF == 1 { bare[$1 + 0] = 1 }
    END { if (newest in bare) print newest "-virtual" }'
}

trivet_nvcc_refuse_arch () {
  test "$want_nvcc" = no || trivet_mark archs-refused
  # shellcheck disable=SC2086
  trivet_reject arch-is-refused "$version" "$(echo "$1" | sed 's/-real$//; s/-virtual$//; s/+ptx$//')" \
    "$archs_origin" "$(trivet_join ', ' $known_archs)"
}

# The codes in our own words, as nvcc's flags, and as CMake writes them.
# shellcheck disable=SC2046,SC2086
trivet_nvcc_answer_archs () {
  own='' gencode='' for_cmake=''
  for code in $codes; do
    name=${code%-*} number=${code%%[!0-9]*}
    case $code in
      *-real) own=$own$name$newline gencode=$gencode-gencode=arch=compute_$name,code=sm_$name$newline ;;
      *)
        gencode=$gencode-gencode=arch=compute_$name,code=compute_$name$newline
        echo "$codes" | grep -x "${number}[af]*-real" >/dev/null || own=$own$number-ptx$newline ;;
    esac
    if trivet_among "$name-real" $codes && trivet_among "$name-virtual" $codes; then code=$name; fi
    for_cmake=$for_cmake$code$newline
  done
  test "$want_gencode" = yes || gencode='' for_cmake=OFF
  trivet_answer CUDA_ARCHS "$(trivet_join ' ' $(echo "$own" | trivet_unique))"
  trivet_answer CUDA_GENCODE "$(trivet_flags $gencode)"
  trivet_answer CUDA_CMAKE_ARCHS "$(trivet_join ';' $(echo "$for_cmake" | trivet_unique))"
}
])
