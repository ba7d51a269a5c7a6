# trivet-cuda-toolkit.m4: whether one candidate is a whole, fit CUDA toolkit.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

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
  trivet_cuda_locate_parts
  trivet_cuda_check_headers
  trivet_answer CUDA_VERSION "$version"
  trivet_answer CUDA_ROOT "$root"
  trivet_cuda_resolve_components
  trivet_cuda_check_libraries
  trivet_cuda_check_nvcc
  trivet_answer CUDA_LICENSE_FILE "$(trivet_cuda_license)"
}

trivet_cuda_refuse_lookalikes () {
  if trivet_any_exists "$root/C/common/inc/cutil.h" "$root/common/inc/cutil.h"; then
    trivet_reject "this is the old GPU Computing SDK, which holds samples and is no toolkit" \
      "install the CUDA toolkit and name that; the samples SDK still serves for OpenCL"
  fi
  case $root in
    */lib/cuda | */lib/nvidia-cuda-toolkit)
      test -f "$root/include/cuda_runtime_api.h" ||
        trivet_reject "Debian's packages keep no headers or libraries here" "name ${root%/lib/*}" ;;
  esac
}

# Sets nvcc, include_dirs and library_dirs.
# shellcheck disable=SC2046,SC2086
trivet_cuda_locate_parts () {
  # The wheels for CUDA 12 have a prefix for each package.
  test ! -d "$root/cuda_runtime" ||
    prefixes=$(trivet_directories "$root" "$root/cuda_runtime" "$root"/* | grep -v '/cu[0-9]*$')
  if test -z "$nvcc"; then
    nvcc=$(trivet_find_file bin/nvcc $prefixes || trivet_find_file bin/nvcc.exe $prefixes) &&
      nvcc=$(trivet_nvcc_behind_links "$nvcc")
  fi
  : "${cuda_target:=$(trivet_cuda_target_in "$root")}"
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
  if trivet_any_exists "$root/include/cuda_runtime_api.h" "$root"/lib*/libcudart* \
    "$root"/lib/*/libcudart* "$root/targets"; then
    inside=$(trivet_real_path "$root")
  fi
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
    trivet_reject "it has no files for $target_cpu $target_os under targets/" \
      "install NVIDIA's cross package for that target, such as cuda-cross-sbsa or cuda-cross-aarch64"
  fi
  trivet_cuda_need_header cuda_runtime_api.h cudart
  version=$(awk '$1 == "#define" && $2 == "CUDART_VERSION" {
    print int($3 / 1000) "." int($3 % 1000 / 10); exit }' "$header")
  test -n "$version" || trivet_reject "$header does not define CUDART_VERSION" \
    "reinstall $(trivet_cuda_packages cudart)"
  trivet_at_least "$version" "$want_version" ||
    trivet_reject "it is CUDA $version, but $want_version or later is needed" \
      "install a newer toolkit, or name one"
  if grep 'include *"crt/host_defines.h"' "$header" >/dev/null; then
    trivet_cuda_need_header crt/host_defines.h crt
  fi

  # nvcc adds CCCL by itself; a plain C++ compiler does not.
  for directory in $include_dirs; do
    for cccl in "$directory" "$directory/cccl" "$directory/targets/x64"; do
      test ! -f "$cccl/nv/target" && test ! -d "$cccl/thrust" ||
        used_include_dirs=$used_include_dirs$cccl$newline
    done
  done
  # The HPC SDK keeps the math libraries apart, for each version.
  for math_libs in $(trivet_directories "$root/../../math_libs/$version" "$root/../math_libs/$version"); do
    : "${cuda_target:=$(trivet_cuda_target_in "$math_libs")}"
    trivet_cuda_add_prefixes "$math_libs"
  done
}

# trivet_cuda_need_header NAME COMPONENT: sets header.
trivet_cuda_need_header () {
  # shellcheck disable=SC2086
  header=$(trivet_find_file "$1" $include_dirs) ||
    trivet_reject "the header $1 is missing" "install $(trivet_cuda_packages "$2")"
  used_include_dirs=$used_include_dirs${header%/"$1"}$newline
}

# shellcheck disable=SC2086
trivet_cuda_check_libraries () {
  headers='' functions='' used_library_dirs='' component_libs=''
  for component in $want_components; do trivet_cuda_add_component "$component"; done
  trivet_cuda_need_library cudart
  runtime=$library
  trivet_cuda_check_runtime_version

  cflags=$(trivet_path_flags -I $used_include_dirs)
  search_flags=$(trivet_path_flags -L "${runtime%/*}" $used_library_dirs)
  libs=$search_flags$newline$component_libs$(trivet_library_flag "$runtime")
  trivet_write_program "cuda_runtime_api.h$newline$headers" "cudaGetDeviceCount$newline$functions" \
    "#include <cuda_runtime_api.h>
#if CUDART_VERSION / 10 != ${version%.*} * 100 + ${version#*.}
#error the headers of another CUDA toolkit come first on the include path
#endif"
  trivet_link "$cflags" "$libs" ||
    trivet_reject "a test program does not build: $(trivet_first_error)" \
      "reinstall the part that the message names, or correct CPPFLAGS and LDFLAGS"
  trivet_answer CUDA_CFLAGS "$(trivet_flags $cflags)"
  trivet_answer CUDA_LIBS "$(trivet_flags $libs)"
  trivet_answer CUDA_RUNTIME_FILE "$runtime_file"
  trivet_answer CUDA_RUNTIME_SONAME "$runtime_soname"
  trivet_answer CUDA_cudart_FILE "$runtime"
  trivet_cuda_check_static_runtime
}

# Sets runtime_file and runtime_soname, and may change runtime.
trivet_cuda_check_runtime_version () {
  runtime_file=$(trivet_real_path "$runtime")
  if test "$target_os" = windows; then
    case $target_cpu in i386) bits=32 ;; *) bits=64 ;; esac
    runtime_file=
    for file in "$root/bin/cudart$bits"_*.dll "$root"/*/"bin/cudart$bits"_*.dll \
      "$root"/bin/*/"cudart$bits"_*.dll; do
      test ! -f "$file" || : "${runtime_file:=$file}"
    done
    runtime_soname=${runtime_file##*/}
    # cudart.lib holds code that needs Microsoft's compiler; MinGW links the DLL itself.
    if test -s "$runtime_file" && test "$is_mingw" = yes; then runtime=$runtime_file; fi
    return
  fi
  runtime_soname=$(trivet_soname "$runtime_file")
  case ${runtime_soname:=${runtime_file##*/}}. in
    libcudart.so."${version%.*}".*) ;;
    libcudart.so.[0-9]*)
      trivet_reject "its headers are from CUDA $version, but $runtime is $runtime_soname" \
        "install $(trivet_cuda_packages cudart) at one version" ;;
  esac
}

# The static runtime is optional unless it was asked for.
# shellcheck disable=SC2046,SC2086
trivet_cuda_check_static_runtime () {
  static_libs=
  case $target_os in
    linux) system_libs=$(trivet_lines -ldl -lrt -lpthread) ;;
    *) system_libs= ;;
  esac
  if trivet_find_library cudart_static "$library_dirs"; then
    static_libs=$(trivet_lines $(trivet_path_flags -L "${library%/*}" $used_library_dirs) \
      $component_libs "$(trivet_library_flag "$library")" $system_libs)
    trivet_link "$cflags" "$static_libs" ||
      library_fault="$library does not link: $(trivet_first_error)" static_libs='' library=''
  fi
  if test -z "$static_libs" && test "$want_static" = yes; then
    trivet_reject "${library_fault:-the library cudart_static is missing}" \
      "install $(trivet_cuda_packages cudart_static)"
  fi
  trivet_answer CUDA_STATIC_LIBS "$(trivet_flags $static_libs)"
  trivet_answer CUDA_cudart_static_FILE "$library"
}
])
