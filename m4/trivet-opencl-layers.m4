# trivet-opencl-layers.m4: OpenCL's three layers: headers, loader and vendors' drivers.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 3

AC_DEFUN([_TRIVET_OPENCL_LAYERS], [_TRIVET_EMIT([_trivet_opencl_layers_sh])])

m4_define([_trivet_opencl_layers_sh], [
# Sets want_function.
trivet_opencl_read_question () {
  for pair in $(trivet_fact opencl-functions); do
    ! trivet_at_least "$want_version" "${pair%=*}" || want_function=${pair#*=}
  done
}

trivet_opencl_name_packages () {
  header_packages=$(trivet_fact packages-opencl-headers) loader_packages=$(trivet_fact packages-opencl-loader)
  both_packages="$header_packages; and $loader_packages"
  if test "$target_os" = windows; then
    both_packages=$(trivet_fact packages-opencl-windows)
    header_packages=$both_packages loader_packages=$both_packages
  fi
}

trivet_opencl_examine_prefix () {
  trivet_require_directory "$place"
  include_dirs=$(trivet_places "$place" opencl-include-directories)
  # AMDGPU-PRO has a loader only.
  case $place in */amdgpu-pro) include_dirs=$include_dirs$newline$(trivet_system_include_directories) ;; esac
  trivet_opencl_find_layers "$(trivet_library_directories "$place")"
  trivet_opencl_accept_layers yes
}

# As in CMake's own finder, each layer comes from the first prefix that has it, or else from the system.
trivet_opencl_examine_prefixes () {
  prefixes=$(trivet_split ';' "$1")
  for prefix in $prefixes; do trivet_require_directory "$prefix"; done
  include_dirs=$(trivet_places "$prefixes" opencl-include-directories && trivet_system_include_directories)
  trivet_opencl_find_layers "$(trivet_library_directories "$prefixes" && trivet_system_library_directories)"
  trivet_opencl_accept_layers yes
}

trivet_opencl_examine_system () {
  include_dirs=$(trivet_system_include_directories)
  trivet_opencl_find_layers "$(trivet_system_library_directories)"
  trivet_opencl_accept_layers "${TRIVET_SYSROOT:+yes}"
}

trivet_opencl_examine_framework () {
  header=OpenCL/opencl.h library=OpenCL.framework version=1.2 include_dirs=''
  trivet_at_least $version "$want_version" || trivet_reject old-framework $version "$want_version"
  trivet_opencl_accept '' "-framework${newline}OpenCL" OpenCL/opencl.h
}

# shellcheck disable=SC2086
trivet_opencl_examine_flags () {
  given_cflags=$(printf '%s\n' "${OPENCL_CFLAGS-}" | tr -d '\r' | xargs printf '%s\n')
  given_libs=$(printf '%s\n' "${OPENCL_LIBS:--lOpenCL}" | tr -d '\r' | xargs printf '%s\n')
  for word in $given_libs; do
    test ! -d "$word" || trivet_reject opencl-libs-is-directory "$word"
  done
  include_dirs=$(trivet_lines $given_cflags | sed -n 's/^-I//p')$newline$(trivet_system_include_directories)
  library=$(trivet_flags $given_libs)
  trivet_opencl_find_headers
  trivet_opencl_check_headers
  trivet_opencl_accept "$given_cflags" "$given_libs"
}

# Sets header and version; both are empty if there is no header.
trivet_opencl_find_headers () {
  version=
  # shellcheck disable=SC2086
  header=$(trivet_find_file CL/cl.h $include_dirs) || return 0
  version=$(cat "$header" "${header%/*}/cl_version.h" 2>/dev/null |
    sed -n 's/^#[[:space:]]*define[[:space:]]*CL_VERSION_\([0-9]\)_\([0-9]\).*/\1.\2/p' | sort | sed -n '$p')
}

# A refusal also says how the other layer stands, so that one round mends both.
trivet_opencl_check_headers () {
  loader=${library:-${library_fault:-missing}} packages=$header_packages
  test -n "$library" || packages=$both_packages
  test -n "$header" || trivet_reject no-opencl-headers "$loader" "$packages"
  test -n "$version" || trivet_reject no-opencl-version "$loader" "$packages" "$header"
  trivet_at_least "$version" "$want_version" ||
    trivet_reject old-opencl-headers "$loader" "$packages" "$version" "$want_version"
}

# trivet_opencl_find_layers LIBRARY-DIRECTORIES
trivet_opencl_find_layers () {
  trivet_opencl_find_headers
  trivet_find_library OpenCL "$1" 1
  trivet_opencl_check_headers
  test -n "$library" || trivet_reject no-loader "${library_fault:-libOpenCL is missing}" "$version" \
    "${header%/*}" "$loader_packages$(test "$is_cross" = no || echo ", built for $target_cpu")"
}

# trivet_opencl_accept_layers yes|'': whether the flags must name the directories.
# A CUDA toolkit has a loader too, which -lOpenCL would take wherever that toolkit's -L came first.
# So the flag holds the whole path, in the one form that libtool passes on. gold needs its first slash.
trivet_opencl_accept_layers () {
  cflags='' libs=''
  test -z "$1" || cflags=$(trivet_path_flags -I "${header%/CL/cl.h}") libs=$(trivet_path_flags -L "${library%/*}")
  case $target_os in
    windows | darwin) libs=$libs$newline$(trivet_library_flag "$library") ;;
    *) libs=$libs$newline-L/$newline-l:$library ;;
  esac
  trivet_opencl_accept "$cflags" "$libs"
}

# trivet_opencl_accept CFLAGS LIBS [HEADER]
# shellcheck disable=SC2086
trivet_opencl_accept () {
  trivet_write_program "${3-CL/cl.h}" "$want_function" "#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION ${version%.*}${version#*.}0"
  libs=$2
  trivet_link "$1" "$libs" || trivet_opencl_link_archive "$1"
  for name in $(trivet_fact opencl-cxx-headers); do
    ! cxx_header=$(trivet_find_file "$name" $include_dirs) || break
  done
  trivet_answer OPENCL_VERSION "$version"
  trivet_answer OPENCL_CFLAGS "$(trivet_flags $1)"
  trivet_answer OPENCL_LIBS "$(trivet_flags $libs)"
  trivet_answer OPENCL_HEADER "$header"
  trivet_answer OPENCL_CXX_HEADER "$cxx_header"
  trivet_answer OPENCL_LOADER "$library"
  trivet_note opencl-headers "$header" "$version"
  trivet_note opencl-loader "$library"
  trivet_opencl_report_drivers
  trivet_answer OPENCL_DRIVERS "$(trivet_flags $drivers)"
}

# vcpkg and Conan build the loader as an archive, which has needs of its own. Adds them to libs.
trivet_opencl_link_archive () {
  error=$(trivet_first_error)
  case $library in
    *.a | *.lib)
      libs=$libs$newline$(trivet_fact "opencl-archive-needs-$target_os") && trivet_link "$1" "$libs" && return ;;
  esac
  case $error in
    *ndefined*"$want_function"*) trivet_reject old-loader "$library" "$want_function" "$want_version" "$loader_packages" ;;
    *) trivet_reject opencl-does-not-link "$error" "$both_packages" ;;
  esac
}

trivet_opencl_report_cxx_header () {
  case $1 in
    */opencl.hpp) key='cxx-header' ;;
    '') key='no-cxx-header' ;;
    *) key='old-cxx-header' ;;
  esac
  trivet_note $key "$1" "$(trivet_fact packages-opencl-cxx)"
}

# Sets drivers. They are read from their registrations and never loaded: a build
# needs none, and loading one can hang.
# shellcheck disable=SC2046,SC2086
trivet_opencl_report_drivers () {
  drivers=
  if test "$target_os" != linux || test "$is_cross" = yes; then
    trivet_note drivers-not-examined
  else
    for registration in $(trivet_opencl_registrations); do
      trivet_opencl_note_driver "$(trivet_trim "$(sed q "$registration")")" "$registration"
    done
    for name in $(trivet_split : "${OCL_ICD_FILENAMES-}"); do
      trivet_opencl_note_driver "$name" "OCL_ICD_FILENAMES, which ocl-icd ignores"
    done
    test -n "$drivers" || trivet_note no-drivers
  fi
  test -n "$place" || cxx_header=$(trivet_find_file CL/opencl.hpp $(trivet_system_include_directories))
  trivet_opencl_report_cxx_header "$cxx_header"
}

trivet_opencl_registrations () (
  vendors=${OCL_ICD_VENDORS:-${OPENCL_VENDOR_PATH:-${sysroots##*"$newline"}etc/OpenCL/vendors}}
  # conda's loader reads the registrations of its own prefix.
  test -z "$place" || test ! -d "$place/conda-meta" || test -n "${OCL_ICD_VENDORS-}" ||
    vendors=$place/etc/OpenCL/vendors
  for file in "$vendors" "${vendors%/}"/*.icd; do
    case $file in *.icd) test ! -f "$file" || printf '%s\n' "$file" ;; esac
  done
)

# trivet_opencl_note_driver LIBRARY REGISTRATION
trivet_opencl_note_driver () {
  if trivet_loader_can_find "$1"; then
    drivers=$drivers$1$newline
    trivet_note driver "$1" "$2"
  else
    trivet_note stale-driver "$1" "$2"
  fi
}

# shellcheck disable=SC2046
trivet_loader_can_find () {
  case $1 in
    '') return 1 ;;
    */*) test -f "$1" ;;
    *)
      trivet_find_file "$1" $(trivet_split : "${LD_LIBRARY_PATH-}") $(trivet_library_directories /usr) >/dev/null ||
        (PATH=$PATH:/sbin && ldconfig -p 2>/dev/null) | awk '{ print $1 }' | grep -F -x -e "$1" >/dev/null ;;
  esac
}
])
