# trivet-opencl-layers.m4: OpenCL's three layers: headers, loader and vendors' drivers.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

AC_DEFUN([_TRIVET_OPENCL_LAYERS], [_TRIVET_EMIT([_trivet_opencl_layers_sh])])

m4_define([_trivet_opencl_layers_sh], [
# Sets want_function: one that came with the version asked for, so that linking
# it shows the loader to be new enough.
trivet_opencl_read_question () {
  want_function=clGetPlatformIDs
  for pair in 1.1=clCreateSubBuffer 1.2=clCreateImage 2.0=clCreateCommandQueueWithProperties \
    2.1=clCreateProgramWithIL 2.2=clSetProgramSpecializationConstant 3.0=clCreateBufferWithProperties; do
    ! trivet_at_least "$want_version" "${pair%=*}" || want_function=${pair#*=}
  done
  header_packages='opencl-c-headers (Debian), or opencl-headers (Fedora, Arch, conda)'
  loader_packages='ocl-icd-opencl-dev (Debian), ocl-icd-devel (Fedora), or ocl-icd (Arch, conda)'
}

trivet_opencl_examine_prefix () {
  trivet_require_directory "$place"
  include_dirs=$(trivet_opencl_include_directories "$place")
  # AMDGPU-PRO has a loader only.
  case $place in */amdgpu-pro) include_dirs=$include_dirs$newline$(trivet_system_include_directories) ;; esac
  trivet_opencl_find_layers "$(trivet_library_directories "$place")"
  trivet_opencl_accept "$(trivet_path_flags -I "${header%/CL/cl.h}")" \
    "$(trivet_path_flags -L "${library%/*}" && trivet_library_flag "$library")"
}

trivet_opencl_examine_system () {
  include_dirs=$(trivet_system_include_directories)
  trivet_opencl_find_layers "$(trivet_system_library_directories)"
  if test -n "${TRIVET_SYSROOT-}"; then
    trivet_opencl_accept "-I${header%/CL/cl.h}" "-L${library%/*}$newline$(trivet_library_flag "$library")"
  else
    trivet_opencl_accept '' "$(trivet_library_flag "$library")"
  fi
}

trivet_opencl_examine_framework () {
  header=OpenCL/opencl.h library=OpenCL.framework version=1.2 include_dirs=''
  trivet_at_least $version "$want_version" ||
    trivet_reject "it is OpenCL $version, but $want_version or later is needed" "install the Khronos OpenCL SDK"
  trivet_opencl_accept '' "-framework${newline}OpenCL" OpenCL/opencl.h
}

# shellcheck disable=SC2086
trivet_opencl_examine_flags () {
  given_cflags=$(printf '%s\n' "${OPENCL_CFLAGS-}" | tr -d '\r' | xargs printf '%s\n')
  given_libs=$(printf '%s\n' "${OPENCL_LIBS:--lOpenCL}" | tr -d '\r' | xargs printf '%s\n')
  for word in $given_libs; do
    test ! -d "$word" || trivet_reject "$word is a directory, not a library" \
      "write OPENCL_LIBS='-L$word -lOpenCL', or set OPENCL_DIR to the top of the install"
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
  loader_state="loader: ${library:-${library_fault:-missing}}"
  test -n "$library" || header_packages="$header_packages; and $loader_packages"
  test -n "$header" || trivet_reject "headers: CL/cl.h is missing; $loader_state" "install $header_packages"
  test -n "$version" || trivet_reject "headers: $header names no OpenCL version; $loader_state" \
    "reinstall $header_packages"
  trivet_at_least "$version" "$want_version" ||
    trivet_reject "headers: OpenCL $version, but $want_version or later is needed; $loader_state" \
      "install a newer $header_packages"
}

# trivet_opencl_find_layers LIBRARY-DIRECTORIES
trivet_opencl_find_layers () {
  trivet_opencl_find_headers
  trivet_find_library OpenCL "$1" 1
  trivet_opencl_check_headers
  test -n "$library" || trivet_reject \
    "loader: ${library_fault:-libOpenCL is missing}; headers: OpenCL $version in ${header%/*}" \
    "install $loader_packages$(test "$is_cross" = no || echo ", built for $target_cpu")"
}

# trivet_opencl_accept CFLAGS LIBS [HEADER]
# shellcheck disable=SC2086
trivet_opencl_accept () {
  trivet_write_program "${3-CL/cl.h}" "$want_function" "#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION ${version%.*}${version#*.}0"
  if ! trivet_link "$1" "$2"; then
    case $(trivet_first_error) in
      *ndefined*"$want_function"*)
        trivet_reject "loader: $library lacks $want_function, so it is not OpenCL $want_version" \
          "install a newer $loader_packages" ;;
      *) trivet_reject "a test program does not build: $(trivet_first_error)" \
        "reinstall $header_packages; and $loader_packages" ;;
    esac
  fi
  cxx_header=$(trivet_find_file CL/opencl.hpp $include_dirs || trivet_find_file CL/cl2.hpp $include_dirs ||
    trivet_find_file CL/cl.hpp $include_dirs)
  trivet_answer OPENCL_VERSION "$version"
  trivet_answer OPENCL_CFLAGS "$(trivet_flags $1)"
  trivet_answer OPENCL_LIBS "$(trivet_flags $2)"
  trivet_answer OPENCL_HEADER "$header"
  trivet_answer OPENCL_CXX_HEADER "$cxx_header"
  trivet_answer OPENCL_LOADER "$library"
  trivet_say "OpenCL headers: $header, version $version" "OpenCL loader: $library"
  trivet_opencl_report_drivers
  trivet_answer OPENCL_DRIVERS "$(trivet_flags $drivers)"
}

trivet_opencl_report_cxx_header () {
  cxx_packages='opencl-clhpp-headers (Debian), opencl-headers (Fedora), opencl-clhpp (Arch), or clhpp (conda)'
  case $1 in
    */opencl.hpp) trivet_say "OpenCL C++ header: $1" ;;
    '') trivet_say "OpenCL C++ header: none; CL/opencl.hpp is in $cxx_packages" ;;
    *) trivet_say "OpenCL C++ header: only the older $1; CL/opencl.hpp is in $cxx_packages" ;;
  esac
}

# Sets drivers. They are read from their registrations and never loaded: a build
# needs none, and loading one can hang.
# shellcheck disable=SC2046,SC2086
trivet_opencl_report_drivers () {
  drivers=
  if test "$target_os" != linux || test "$is_cross" = yes; then
    trivet_say "OpenCL drivers: not examined; they come with the system that runs the program"
  else
    for registration in $(trivet_opencl_registrations); do
      trivet_opencl_note_driver "$(trivet_trim "$(sed q "$registration")")" "$registration"
    done
    for name in $(trivet_split : "${OCL_ICD_FILENAMES-}"); do
      trivet_opencl_note_driver "$name" "OCL_ICD_FILENAMES, which ocl-icd ignores"
    done
    test -n "$drivers" || trivet_say "OpenCL drivers: none, so programs build but find no platform here" \
      "  fix: install your GPU vendor's driver, or pocl-opencl-icd (Debian) for the CPU"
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
    trivet_say "OpenCL driver: $1 (from $2)"
  else
    trivet_say "OpenCL driver: '$1' (from $2) is not installed" "  fix: reinstall that driver, or remove the entry"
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
