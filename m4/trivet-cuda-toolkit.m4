# trivet-cuda-toolkit.m4: whether one candidate is a whole, fit CUDA toolkit.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 2

AC_DEFUN([_TRIVET_CUDA_TOOLKIT], [_TRIVET_EMIT([_trivet_cuda_toolkit_sh])])

m4_define([_trivet_cuda_toolkit_sh], [
trivet_cuda_read_question () {
  trivet_cuda_read_components "$1"
  trivet_cuda_read_archs "$2"
}

# trivet_cuda_examine [MORE-PREFIXES [NVCC]]: examines $place.
# Every part is looked for as a file of the toolkit before anything is compiled,
# or the compiler's own search path could fill a gap from another toolkit.
trivet_cuda_examine () {
  root=$place nvcc=${2-} cuda_target=''
  case $root in
    */targets/*-*) test ! -d "$root/include" || cuda_target=${root##*/} root=${root%/targets/*} ;;
  esac
  prefixes=$root$newline$(trivet_split ';' "${1-}")
  for prefix in $prefixes; do trivet_require_directory "$prefix"; done
  trivet_cuda_refuse_lookalikes
  trivet_cuda_join_conda_build
  trivet_cuda_locate_parts
  trivet_cuda_check_headers
  trivet_answer CUDA_VERSION "$version"
  trivet_answer CUDA_ROOT "$root"
  trivet_cuda_add_outlying_parts
  trivet_cuda_resolve_components
  trivet_cuda_check_libraries
  trivet_cuda_check_nvcc
  trivet_answer CUDA_LICENSE_FILE "$(trivet_cuda_license)"
}

trivet_cuda_refuse_lookalikes () {
  ! trivet_holds "$root" samples-sdk-signs || trivet_reject samples-sdk
  case $root in
    */lib/cuda | */lib/nvidia-cuda-toolkit)
      test -f "$root/include/cuda_runtime_api.h" || trivet_reject debian-decoy "${root%/lib/*}" ;;
  esac
}

# conda-build keeps nvcc in one prefix, and the target's libraries in another.
# shellcheck disable=SC2086
trivet_cuda_join_conda_build () {
  test -n "${PREFIX-}" || return 0
  pair=
  for prefix in "$PREFIX" "${BUILD_PREFIX-}"; do
    prefix=$(trivet_clean_path "$prefix")
    test ! -d "$prefix/Library" || prefix=$prefix/Library
    pair=${pair:+$pair$newline}$prefix
  done
  test "$(trivet_directories $pair "$root")" = "$pair" || return 0
  prefixes=$pair
  ! trivet_holds "$prefix" nvcc-files || root=$prefix
}

# Sets nvcc, include_dirs and library_dirs.
# shellcheck disable=SC2046,SC2086
trivet_cuda_locate_parts () {
  # The wheels for CUDA 12 have a prefix for each package.
  test ! -d "$root/cuda_runtime" ||
    prefixes=$(trivet_directories "$root" "$root/cuda_runtime" "$root"/* | grep -v '/cu[0-9]*$')
  if test -z "$nvcc"; then
    nvcc=$(trivet_nvcc_behind_links "$(trivet_places "$root$newline$prefixes" nvcc-files | sed q)")
  fi
  : "${cuda_target:=$(trivet_cuda_target_in "$prefixes")}"
  include_dirs='' library_dirs=''
  trivet_cuda_add_prefixes $prefixes

  # A layout that is not listed: ask nvcc, and failing that look around.
  if test -n "$nvcc"; then
    include_dirs=$(trivet_directories $include_dirs $(trivet_cuda_own_directories INCLUDES -I))
    library_dirs=$(trivet_directories $library_dirs $(trivet_cuda_own_directories LIBRARIES -L))
  fi
  if ! trivet_find_file cuda_runtime_api.h $include_dirs >/dev/null; then
    include_dirs=$include_dirs$newline$(trivet_cuda_sole_directory_with cuda_runtime_api.h)
  fi
  if ! trivet_find_library cudart "$library_dirs"; then
    library_dirs=$library_dirs$newline$(trivet_cuda_sole_directory_with 'libcudart.so*')
  fi
}

# shellcheck disable=SC2046,SC2086
trivet_cuda_add_prefixes () {
  for prefix in "$@"; do
    include_dirs=$(trivet_directories $include_dirs \
      ${cuda_target:+"$prefix/targets/$cuda_target/include"} "$prefix/include")
    library_dirs=$(trivet_directories $library_dirs \
      ${cuda_target:+"$prefix/targets/$cuda_target/lib"} $(trivet_library_directories "$prefix"))
  done
}

# The directories that nvcc reports. Those outside the root count only when the
# root has no runtime of its own, since they may be another toolkit's.
trivet_cuda_own_directories () (
  inside=
  ! trivet_holds "$root" cuda-runtime-signs || inside=$(trivet_real_path "$root")
  for directory in $(trivet_nvcc_directories "$1" "$2"); do
    case $directory in
      */stubs) ;;
      */targets/*) test -n "$cuda_target" || printf '%s\n' "$directory" | grep -F -e "$inside/" ;;
      "$inside"/*) printf '%s\n' "$directory" ;;
    esac
  done
)

trivet_cuda_sole_directory_with () (
  case $root in / | /usr | "$HOME") exit ;; esac
  found=$(find "$root/" -maxdepth 4 -name "$1" ! -path '*/stubs/*' ! -path "$root/targets/*" 2>/dev/null |
    sed 's|/[^/]*$||' | trivet_unique)
  case $found in *"$newline"*) ;; *) trivet_lines "$found" ;; esac
)

# Sets version, and starts used_include_dirs.
# shellcheck disable=SC2086
trivet_cuda_check_headers () {
  used_include_dirs=
  if test -d "$root/targets" && test -z "$cuda_target" && test "$is_cross" = yes; then
    trivet_reject no-target-files "$target_cpu" "$target_os"
  fi
  trivet_cuda_need_header cuda_runtime_api.h cudart
  version=$(awk '$1 == "#define" && $2 == "CUDART_VERSION" {
    print int($3 / 1000) "." int($3 % 1000 / 10); exit }' "$header")
  test -n "$version" || trivet_reject no-cuda-version "$header" "$(trivet_cuda_packages cudart)"
  trivet_at_least "$version" "$want_version" || trivet_reject old-cuda "$version" "$want_version"
  if grep 'include *"crt/host_defines.h"' "$header" >/dev/null; then
    trivet_cuda_need_header crt/host_defines.h crt
  fi

  # nvcc adds CCCL by itself; a plain C++ compiler does not.
  for directory in $include_dirs; do
    for cccl in "$directory" $(trivet_places "$directory" cccl-directories); do
      test ! -f "$cccl/nv/target" && test ! -d "$cccl/thrust" ||
        used_include_dirs=$used_include_dirs$cccl$newline
    done
  done
}

# The HPC SDK keeps the math libraries apart, and some tools have directories of their own.
# shellcheck disable=SC2046,SC2086
trivet_cuda_add_outlying_parts () {
  more=$(trivet_directories $(trivet_places "$root" cuda-math-prefixes "$version"))
  : "${cuda_target:=$(trivet_cuda_target_in "$more")}"
  trivet_cuda_add_prefixes $more
  trivet_answer CUDA_INCLUDE_DIRS "$(trivet_flags $include_dirs)"
  trivet_answer CUDA_LIBRARY_DIRS "$(trivet_flags $library_dirs)"
  more=$(trivet_places "$root" cuda-extra-prefixes)
  trivet_cuda_add_prefixes $more
  library_dirs=$library_dirs$newline$more
}

# trivet_cuda_need_header NAME COMPONENT: sets header.
trivet_cuda_need_header () {
  # shellcheck disable=SC2086
  header=$(trivet_find_file "$1" $include_dirs) || trivet_reject no-header "$1" "$(trivet_cuda_packages "$2")"
  used_include_dirs=$used_include_dirs${header%/"$1"}$newline
}

# shellcheck disable=SC2086
trivet_cuda_check_libraries () {
  headers='' functions='' used_library_dirs='' stub_dirs='' component_libs='' system_libs=''
  for component in $want_components; do trivet_cuda_add_component "$component"; done
  trivet_cuda_need_library cudart
  runtime=$library
  trivet_cuda_check_runtime_version

  cflags=$(trivet_path_flags -I $used_include_dirs)
  libs=$(trivet_cuda_link_flags "$runtime")
  trivet_write_program "cuda_runtime_api.h$newline$headers" "cudaGetDeviceCount$newline$functions" \
    "#include <cuda_runtime_api.h>
#if CUDART_VERSION / 10 != ${version%.*} * 100 + ${version#*.}
#error $(trivet_fact mixed-headers)
#endif"
  trivet_link "$cflags" "$libs" || trivet_reject cuda-does-not-link "$(trivet_first_error)"
  trivet_answer CUDA_CFLAGS "$(trivet_flags $cflags)"
  trivet_answer CUDA_LIBS "$(trivet_flags $libs)"
  trivet_answer CUDA_RUNTIME_FILE "$runtime_file"
  trivet_answer CUDA_RUNTIME_SONAME "$runtime_soname"
  trivet_answer CUDA_cudart_FILE "$runtime"
  trivet_cuda_check_static_runtime
}

# trivet_cuda_link_flags RUNTIME [SYSTEM-LIBRARIES]
# Stubs come last, since they imitate other libraries too.
# shellcheck disable=SC2086
trivet_cuda_link_flags () {
  trivet_path_flags -L "${1%/*}" $used_library_dirs $stub_dirs
  trivet_lines $component_libs "$(trivet_library_flag "$1")"
  trivet_lines $system_libs ${2-} | trivet_unique
}

# Sets runtime_file and runtime_soname, and may change runtime.
trivet_cuda_check_runtime_version () {
  runtime_file=$(trivet_real_path "$runtime")
  if test "$target_os" = windows; then
    case $target_cpu in i386) bits=32 ;; *) bits=64 ;; esac
    runtime_file=$(trivet_places "$prefixes" cuda-dlls cudart$bits | sed q)
    runtime_soname=${runtime_file##*/}
    # cudart.lib holds code that needs Microsoft's compiler; MinGW links the DLL itself.
    if test -s "$runtime_file" && test "$is_mingw" = yes; then runtime=$runtime_file; fi
    return
  fi
  runtime_soname=$(trivet_soname "$runtime_file")
  case ${runtime_soname:=${runtime_file##*/}}. in
    libcudart.so."${version%.*}".*) ;;
    libcudart.so.[0-9]*)
      trivet_reject mixed-runtime "$version" "$runtime" "$runtime_soname" "$(trivet_cuda_packages cudart)" ;;
  esac
}

# The static runtime is optional unless it was asked for.
# shellcheck disable=SC2046,SC2086
trivet_cuda_check_static_runtime () {
  static_libs=
  if trivet_find_library cudart_static "$library_dirs"; then
    static_libs=$(trivet_cuda_link_flags "$library" "$(trivet_fact "cudart-static-needs-$target_os")")
    if ! trivet_link "$cflags" "$static_libs"; then
      test "$want_static" = no || trivet_reject static-runtime-does-not-link "$library" \
        "$(trivet_first_error)" "$(trivet_cuda_packages cudart_static)"
      static_libs='' library=''
    fi
  elif test "$want_static" = yes; then
    trivet_cuda_need_library cudart_static
  fi
  trivet_answer CUDA_STATIC_LIBS "$(trivet_flags $static_libs)"
  trivet_answer CUDA_cudart_static_FILE "$library"
}
])
