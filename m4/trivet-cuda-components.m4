# trivet-cuda-components.m4: CUDA's libraries, what each needs, and who packages it.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

AC_DEFUN([_TRIVET_CUDA_COMPONENTS], [_TRIVET_EMIT([_trivet_cuda_components_sh])])

m4_define([_trivet_cuda_components_sh], [
# A row: name, first toolkit with it, first without it, header, a function to
# link, and the components that it needs in toolkits that have them. Users come
# before what they use, which is the order for the linker.
trivet_cuda_component_table="\
cusolver  7.0  -    cusolverDn.h  cusolverDnCreate  cublas,cusparse
cusparse  3.2  -    cusparse.h    cusparseCreate    nvJitLink
cublas    0.0  -    cublas_v2.h   cublasCreate      cublasLt
cublasLt  10.1 -    cublasLt.h    cublasLtCreate    -
cufftw    5.5  -    cufftw.h      fftw_execute      cufft
cufft     0.0  -    cufft.h       cufftPlan1d       -
curand    3.2  -    curand.h      curandCreateGenerator -
nvrtc     7.0  -    nvrtc.h       nvrtcVersion      -
nvjpeg    10.0 -    nvjpeg.h      nvjpegCreateSimple -
nvJitLink 12.0 -    -             -                 -
nppi      5.5  9.0  nppi.h        -                 nppc
nppial    9.0  -    nppi.h        -                 nppc
nppicc    9.0  -    nppi.h        -                 nppc
nppicom   9.0  11.0 nppi.h        -                 nppc
nppidei   9.0  -    nppi.h        -                 nppc
nppif     9.0  -    nppi.h        -                 nppc
nppig     9.0  -    nppi.h        -                 nppc
nppim     9.0  -    nppi.h        -                 nppc
nppist    9.0  -    nppi.h        -                 nppc
nppisu    9.0  -    nppi.h        -                 nppc
nppitc    9.0  -    nppi.h        -                 nppc
npps      5.5  -    npps.h        -                 nppc
nppc      5.5  -    npp.h         nppGetLibVersion  -
driver    0.0  -    cuda.h        cuInit            -"

# trivet_cuda_fact COMPONENT COLUMN
trivet_cuda_fact () (
  column=$2 row=$newline$trivet_cuda_component_table
  row=${row#*"$newline$1 "}
  IFS=' '
  # shellcheck disable=SC2086
  set -- "$1" ${row%%"$newline"*}
  shift $((column - 1))
  test "$1" = - || echo "$1"
)

trivet_cuda_library_names () {
  echo "$trivet_cuda_component_table" | cut -d ' ' -f 1
}

trivet_cuda_component_names () {
  trivet_lines nvcc cudart cudart_static npp
  trivet_cuda_library_names | sort
}

# Sets asked_components, want_nvcc and want_static.
# shellcheck disable=SC2046
trivet_cuda_read_components () {
  asked_components='' want_nvcc=no want_static=no
  test -n "$(trivet_words "$1")" || want_nvcc=yes
  for word in $(trivet_words "$1" | sed 's/[*?]/_/g'); do
    spelling=$(trivet_lower "$word" | sed 's/^lib//; y/-/_/; s/^cuda$/driver/; s/^cuda_driver$/driver/')
    component=$(trivet_cuda_component_names | grep -F -i -x -e "$spelling")
    case $component in
      nvcc) want_nvcc=yes ;;
      cudart) ;;
      cudart_static) want_static=yes ;;
      ?*) asked_components=$asked_components$component$newline ;;
      *)
        case $word in
          */*) cause="'$word' is a path, where the name of a CUDA component is expected" ;;
          *) cause="'$word' is not a CUDA component" ;;
        esac
        trivet_give_up "$cause" "choose from $(trivet_join ', ' $(trivet_cuda_component_names))" ;;
    esac
  done
}

# Whether CUDA $version has the component.
trivet_cuda_version_has () (
  dropped=$(trivet_cuda_fact "$1" 3)
  trivet_at_least "$version" "$(trivet_cuda_fact "$1" 2)" &&
    ! trivet_at_least "$version" "${dropped:-999.0}"
)

trivet_cuda_npp_family () (
  for name in $(trivet_cuda_library_names | grep "^npp$1"); do
    if trivet_cuda_version_has "$name"; then echo "$name"; fi
  done
)

trivet_cuda_needs_of () (
  if test "$1" = npp; then
    trivet_cuda_npp_family
    exit
  fi
  for name in $(trivet_words "$(trivet_cuda_fact "$1" 6)"); do
    if trivet_cuda_version_has "$name"; then echo "$name"; fi
  done
)

trivet_cuda_with_needs () (
  for name in "$@"; do
    echo "$name"
    # shellcheck disable=SC2046
    trivet_cuda_with_needs $(trivet_cuda_needs_of "$name")
  done
)

# Sets want_components: those asked for and all that they need, in link order.
# shellcheck disable=SC2046,SC2086
trivet_cuda_resolve_components () {
  for component in $asked_components; do
    test "$component" = npp || trivet_cuda_version_has "$component" || case $component in
      nppi) trivet_reject "CUDA $version has no nppi, which was split up in 9.0" \
        "ask for npp, or for some of $(trivet_join ', ' $(trivet_cuda_npp_family i))" ;;
      nppicom) trivet_reject "CUDA $version has no nppicom, which ended with 10.2" "use nvjpeg" ;;
      *) trivet_reject "CUDA $version has no $component" \
        "install CUDA $(trivet_cuda_fact "$component" 2) or later" ;;
    esac
  done
  want_components=$(trivet_cuda_library_names |
    grep -F -x -e "cudart$newline$(trivet_cuda_with_needs $asked_components)")
  trivet_answer CUDA_COMPONENTS "$(trivet_join ' ' $want_components)"
}

# Adds to headers, functions, used_library_dirs and component_libs.
trivet_cuda_add_component () {
  for name in $(trivet_cuda_fact "$1" 4); do
    trivet_cuda_need_header "$name" "$1"
    headers=$headers$name$newline
  done
  functions=$functions$(trivet_cuda_fact "$1" 5)$newline
  if test "$1" = driver; then
    trivet_cuda_need_library driver cuda "$(trivet_cuda_driver_directories)"
    # Behind -Wl, the stub's directory reaches no .la file and no run path.
    component_libs=$component_libs-Wl,$library$newline
  else
    trivet_cuda_need_library "$1"
    used_library_dirs=$used_library_dirs${library%/*}$newline
    component_libs=$component_libs$(trivet_library_flag "$library")$newline
  fi
  trivet_answer "CUDA_$1_FILE" "$library"
  # shellcheck disable=SC2046
  trivet_answer "CUDA_$1_NEEDS" "$(trivet_join ' ' $(trivet_cuda_needs_of "$1"))"
}

# The toolkit's stub if it has one, else an installed driver.
trivet_cuda_driver_directories () (
  for directory in $library_dirs; do trivet_lines "$directory/stubs"; done
  trivet_lines "$root/stubs/lib64" "$library_dirs"
  for top in $sysroots; do
    for directory in "lib/$multiarch" "lib/$multiarch/nvidia" "lib/$multiarch/nvidia/current" \
      "lib/$multiarch/tegra" lib64 lib lib/wsl/lib; do
      trivet_lines "${top}usr/$directory"
    done
    trivet_lines "${top}run/opengl-driver/lib"
  done
)

# trivet_cuda_need_library COMPONENT [NAME DIRECTORIES]: sets library.
trivet_cuda_need_library () {
  trivet_find_library "${2-$1}" "${3-$library_dirs}" "${version%.*}" && return
  if test "$target_os/$target_cpu" = windows/i386 && test -f "$root/lib/x64/${2-$1}.lib"; then
    trivet_reject "$1 exists for 64-bit Windows only (lib/x64), and the target is 32-bit" \
      "build for 64 bits"
  fi
  case $library_fault in
    '') trivet_reject "the library ${2-$1} is missing" "install $(trivet_cuda_packages "$1")" ;;
    *'but the target is'*) trivet_reject "$library_fault" "install the toolkit's libraries for $target_elf" ;;
    *) trivet_reject "$library_fault" "reinstall $(trivet_cuda_packages "$1")" ;;
  esac
}

# The packages that hold a component, under each packager's name.
trivet_cuda_packages () (
  debian=nvidia-cuda-dev
  case $1 in
    nvcc) package=cuda-nvcc wheel=cuda-nvcc debian=nvidia-cuda-toolkit ;;
    crt) package='cuda-crt or cuda-nvcc' wheel='cuda-crt or nvidia-cuda-nvcc-cu12' ;;
    cudart) package=cuda-cudart-dev wheel=cuda-runtime ;;
    cudart_static) package='cuda-cudart-dev or cuda-cudart-static' wheel=cuda-runtime ;;
    driver) package=cuda-driver-dev wheel= ;;
    nvrtc) package=cuda-nvrtc-dev wheel=cuda-nvrtc ;;
    *)
      wheel=$(trivet_lower "$1" | sed 's/^npp.*/npp/; s/cublaslt/cublas/; s/cufftw/cufft/')
      package=lib$wheel-dev ;;
  esac
  echo "$package (NVIDIA, conda), ${wheel:+nvidia-$wheel (pip), }or $debian (Debian)"
)
])
