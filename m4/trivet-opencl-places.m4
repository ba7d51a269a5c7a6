# trivet-opencl-places.m4: where OpenCL lives, and the order to try it in.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

AC_DEFUN([_TRIVET_OPENCL_PLACES], [_TRIVET_EMIT([_trivet_opencl_places_sh])])

m4_define([_trivet_opencl_places_sh], [
trivet_opencl_search () {
  trivet_opencl_name_packages
  outcome=2
  if test -n "$want_root"; then
    trivet_opencl_try_named "the root option" "$want_root"
  elif test -n "${OPENCL_CFLAGS-}${OPENCL_LIBS-}"; then
    trivet_try "OPENCL_CFLAGS and OPENCL_LIBS" "the given flags" trivet_opencl_examine_flags
  else
    outcome=1
    trivet_opencl_try_chosen
    trivet_opencl_try_machine
  fi
  trivet_opencl_report_drivers
  exit $outcome
}

# shellcheck disable=SC2046
trivet_opencl_try_chosen () {
  trivet_try_variables trivet_opencl_try_named $(trivet_fact opencl-first-variables)
  trivet_opencl_try_together CMAKE_PREFIX_PATH "$(trivet_prefix_path)"
  trivet_opencl_try_inside CMAKE_PREFIX_PATH "$(trivet_prefix_path)"
  trivet_try_variables trivet_opencl_try_named $(trivet_fact opencl-root-variables)
  trivet_try_variables trivet_opencl_try_inside PREFIX
}

# shellcheck disable=SC2046
trivet_opencl_try_machine () {
  test "$target_os" != darwin || trivet_try "the compiler" "the OpenCL framework" trivet_opencl_examine_framework
  trivet_try "the compiler's search path" "the system" trivet_opencl_examine_system
  trivet_opencl_try_inside pkg-config "$(trivet_opencl_pkg_config_prefix)"
  for key in opencl-vendor-variables cuda-first-variables cuda-root-variables opencl-last-variables; do
    trivet_try_variables trivet_opencl_try_inside $(trivet_fact $key)
  done
  if program=$(command -v nvcc); then
    trivet_opencl_try_inside "nvcc on PATH" "$(trivet_cuda_root_of "$(trivet_nvcc_behind_links "$program")")"
  fi
  trivet_opencl_try_inside "the usual places" "$(trivet_places "$sysroots" opencl-places &&
    trivet_places "${HOME-}" opencl-home-places && trivet_cuda_usual_places)"
}

trivet_opencl_pkg_config_prefix () {
  test "$is_cross" = no || test -n "${PKG_CONFIG-}" || return 0
  test -z "${TRIVET_SYSROOT-}" || test -n "${PKG_CONFIG_PATH-}" || return 0
  "${PKG_CONFIG:-pkg-config}" --variable=prefix OpenCL 2>/dev/null
}

# The prefixes in a directory that hold any part of OpenCL: itself, or one inside a vendor's tree.
# shellcheck disable=SC2046
trivet_opencl_prefixes_in () (
  for top in "$1" $(trivet_cuda_toolkits_in "$1"); do
    cuda_target=$(trivet_cuda_target_in "$top")
    trivet_lines "$top" ${cuda_target:+"$top/targets/$cuda_target"} "$top/cuda_opencl"
  done >"$scratch/prefixes"
  trivet_opencl_with_signs "$(trivet_directories $(cat "$scratch/prefixes") $(trivet_places "$1" opencl-prefixes-inside))"
)

trivet_opencl_with_signs () (
  for prefix in $1; do
    if trivet_holds "$prefix" opencl-signs; then printf '%s\n' "$prefix"; fi
  done
)

# trivet_opencl_try_together ORIGIN PREFIXES: Conan and Nix give the headers and the loader a prefix each.
trivet_opencl_try_together () {
  found=$(trivet_opencl_with_signs "$2" | grep -v -x /usr) || return 0
  # shellcheck disable=SC2086
  trivet_try "$1" "${found%%"$newline"*}" trivet_opencl_examine_prefixes "$(trivet_join ';' $found)"
}

# trivet_opencl_try_inside ORIGIN DIRECTORIES: silent about those that hold no sign of OpenCL.
trivet_opencl_try_inside () {
  for inside in $(trivet_clean_paths "$2"); do
    if test ! -d "$inside" || test "$inside" = /usr; then continue; fi
    for found in $(trivet_opencl_prefixes_in "$inside"); do
      trivet_try "$1" "$found" trivet_opencl_examine_prefix
    done
  done
}

trivet_opencl_try_named () {
  listed=$(trivet_clean_paths "$2")
  case $listed in *"$newline"*) trivet_opencl_try_together "$1" "$listed" ;; esac
  for named in $listed; do
    found_inside=$(trivet_opencl_prefixes_in "$named")
    for found in ${found_inside:-"$named"}; do
      trivet_try "$1" "$found" trivet_opencl_examine_prefix
    done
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
