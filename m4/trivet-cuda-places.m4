# trivet-cuda-places.m4: where CUDA toolkits live, and the order to try them in.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

AC_DEFUN([_TRIVET_CUDA_PLACES], [_TRIVET_EMIT([_trivet_cuda_places_sh])])

m4_define([_trivet_cuda_places_sh], [
trivet_cuda_search () {
  outcome=2
  if test -n "$want_root"; then
    trivet_cuda_try_named "the root option" "$want_root"
  elif test -n "$(trivet_value_of NVCC)"; then
    trivet_cuda_try_nvcc NVCC "${NVCC-}"
  else
    outcome=1
    trivet_cuda_try_environment
    trivet_cuda_try_machine
  fi

  trivet_cuda_refuse_unknown_components
  test -s "$scratch/report" || case $target_os in
    windows) trivet_note no-cuda-windows ;;
    *) trivet_note no-cuda ;;
  esac
  ! trivet_is_marked archs-refused || outcome=2
  exit $outcome
}

# shellcheck disable=SC2046
trivet_cuda_try_environment () {
  trivet_try_variables trivet_cuda_try_named $(trivet_fact cuda-first-variables)
  # As in CMake, a compiler that is named comes before any prefix.
  test -n "${CUDACXX-}" || trivet_cuda_try_inside CMAKE_PREFIX_PATH "$(trivet_prefix_path)"
  trivet_try_variables trivet_cuda_try_named $(trivet_fact cuda-root-variables)
  if test -n "${CUDACXX-}"; then
    trivet_cuda_try_nvcc CUDACXX "$CUDACXX"
    trivet_cuda_try_inside CMAKE_PREFIX_PATH "$(trivet_prefix_path)"
  fi
  trivet_try_variables trivet_cuda_try_inside $(trivet_fact cuda-environment-variables)
  trivet_cuda_try_inside PYTHONPATH "$(trivet_split : "${PYTHONPATH-}")"
  for entry in $(trivet_split : "$PATH"); do
    for program in "$entry/nvcc" "$entry/nvcc.exe"; do
      test ! -f "$program" || trivet_cuda_try_nvcc PATH "$program"
    done
  done
}

# shellcheck disable=SC2046
trivet_cuda_try_machine () {
  # The installer for Windows leaves one of these behind for each version.
  trivet_try_variables trivet_cuda_try_named \
    $(env | sed -n 's/^\(CUDA_PATH_V[0-9_]*\)=.*/\1/p' | trivet_newest_first) $(trivet_fact cuda-last-variables)
  trivet_cuda_try_inside "the usual places" "$(trivet_cuda_usual_places)"
  trivet_cuda_try_inside "Python's packages" "$(trivet_python_package_directories)"
}

# What matches a fact under Program Files, if the target is Windows.
trivet_windows_places () (
  test "$target_os" = windows || exit 0
  tops=$(trivet_places "$sysroots" program-files)
  test -n "${TRIVET_SYSROOT-}" || for variable in $(trivet_fact program-files-variables); do
    tops=$tops$newline$(trivet_clean_path "$(env | sed -n "s/^$variable=//p")")
  done
  trivet_places "$(printf '%s\n' "$tops" | trivet_unique)" "$1"
)

trivet_cuda_usual_places () {
  trivet_places "$sysroots" cuda-places
  trivet_windows_places cuda-windows-places
}

trivet_python_package_directories () (
  # -c puts the working directory on the path, where a stray module could be.
  test -z "${TRIVET_SYSROOT-}" && cd / || exit 0
  for program in $(trivet_fact python-programs); do
    ! "$program" -c 'import sys; print("\n".join(sys.path))' 2>/dev/null || break
  done
)

# The toolkits in a directory: itself, and then those that it holds.
trivet_cuda_toolkits_in () (
  case $1 in
    */bin) ! trivet_any_exists "$1/nvcc" "$1/nvcc.exe" || set -- "${1%/bin}" ;;
  esac
  case $1 in
    */compilers) test ! -d "${1%/*}/cuda" || set -- "${1%/*}" ;;
  esac
  for directory in "$1" $(trivet_places "$1" cuda-toolkits-inside "$target_cpu" | trivet_newest_first); do
    if trivet_holds "$directory" cuda-signs; then printf '%s\n' "$directory"; fi
  done
)

# trivet_cuda_try_inside ORIGIN DIRECTORIES: silent about those that hold no sign of CUDA.
trivet_cuda_try_inside () {
  for inside in $2; do
    inside=$(trivet_clean_path "$inside")
    test -d "$inside" || continue
    for toolkit in $(trivet_cuda_toolkits_in "$inside"); do
      trivet_try "$1" "$toolkit" trivet_cuda_examine
    done
  done
}

# trivet_cuda_try_named ORIGIN ROOTS: one directory, or Nix's list of them.
trivet_cuda_try_named () {
  test -n "$2" || return 0
  named=$(trivet_clean_paths "$2")
  case $named in
    '') ;;
    *"$newline"*)
      # shellcheck disable=SC2086
      listed_nvcc=$(trivet_find_file bin/nvcc $named) || listed_nvcc=${named%%"$newline"*}
      # shellcheck disable=SC2086
      trivet_try "$1" "${listed_nvcc%/bin/nvcc}" trivet_cuda_examine "$(trivet_join ';' $named)" ;;
    *)
      if test -n "$(trivet_cuda_toolkits_in "$named")"; then
        trivet_cuda_try_inside "$1" "$named"
      else
        trivet_try "$1" "$named" trivet_cuda_examine
      fi ;;
  esac
}

# trivet_cuda_try_nvcc ORIGIN PROGRAM
trivet_cuda_try_nvcc () {
  named=$(trivet_trim "$2")
  case $named in
    */* | *\\*) named=$(trivet_clean_path "$named") ;;
    *) named=$(command -v "$named" || printf '%s\n' "$named") ;;
  esac
  if test -f "$named"; then
    named=$(trivet_nvcc_behind_links "$named")
    toolkit=$(trivet_cuda_root_of "$named")
    # Under Nix, this nvcc's root is one of a list that holds the rest of its toolkit.
    listed=$(trivet_clean_paths "${CUDAToolkit_ROOT-}")
    # shellcheck disable=SC2086
    test "$listed" != "$toolkit" && trivet_among "$toolkit" $listed || listed=
    # shellcheck disable=SC2086
    trivet_try "$1" "$toolkit" trivet_cuda_examine "$(trivet_join ';' $listed)" "$named"
  elif test -d "$named"; then
    trivet_try "$1" "$named" trivet_reject nvcc-is-directory
  else
    trivet_try "$1" "$named" trivet_reject nvcc-is-missing "$1"
  fi
}

# A wrapper script belongs to the toolkit that it fronts, unless the headers
# lie beside the wrapper, as Debian's do.
trivet_cuda_root_of () (
  beside=$(trivet_clean_path "${1%/*}/..")
  here=$(trivet_nvcc_setting "$1" _HERE_)
  fronted=$(trivet_clean_path "${here:-${1%/*}}/..")
  header=$(trivet_real_path "$beside/include/cuda_runtime_api.h")
  case $fronted in
    */lib/nvidia-cuda-toolkit) beside=${fronted%/lib/*} ;;
    *)
      case $header in
        "$fronted"/*) beside=$fronted ;;
        *) test -f "$header" || beside=$fronted ;;
      esac ;;
  esac
  printf '%s\n' "$beside"
)

# The name under targets/ that serves the target, if one of the prefixes has it.
trivet_cuda_target_in () (
  names=$(trivet_fact "cuda-targets-$target_os-$target_cpu") || names=$target_cpu-$target_os
  if test "$target_os/$target_cpu" = linux/aarch64 && trivet_holds "$sysroots" jetson-signs; then
    names=$(trivet_fact cuda-targets-jetson)
  fi
  for prefix in $1; do
    for name in $names; do
      if test -d "$prefix/targets/$name"; then
        echo "$name"
        exit
      fi
    done
  done
)

# The licence text that covers libcudart, wherever the packager put it.
trivet_cuda_license () (
  set --
  # shellcheck disable=SC2013
  for prefix in $prefixes; do
    for package in $(cat "$prefix"/conda-meta/cuda-cudart-[0-9]*.json 2>/dev/null |
      sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p'); do
      set -- "$@" "$package"/info/licenses/*
    done
  done
  for file in "$@" $(trivet_places "$prefixes" cuda-licenses-in-prefix) \
    $(trivet_places "$root" cuda-licenses-in-root "${version%.*}") \
    $(trivet_places "$sysroots" cuda-licenses-in-system "${version%.*}-${version#*.}"); do
    if test -f "$file" && grep NVIDIA "$file" >/dev/null; then
      trivet_real_path "$file"
      exit
    fi
  done
)
])
