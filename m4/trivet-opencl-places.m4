# trivet-opencl-places.m4: where OpenCL lives, and the order to try it in.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

AC_DEFUN([_TRIVET_OPENCL_PLACES], [_TRIVET_EMIT([_trivet_opencl_places_sh])])

m4_define([_trivet_opencl_places_sh], [
trivet_opencl_search () {
  if test -n "$want_root"; then
    trivet_opencl_try_named "the root option" "$want_root"
    trivet_opencl_fail 2
  elif test -n "${OPENCL_CFLAGS-}${OPENCL_LIBS-}"; then
    trivet_try "OPENCL_CFLAGS and OPENCL_LIBS" "the given flags" trivet_opencl_examine_flags
    trivet_opencl_fail 2
  fi

  for variable in OPENCL_DIR OpenCL_ROOT OPENCL_ROOT OCL_ROOT; do
    trivet_opencl_try_named $variable "$(trivet_value_of $variable)"
  done
  test "$target_os" != darwin || trivet_try "the compiler" "the OpenCL framework" trivet_opencl_examine_framework
  trivet_try "the compiler's search path" "the system" trivet_opencl_examine_system
  for entry in $(trivet_opencl_pkg_config_prefix); do
    trivet_opencl_try_inside pkg-config "$entry"
  done
  for variable in CONDA_PREFIX ROCM_PATH CMPLR_ROOT ONEAPI_ROOT INTELOCLSDKROOT AMDAPPSDKROOT \
    ATISTREAMSDKROOT $(trivet_cuda_root_variables) NVSDKCOMPUTE_ROOT; do
    for entry in $(trivet_split ';' "$(trivet_value_of "$variable")"); do
      trivet_opencl_try_inside "$variable" "$entry"
    done
  done
  if program=$(command -v nvcc); then
    trivet_opencl_try_inside "nvcc on PATH" "$(trivet_cuda_root_of "$(trivet_nvcc_behind_links "$program")")"
  fi
  for entry in $(trivet_opencl_usual_places) $(trivet_cuda_usual_places); do
    trivet_opencl_try_inside "the usual places" "$entry"
  done
  trivet_opencl_fail 1
}

trivet_opencl_fail () {
  trivet_opencl_report_drivers
  exit "$1"
}

trivet_opencl_usual_places () (
  for top in $sysroots; do
    trivet_lines "${top}opt/rocm"
    trivet_lines "${top}opt"/rocm-* | trivet_newest_first
    trivet_lines "${top}opt/intel/oneapi" "${top}opt/intel/opencl"
    trivet_lines "${top}opt"/AMDAPP* | trivet_newest_first
    trivet_lines "${top}opt/amdgpu-pro" "${top}Developer/GPU Computing"
  done
  trivet_lines "$HOME/NVIDIA_GPU_Computing_SDK"
)

trivet_opencl_pkg_config_prefix () {
  test "$is_cross" = no || test -n "${PKG_CONFIG-}" || return 0
  test -z "${TRIVET_SYSROOT-}" || test -n "${PKG_CONFIG_PATH-}" || return 0
  "${PKG_CONFIG:-pkg-config}" --variable=prefix OpenCL 2>/dev/null | grep -v -x /usr
}

trivet_opencl_include_directories () {
  trivet_directories "$1/include" "$1/include/sycl" "$1/inc"
}

# The prefixes in a directory that hold any part of OpenCL: itself, or the one
# inside a CUDA toolkit, ROCm, oneAPI, conda for Windows or NVIDIA's samples SDK.
# shellcheck disable=SC2046
trivet_opencl_prefixes_in () (
  for top in "$1" $(trivet_cuda_toolkits_in "$1"); do
    cuda_target=$(trivet_cuda_target_in "$top")
    trivet_lines "$top" ${cuda_target:+"$top/targets/$cuda_target"} "$top/cuda_opencl"
  done >"$scratch/prefixes"
  for prefix in $(trivet_directories $(cat "$scratch/prefixes") "$1/opencl" "$1/OpenCL/common" "$1/common" \
    "$1/Library" "$1/linux" "$1/compiler/latest" "$1/compiler/latest/linux" \
    $(trivet_lines "$1"/compiler/[0-9]* "$1"/compiler/[0-9]*/linux | trivet_newest_first)); do
    if trivet_find_file CL/cl.h $(trivet_opencl_include_directories "$prefix") >/dev/null ||
      trivet_any_exists "$prefix"/lib*/libOpenCL.* "$prefix"/lib/*/libOpenCL.* "$prefix"/lib/*/OpenCL.lib; then
      printf '%s\n' "$prefix"
    fi
  done
)

# trivet_opencl_try_inside ORIGIN DIRECTORY: silent if it holds no sign of OpenCL.
trivet_opencl_try_inside () {
  inside=$(trivet_clean_path "$2")
  test -d "$inside" && test "$inside" != /usr || return 0
  for found in $(trivet_opencl_prefixes_in "$inside"); do
    trivet_try "$1" "$found" trivet_opencl_examine_prefix
  done
}

trivet_opencl_try_named () {
  named=$(trivet_clean_path "$2")
  test -n "$named" || return 0
  found_inside=$(trivet_opencl_prefixes_in "$named")
  for found in ${found_inside:-"$named"}; do
    trivet_try "$1" "$found" trivet_opencl_examine_prefix
  done
}

# shellcheck disable=SC2046,SC2086
trivet_system_include_directories () (
  if test -n "${TRIVET_SYSROOT-}"; then
    trivet_directories "${sysroots}usr/local/include" "${sysroots}usr/include"
  else
    trivet_directories $($compiler -E -v -x c /dev/null 2>&1 |
      sed -n '/^#include <\.\.\.>/,/^End of search/s/^ //p')
  fi
)

# shellcheck disable=SC2046,SC2086
trivet_system_library_directories () (
  if test -n "${TRIVET_SYSROOT-}"; then
    trivet_directories $(trivet_library_directories "${sysroots}usr/local") \
      $(trivet_library_directories "${sysroots}usr")
  else
    # The linker searches /usr/local/lib, though the compiler does not list it.
    trivet_directories $(trivet_lines $link_flags | sed -n 's/^-L//p') \
      $(trivet_split : "$($compiler -print-search-dirs 2>/dev/null | sed -n 's/^libraries: =*//p')" | sed 's|/$||') \
      $(test "$is_cross" = yes || trivet_split : "${LIBRARY_PATH-}:/usr/local/lib")
  fi
)
])
