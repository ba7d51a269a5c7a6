# trivet-cuda-places.m4: where CUDA toolkits live, and the order to try them in.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

AC_DEFUN([_TRIVET_CUDA_PLACES], [_TRIVET_EMIT([_trivet_cuda_places_sh])])

m4_define([_trivet_cuda_places_sh], [
trivet_cuda_search () {
  if test -n "$want_root"; then
    trivet_cuda_try_named "the root option" "$want_root"
    exit 2
  elif test -n "$(trivet_value_of NVCC)"; then
    trivet_cuda_try_nvcc NVCC "${NVCC-}"
    exit 2
  fi

  for variable in $(trivet_cuda_root_variables); do
    trivet_cuda_try_named "$variable" "$(trivet_value_of "$variable")"
  done
  test -z "${CUDACXX-}" || trivet_cuda_try_nvcc CUDACXX "$CUDACXX"
  for variable in CONDA_PREFIX VIRTUAL_ENV; do
    trivet_cuda_try_inside "$variable" "$(trivet_value_of "$variable")"
  done
  for entry in $(trivet_split : "${PYTHONPATH-}"); do
    trivet_cuda_try_inside PYTHONPATH "$entry"
  done
  for entry in $(trivet_split : "$PATH"); do
    for program in "$entry/nvcc" "$entry/nvcc.exe"; do
      test ! -f "$program" || trivet_cuda_try_nvcc PATH "$program"
    done
  done
  # The installer for Windows leaves one of these behind for each version.
  for variable in $(env | sed -n 's/^\(CUDA_PATH_V[0-9_]*\)=.*/\1/p' | trivet_newest_first) \
    NVSDKCOMPUTE_ROOT NVSDKCUDA_ROOT; do
    trivet_cuda_try_named "$variable" "$(trivet_value_of "$variable")"
  done
  for entry in $(trivet_cuda_usual_places); do
    trivet_cuda_try_inside "the usual places" "$entry"
  done
  for entry in $(trivet_python_package_directories); do
    trivet_cuda_try_inside "Python's packages" "$entry"
  done

  test -s "$scratch/report" || trivet_say \
    "No toolkit is named by CUDA_HOME or its like, on PATH, in the usual places or among Python's packages." \
    "  fix: install one (Debian: nvidia-cuda-toolkit; conda: cuda-toolkit), or set CUDA_HOME to yours"
  test ! -f "$scratch/archs-refused" || exit 2
  exit 1
}

trivet_cuda_root_variables () {
  trivet_lines CUDAToolkit_ROOT CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_TOOLKIT_ROOT_DIR \
    CUDA_INSTALL_PATH EBROOTCUDA NVHPC_CUDA_HOME NVHPC_ROOT NVHPC
}

trivet_cuda_usual_places () (
  for top in $sysroots; do
    trivet_lines "${top}usr/local/cuda"
    trivet_lines "${top}usr/local"/cuda-* | trivet_newest_first
    trivet_lines "${top}opt/cuda"
    trivet_lines "${top}opt"/cuda-* | trivet_newest_first
    trivet_lines "${top}usr" "${top}opt/nvidia/hpc_sdk"
    trivet_lines "${top}Developer/NVIDIA"/CUDA-* | trivet_newest_first
    test "$target_os" != windows || for drive in c cygdrive/c mnt/c; do
      trivet_lines "$top$drive/Program Files/NVIDIA GPU Computing Toolkit/CUDA"
    done
  done
)

trivet_python_package_directories () {
  # -c puts the working directory on the path, where a stray module could be.
  test -n "${TRIVET_SYSROOT-}" || (cd / && python3 -c 'import sys; print("\n".join(sys.path))' 2>/dev/null)
}

trivet_cuda_has_parts () {
  trivet_any_exists "$1/bin/nvcc" "$1/bin/nvcc.exe" "$1/include/cuda_runtime_api.h" \
    "$1"/targets/*/include/cuda_runtime_api.h "$1"/targets/*/lib/libcudart* \
    "$1"/lib*/libcudart* "$1"/lib/*/libcudart* "$1"/lib/*/cudart.lib "$1/cuda_runtime"
}

# The toolkits in a directory: itself, then those of an HPC SDK, of a conda
# environment or an installer for Windows, and of Python's wheels.
trivet_cuda_toolkits_in () (
  case $1 in
    */bin) ! trivet_any_exists "$1/nvcc" "$1/nvcc.exe" || set -- "${1%/bin}" ;;
  esac
  case $1 in
    */compilers) test ! -d "${1%/*}/cuda" || set -- "${1%/*}" ;;
  esac
  for directory in "$1" $(trivet_lines "$1"/cuda/[0-9]* "$1"/[0-9]*/cuda/[0-9]* \
    "$1/Linux_$target_cpu"/[0-9]*/cuda/[0-9]* "$1"/[0-9]*.[0-9]* "$1"/v[0-9]* "$1/Library" \
    "$1"/cu[0-9]* "$1"/nvidia/cu[0-9]* "$1/nvidia" \
    "$1"/lib*/python*/site-packages/nvidia/cu[0-9]* "$1"/lib*/python*/site-packages/nvidia \
    "$1"/Lib/site-packages/nvidia/cu[0-9]* "$1/Lib/site-packages/nvidia" | trivet_newest_first); do
    if trivet_cuda_has_parts "$directory"; then printf '%s\n' "$directory"; fi
  done
)

# trivet_cuda_try_inside ORIGIN DIRECTORY: silent if it holds no sign of CUDA.
trivet_cuda_try_inside () {
  test -d "$2" || return 0
  for toolkit in $(trivet_cuda_toolkits_in "$(trivet_clean_path "$2")"); do
    trivet_try "$1" "$toolkit" trivet_cuda_examine
  done
}

trivet_cuda_list_of_roots () (
  for part in $(trivet_split ';' "$1"); do trivet_clean_path "$part"; done
)

# trivet_cuda_try_named ORIGIN ROOTS: one directory, or Nix's list of them.
trivet_cuda_try_named () {
  test -n "$2" || return 0
  named=$(trivet_cuda_list_of_roots "$2")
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
    listed=$(trivet_cuda_list_of_roots "${CUDAToolkit_ROOT-}")
    # shellcheck disable=SC2086
    test "$listed" != "$toolkit" && trivet_among "$toolkit" $listed || listed=
    # shellcheck disable=SC2086
    trivet_try "$1" "$toolkit" trivet_cuda_examine "$(trivet_join ';' $listed)" "$named"
  elif test -d "$named"; then
    trivet_try "$1" "$named" trivet_reject "it is a directory, not a program" "name nvcc itself"
  else
    trivet_try "$1" "$named" trivet_reject "there is no such program" \
      "set $1 to the path of nvcc alone; flags go in NVCCFLAGS"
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

# The name under targets/ that serves the target, if the toolkit has one.
trivet_cuda_target_in () (
  case $target_os/$target_cpu in
    linux/aarch64)
      names="sbsa-linux${newline}aarch64-linux"
      for top in $sysroots; do
        test ! -f "${top}etc/nv_tegra_release" || names=aarch64-linux$newline$names
      done ;;
    linux/armv7) names=armv7-linux-gnueabihf ;;
    android/*) names=$target_cpu-linux-androideabi ;;
    *) names=$target_cpu-$target_os ;;
  esac
  for name in $names; do
    if test -d "$1/targets/$name"; then
      echo "$name"
      exit
    fi
  done
)

# The licence text that covers libcudart, wherever the packager put it.
trivet_cuda_license () (
  series=$(echo "$version" | tr . -)
  conda_package=$(cat "$root"/conda-meta/cuda-cudart-[0-9]*.json 2>/dev/null |
    sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p')
  set -- "${conda_package:-$root}"/info/licenses/*
  for directory in $prefixes; do
    set -- "$@" "$directory/EULA.txt" "$directory/doc/EULA.txt" "$directory"/LICENSE*
  done
  for directory in "$root"/*/nvidia_cuda_runtime* "$root"/../nvidia_cuda_runtime* \
    "$root"/../../nvidia_cuda_runtime*; do
    set -- "$@" "$directory"/licenses/* "$directory/License.txt"
  done
  set -- "$@" "$root/share/doc/libcudart${version%.*}"*/copyright
  for top in $sysroots; do
    set -- "$@" "${top}usr/share/doc/cuda-cudart-$series/copyright" \
      "${top}usr/share/licenses/cuda-cudart-$series"/* "${top}usr/share/licenses/cuda"/*
  done
  for file in "$@"; do
    if test -f "$file" && grep NVIDIA "$file" >/dev/null; then
      trivet_real_path "$file"
      exit
    fi
  done
)
])
