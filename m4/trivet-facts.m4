# trivet-facts.m4: generated from Trivet's redist/cmake/search/facts by tools/probe/facts-to-m4.
# Part of Trivet. SPDX-License-Identifier: MIT
#serial 1

AC_DEFUN([_TRIVET_FACTS], [_TRIVET_EMIT([_trivet_facts_sh])])

m4_define([_trivet_facts_sh], [
# trivet_fact KEY [ARGUMENT...]: prints its items, one a line. Fails if there is no such fact.
trivet_fact () {
  trivet_key=$1
  shift
  case $trivet_key in
    cuda-first-variables) set -- "CUDAToolkit_ROOT" ;;
    cuda-root-variables) set -- "CUDA_HOME" "CUDA_PATH" "CUDA_ROOT" "CUDA_TOOLKIT_ROOT_DIR" "CUDA_INSTALL_PATH" "EBROOTCUDA" "NVHPC_CUDA_HOME" "NVHPC_ROOT" "NVHPC" ;;
    cuda-environment-variables) set -- "BUILD_PREFIX" "PREFIX" "CONDA_PREFIX" "VIRTUAL_ENV" ;;
    cuda-last-variables) set -- "NVSDKCOMPUTE_ROOT" "NVSDKCUDA_ROOT" ;;
    host-compiler-variables) set -- "NVCC_CCBIN" "CUDAHOSTCXX" ;;
    python-programs) set -- "python3" "python" ;;
    cuda-places) set -- \
      "usr/local/cuda" \
      "usr/local/cuda-*" \
      "opt/cuda" \
      "opt/cuda-*" \
      "usr" \
      "opt/nvidia/hpc_sdk" \
      "Developer/NVIDIA/CUDA-*" ;;
    program-files-variables) set -- "ProgramW6432" "ProgramFiles" "ProgramFiles(x86)" ;;
    program-files) set -- \
      "c/Program Files" \
      "cygdrive/c/Program Files" \
      "mnt/c/Program Files" ;;
    cuda-windows-places) set -- \
      "NVIDIA GPU Computing Toolkit/CUDA" ;;
    cl-places) set -- \
      "Microsoft Visual Studio/*/*/VC/Tools/MSVC/*/bin/Hostx64/x64/cl.exe" ;;
    cuda-toolkits-inside) set -- "cuda/[0-9]*" "[0-9]*/cuda/[0-9]*" "Linux_${1-}/[0-9]*/cuda/[0-9]*" "[0-9]*.[0-9]*" "v[0-9]*" "Library" "cu[0-9]*" "nvidia/cu[0-9]*" "nvidia" "lib*/python*/site-packages/nvidia/cu[0-9]*" "lib*/python*/site-packages/nvidia" "Lib/site-packages/nvidia/cu[0-9]*" "Lib/site-packages/nvidia" ;;
    nvcc-files) set -- "bin/nvcc" "bin/nvcc.exe" ;;
    cuda-signs) set -- "bin/nvcc" "bin/nvcc.exe" "include/cuda_runtime_api.h" "targets/*/include/cuda_runtime_api.h" "targets/*/lib/libcudart*" "lib*/libcudart*" "lib/*-linux-*/libcudart*" "lib/*/cudart.lib" "cuda_runtime" ;;
    cuda-runtime-signs) set -- "include/cuda_runtime_api.h" "lib*/libcudart*" "lib/*/libcudart*" "targets" ;;
    samples-sdk-signs) set -- "C/common/inc/cutil.h" "common/inc/cutil.h" ;;
    cuda-math-prefixes) set -- "../../math_libs/${1-}" "../math_libs/${1-}" ;;
    cuda-extra-prefixes) set -- "nvvm" "extras/CUPTI" "compute-sanitizer" ;;
    cuda-dlls) set -- "bin/${1-}_*.dll" "*/bin/${1-}_*.dll" "bin/*/${1-}_*.dll" ;;
    cccl-directories) set -- "cccl" "targets/x64" ;;
    cuda-targets-linux-aarch64) set -- "sbsa-linux" "aarch64-linux" ;;
    cuda-targets-linux-armv7) set -- "armv7-linux-gnueabihf" ;;
    cuda-targets-android-aarch64) set -- "aarch64-linux-androideabi" ;;
    cuda-targets-android-armv7) set -- "armv7-linux-androideabi" ;;
    cuda-targets-jetson) set -- "aarch64-linux" "sbsa-linux" ;;
    jetson-signs) set -- "etc/nv_tegra_release" ;;
    cuda-driver-places) set -- "usr/lib/${1-}" "usr/lib/${1-}/nvidia" "usr/lib/${1-}/nvidia/current" "usr/lib/${1-}/tegra" "usr/lib64" "usr/lib" "usr/lib/wsl/lib" "run/opengl-driver/lib" ;;
    cuda-licenses-in-prefix) set -- "EULA.txt" "doc/EULA.txt" "LICENSE*" ;;
    cuda-licenses-in-root) set -- "*/nvidia_cuda_runtime*/licenses/*" "*/nvidia_cuda_runtime*/License.txt" "../nvidia_cuda_runtime*/licenses/*" "../nvidia_cuda_runtime*/License.txt" "../../nvidia_cuda_runtime*/licenses/*" "../../nvidia_cuda_runtime*/License.txt" "share/doc/libcudart${1-}*/copyright" ;;
    cuda-licenses-in-system) set -- "usr/share/doc/cuda-cudart-${1-}/copyright" "usr/share/licenses/cuda-cudart-${1-}/*" "usr/share/licenses/cuda/*" ;;
    opencl-first-variables) set -- "OPENCL_DIR" "OpenCL_ROOT" "OPENCL_ROOT" ;;
    opencl-root-variables) set -- "OCL_ROOT" ;;
    opencl-vendor-variables) set -- "CONDA_PREFIX" "ROCM_PATH" "CMPLR_ROOT" "ONEAPI_ROOT" "INTELOCLSDKROOT" "AMDAPPSDKROOT" "ATISTREAMSDKROOT" ;;
    opencl-last-variables) set -- "NVSDKCOMPUTE_ROOT" ;;
    opencl-places) set -- \
      "opt/rocm" \
      "opt/rocm-*" \
      "opt/intel/oneapi" \
      "opt/intel/opencl" \
      "opt/AMDAPP*" \
      "opt/amdgpu-pro" \
      "Developer/GPU Computing" ;;
    opencl-home-places) set -- "NVIDIA_GPU_Computing_SDK" ;;
    opencl-prefixes-inside) set -- "opencl" "OpenCL/common" "common" "Library" "linux" "compiler/latest" "compiler/latest/linux" "compiler/[0-9]*/linux" "compiler/[0-9]*" ;;
    opencl-include-directories) set -- "include" "include/sycl" "inc" ;;
    opencl-signs) set -- "include/CL/cl.h" "include/sycl/CL/cl.h" "inc/CL/cl.h" "lib*/libOpenCL.*" "lib/*/libOpenCL.*" "lib/OpenCL.lib" "lib/*/OpenCL.lib" ;;
    opencl-cxx-headers) set -- "CL/opencl.hpp" "CL/cl2.hpp" "CL/cl.hpp" ;;
    libraries-windows-x86_64) set -- "lib/x64" "lib/x86_64" "lib" ;;
    libraries-windows-i386) set -- "lib/Win32" "lib/x86" "lib" ;;
    libraries-windows) set -- "lib/arm64" "lib" ;;
    libraries-i386) set -- "lib/${1-}" "lib/x86" "lib/Linux32" "lib32" "lib" "lib64" ;;
    libraries) set -- "lib/${1-}" "lib/${2-}" "lib/Linux64" "lib64" "lib" ;;
    system-directories) set -- "/usr/include" "/usr/lib" "/usr/lib64" "/usr/lib/${1-}" ;;
    cpu-macros) set -- "__aarch64__=aarch64" "__arm__=armv7" "__powerpc64__=ppc64le" "__i386__=i386" "__x86_64__=x86_64" ;;
    system-macros) set -- "_WIN32=windows" "__CYGWIN__=windows" "__APPLE__=darwin" "__QNX__=qnx" "__ANDROID__=android" "__linux__=linux" ;;
    elf-machines) set -- "3=x86" "62=x86" "40=Arm" "183=Arm" "20=POWER" "21=POWER" ;;
    cuda-components) set -- \
      "nvgraph 8.0 11.0 libnvgraph nvgraph.h - curand,cusolver" \
      "cusolverMg 10.1 - libcusolver cusolverMg.h - cusolver" \
      "cusolver 7.0 - libcusolver cusolverDn.h cusolverDnCreate cublas,cusparse" \
      "cusparse 3.2 - libcusparse cusparse.h cusparseCreate nvJitLink" \
      "nvblas 6.0 - libcublas nvblas.h - cublas" \
      "cublas 0.0 - libcublas cublas_v2.h cublasCreate cublasLt" \
      "cublasLt 10.1 - libcublas cublasLt.h cublasLtCreate -" \
      "cufftw 5.5 - libcufft cufftw.h fftw_execute cufft" \
      "cufft 0.0 - libcufft cufft.h cufftPlan1d -" \
      "curand 3.2 - libcurand curand.h curandCreateGenerator -" \
      "nvrtc 7.0 - cuda-nvrtc nvrtc.h nvrtcVersion -" \
      "nvrtc_builtins 7.0 - cuda-nvrtc - - -" \
      "nvjpeg 10.0 - libnvjpeg nvjpeg.h nvjpegCreateSimple -" \
      "nvJitLink 12.0 - libnvjitlink - - -" \
      "nvfatbin 12.4 - libnvfatbin nvFatbin.h - -" \
      "nppi 5.5 9.0 libnpp nppi.h - nppc" \
      "nppial 9.0 - libnpp nppi.h - nppc" \
      "nppicc 9.0 - libnpp nppi.h - nppc" \
      "nppicom 9.0 11.0 libnpp nppi.h - nppc" \
      "nppidei 9.0 - libnpp nppi.h - nppc" \
      "nppif 9.0 - libnpp nppi.h - nppc" \
      "nppig 9.0 - libnpp nppi.h - nppc" \
      "nppim 9.0 - libnpp nppi.h - nppc" \
      "nppist 9.0 - libnpp nppi.h - nppc" \
      "nppisu 9.0 - libnpp nppi.h - nppc" \
      "nppitc 9.0 - libnpp nppi.h - nppc" \
      "npps 5.5 - libnpp npps.h - nppc" \
      "nppc 5.5 - libnpp npp.h nppGetLibVersion -" \
      "cuFile_rdma 11.4 - libcufile cufile.h - cuFile" \
      "cuFile 11.4 - libcufile cufile.h - -" \
      "cudla 11.6 - libcudla cudla.h - -" \
      "pcsamplingutil 11.3 - cuda-cupti - - cupti" \
      "checkpoint 11.5 - cuda-cupti - - cupti" \
      "cupti 0.0 - cuda-cupti cupti.h - -" \
      "nvperf_host 10.2 - cuda-cupti - - -" \
      "nvperf_target 10.2 - cuda-cupti - - -" \
      "sanitizer 10.1 - sanitizer sanitizer.h - -" \
      "nvToolsExt 0.0 12.9 nvtx - - -" \
      "nvtx3_interop 12.9 - nvtx - - -" \
      "nvtx3 10.0 - nvtx nvtx3/nvToolsExt.h - -" \
      "nvvm 0.0 - nvvm nvvm.h - -" \
      "OpenCL 0.0 - cuda-opencl - - -" \
      "nvgraph_static 8.0 11.0 libnvgraph nvgraph.h - curand_static,cusolver_static" \
      "cusolver_static 7.0 - libcusolver cusolverDn.h - cusolver_lapack_static,cusolver_metis_static,cublas_static,cusparse_static" \
      "cusolver_lapack_static 10.1 - libcusolver - - -" \
      "cusolver_metis_static 9.2 - libcusolver - - -" \
      "cusparse_static 6.5 - libcusparse cusparse.h - nvJitLink_static,culibos" \
      "cublas_static 6.5 - libcublas cublas_v2.h - cublasLt_static,culibos" \
      "cublasLt_static 10.1 - libcublas cublasLt.h - culibos" \
      "cufftw_static 6.5 - libcufft cufftw.h - cufft_static" \
      "cufft_static 6.5 - libcufft cufft.h - culibos" \
      "cufft_static_nocallback 9.2 - libcufft cufft.h - culibos" \
      "curand_static 6.5 - libcurand curand.h - culibos" \
      "nvrtc_static 11.5 - cuda-nvrtc nvrtc.h - nvrtc_builtins_static,nvptxcompiler_static" \
      "nvrtc_builtins_static 11.5 - cuda-nvrtc - - -" \
      "nvjpeg_static 10.0 - libnvjpeg nvjpeg.h - culibos" \
      "nvJitLink_static 12.0 - libnvjitlink - - nvptxcompiler_static" \
      "nvfatbin_static 12.4 - libnvfatbin nvFatbin.h - -" \
      "nvptxcompiler_static 11.1 - nvptxcompiler - - -" \
      "nppial_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppicc_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppicom_static 9.0 11.0 libnpp nppi.h - nppc_static" \
      "nppidei_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppif_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppig_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppim_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppist_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppisu_static 9.0 - libnpp nppi.h - nppc_static" \
      "nppitc_static 9.0 - libnpp nppi.h - nppc_static" \
      "npps_static 6.5 - libnpp npps.h - nppc_static" \
      "nppc_static 6.5 - libnpp npp.h - culibos" \
      "cuFile_rdma_static 11.4 - libcufile cufile.h - cuFile_static" \
      "cuFile_static 11.4 - libcufile cufile.h - culibos" \
      "cupti_static 10.0 - cuda-cupti cupti.h - -" \
      "nvperf_host_static 10.2 - cuda-cupti - - -" \
      "cufilt 11.4 - cufilt nv_decode.h - -" \
      "cudadevrt 5.0 - cudart_static - - -" \
      "culibos 6.5 - culibos - - -" \
      "nvml_static 12.4 - nvml nvml.h - -" \
      "nvml 0.0 - nvml nvml.h - -" \
      "driver 0.0 - driver cuda.h cuInit -" ;;
    cuda-other-components) set -- "nvcc" "cudart" "cudart_static" "npp" "npp_static" ;;
    cuda-common-components) set -- "nvcc" "cudart" "cudart_static" "cublas" "cublasLt" "cufft" "cufftw" "curand" "cusolver" "cusparse" "driver" "npp" "nvJitLink" "nvjpeg" "nvml" "nvrtc" ;;
    cuda-library-names) set -- \
      "driver cuda cuda_driver" \
      "nvml nvidia-ml nvml" \
      "nvml_static nvidia-ml.a nvml.a" \
      "cuFile cufile" \
      "cuFile_static cufile_static" \
      "cuFile_rdma cufile_rdma" \
      "cuFile_rdma_static cufile_rdma_static" \
      "cusolver_lapack_static cusolver_lapack_static lapack_static" \
      "cusolver_metis_static cusolver_metis_static metis_static" \
      "nvrtc_builtins nvrtc-builtins" \
      "nvrtc_builtins_static nvrtc-builtins_static" \
      "nvToolsExt nvToolsExt nvToolsExt64_1" \
      "nvtx3_interop nvtx3interop" \
      "sanitizer sanitizer-public" ;;
    cuda-header-components) set -- "nvtx3" ;;
    cuda-driver-components) set -- "driver" "nvml" "nvml_static" ;;
    cuda-optional-needs) set -- "culibos" "cusolver_lapack_static" "cusolver_metis_static" ;;
    cudart-static-needs-linux) set -- "-ldl" "-lrt" "-lpthread" ;;
    cuda-archive-needs-linux) set -- "-lstdc++" "-lm" "-ldl" "-lrt" "-lpthread" ;;
    opencl-archive-needs-linux) set -- "-ldl" "-lpthread" ;;
    opencl-archive-needs-windows) set -- "-lcfgmgr32" "-lole32" "-ladvapi32" ;;
    arm-archs) set -- "87" "101" ;;
    jetson-archs) set -- "53" "62" "72" ;;
    opencl-functions) set -- "0.0=clGetPlatformIDs" "1.1=clCreateSubBuffer" "1.2=clCreateImage" "2.0=clCreateCommandQueueWithProperties" "2.1=clCreateProgramWithIL" "2.2=clSetProgramSpecializationConstant" "3.0=clCreateBufferWithProperties" ;;
    packages) set -- \
      "${1-}-dev (NVIDIA, conda), nvidia-${2-} (pip), or nvidia-cuda-dev (Debian)" ;;
    packages-static) set -- \
      "${1-}-dev (NVIDIA), ${1-}-static (conda), or nvidia-cuda-dev (Debian)" ;;
    packages-nvcc) set -- \
      "cuda-nvcc (NVIDIA, conda), nvidia-cuda-nvcc (pip), or nvidia-cuda-toolkit (Debian)" ;;
    packages-crt) set -- \
      "cuda-crt or cuda-nvcc (NVIDIA, conda), nvidia-cuda-crt or nvidia-cuda-nvcc-cu12 (pip), or nvidia-cuda-dev (Debian)" ;;
    packages-cudart) set -- \
      "cuda-cudart-dev (NVIDIA, conda), nvidia-cuda-runtime (pip), or nvidia-cuda-dev (Debian)" ;;
    packages-cudart_static) set -- \
      "cuda-cudart-dev or cuda-cudart-static (NVIDIA, conda), nvidia-cuda-runtime (pip), or nvidia-cuda-dev (Debian)" ;;
    packages-driver) set -- \
      "cuda-driver-dev (NVIDIA, conda), or nvidia-cuda-dev (Debian)" ;;
    packages-nvml) set -- \
      "cuda-nvml-dev (NVIDIA, conda), nvidia-nvml-dev (pip), or libnvidia-ml-dev (Debian)" ;;
    packages-nvtx) set -- \
      "cuda-nvtx (NVIDIA), cuda-nvtx-dev (conda), nvidia-nvtx (pip), or nvidia-cuda-dev (Debian)" ;;
    packages-nvvm) set -- \
      "libnvvm or cuda-nvvm (NVIDIA, conda), nvidia-nvvm (pip), or nvidia-cuda-dev (Debian)" ;;
    packages-nvptxcompiler) set -- \
      "libnvptxcompiler or cuda-nvcc (NVIDIA, conda), or nvidia-cuda-dev (Debian)" ;;
    packages-culibos) set -- \
      "cuda-culibos or cuda-cudart-dev (NVIDIA, conda), nvidia-cuda-culibos (pip), or nvidia-cuda-dev (Debian)" ;;
    packages-cufilt) set -- \
      "cuda-cuxxfilt (NVIDIA, conda), or nvidia-cuda-dev (Debian)" ;;
    packages-sanitizer) set -- \
      "cuda-sanitizer (NVIDIA), or cuda-sanitizer-api (conda)" ;;
    packages-opencl-headers) set -- \
      "opencl-c-headers (Debian), or opencl-headers (Fedora, Arch, conda)" ;;
    packages-opencl-loader) set -- \
      "ocl-icd-opencl-dev (Debian), ocl-icd-devel (Fedora), or ocl-icd (Arch, conda)" ;;
    packages-opencl-cxx) set -- \
      "opencl-clhpp-headers (Debian), opencl-headers (Fedora), opencl-clhpp (Arch), or clhpp (conda)" ;;
    packages-opencl-windows) set -- \
      "opencl (vcpkg), the Khronos OpenCL SDK, or the CUDA toolkit" ;;
    bad-version) set -- \
      "the minimum version '${1-}' is not of the form X.Y" \
      "write it like 12.0 or 1.2" ;;
    bad-compiler) set -- \
      "the C compiler '${1-}' cannot link a program: ${2-}" \
      "install a C compiler, or correct CC, CFLAGS and LDFLAGS" ;;
    path-has-syntax) set -- \
      "its path holds one of \" \$ \` # * ?, which build tools take for syntax" \
      "rename it, or name a link to it" ;;
    path-is-missing) set -- \
      "${1-} does not exist" \
      "correct or remove ${2-}" ;;
    path-is-file) set -- \
      "${1-} is a file, not a directory" \
      "name the top directory of the install" ;;
    library-is-directory) set -- \
      "${1-} is a directory, not a library" ;;
    library-is-dangling) set -- \
      "${1-} is a link to a missing file" ;;
    library-is-empty) set -- \
      "${1-} is an empty file" ;;
    library-is-foreign) set -- \
      "${1-} is built for ${2-}, but the target is ${3-}" ;;
    no-cuda) set -- \
      "No toolkit is named by CUDA_HOME or its like, on PATH, in the usual places or among Python's packages." \
      "install one (Debian: nvidia-cuda-toolkit; conda: cuda-toolkit), or set CUDA_HOME to yours" ;;
    no-cuda-windows) set -- \
      "No toolkit is named by CUDA_PATH or its like, on PATH, in the usual places or among Python's packages." \
      "install one (NVIDIA's installer; conda: cuda-toolkit), or set CUDA_PATH to yours" ;;
    samples-sdk) set -- \
      "this is the old GPU Computing SDK, which holds samples and is no toolkit" \
      "install the CUDA toolkit and name that; the samples SDK still serves for OpenCL" ;;
    debian-decoy) set -- \
      "Debian's packages keep no headers or libraries here" \
      "name ${1-}" ;;
    no-target-files) set -- \
      "it has no files for ${1-} ${2-} under targets/" \
      "install NVIDIA's cross package for that target, such as cuda-cross-sbsa or cuda-cross-aarch64" ;;
    no-header) set -- \
      "the header ${1-} is missing" \
      "install ${2-}" ;;
    no-cuda-version) set -- \
      "${1-} does not define CUDART_VERSION" \
      "reinstall ${2-}" ;;
    old-cuda) set -- \
      "it is CUDA ${1-}, but ${2-} or later is needed" \
      "install a newer toolkit, or name one" ;;
    mixed-runtime) set -- \
      "its headers are from CUDA ${1-}, but ${2-} is ${3-}" \
      "install ${4-} at one version" ;;
    mixed-headers) set -- \
      "the headers of another CUDA toolkit come first on the include path" ;;
    cuda-does-not-link) set -- \
      "a test program does not build: ${1-}" \
      "reinstall the part that the message names, or correct CPPFLAGS and LDFLAGS" ;;
    static-runtime-does-not-link) set -- \
      "${1-} does not link: ${2-}" \
      "install ${3-}" ;;
    no-library) set -- \
      "the library ${1-} is missing" \
      "install ${2-}" ;;
    damaged-library) set -- \
      "${1-}" \
      "reinstall ${2-}" ;;
    foreign-library) set -- \
      "${1-}" \
      "install the toolkit's libraries for ${2-}" ;;
    only-dll) set -- \
      "it has the DLL of ${1-} but no ${1-}.lib, which NVIDIA's wheels and runtime packages leave out" \
      "use NVIDIA's installer, or conda's cuda-libraries-dev" ;;
    only-64-bit) set -- \
      "${1-} exists for 64-bit Windows only (lib/x64), and the target is 32-bit" \
      "build for 64 bits" ;;
    component-is-path) set -- \
      "'${1-}' is a path, where the name of a CUDA component is expected" \
      "choose from ${2-}, or name any other library of the toolkit" ;;
    component-is-unknown) set -- \
      "'${1-}' is not a CUDA component" \
      "choose from ${2-}, or name any other library of the toolkit" ;;
    component-is-absent) set -- \
      "it has no library named ${1-}" \
      "install that library into this toolkit, or name a toolkit that has it" ;;
    component-is-newer) set -- \
      "CUDA ${1-} has no ${2-}" \
      "install CUDA ${3-} or later" ;;
    component-ended) set -- \
      "CUDA ${1-} has no ${2-}, which was removed in ${3-}" \
      "do without it, or install an older toolkit" ;;
    component-ended-nppi) set -- \
      "CUDA ${1-} has no nppi, which was split up in 9.0" \
      "ask for npp, or for some of ${4-}" ;;
    component-ended-nppicom) set -- \
      "CUDA ${1-} has no nppicom, which ended with 10.2" \
      "use nvjpeg" ;;
    component-ended-nvToolsExt) set -- \
      "CUDA ${1-} has no nvToolsExt, which was removed in ${3-}" \
      "use nvtx3, which is a header alone" ;;
    nvcc-is-directory) set -- \
      "it is a directory, not a program" \
      "name nvcc itself" ;;
    nvcc-is-missing) set -- \
      "there is no such program" \
      "set ${1-} to the path of nvcc alone; flags go in NVCCFLAGS" ;;
    no-nvcc) set -- \
      "it has no nvcc (NVIDIA's wheels have it only from CUDA 13)" \
      "install ${1-}; or name just the libraries needed, such as cudart, as components" ;;
    no-nvcc-needed) set -- \
      "note: ${1-} has no nvcc, so .cu files cannot be compiled." ;;
    libraries-serve) set -- \
      "Its libraries are used all the same, since nvcc was not asked for." ;;
    nvcc-does-not-run) set -- \
      "${1-} does not run: ${2-}" \
      "install ${3-} for this machine" ;;
    mixed-nvcc) set -- \
      "its headers are from CUDA ${1-}, but ${2-} is ${3-}" \
      "install the compiler and the runtime at one version" ;;
    nvcc-lacks-program) set -- \
      "nvcc lacks one of its own programs: ${1-}" \
      "reinstall ${2-}, with its nvvm package" ;;
    no-host-compiler) set -- \
      "nvcc ${1-} compiles with no host compiler (tried ${2-}): ${3-}" \
      "install ${4-}, or set ${5-} to a C++ compiler that this nvcc accepts" ;;
    any-gcc) set -- \
      "g++" ;;
    older-gcc) set -- \
      "g++-${1-} or an older one" ;;
    any-cl) set -- \
      "Visual Studio's C++ tools, in a version that this CUDA supports" ;;
    foreign-objects) set -- \
      "note: nvcc has no C++ compiler for the target, so it can make fatbins but not objects." \
      "install one, or name it in CUDAHOSTCXX${1-}" ;;
    first-host-compiler) set -- \
      "; the first one tried said: ${1-}" ;;
    arch-is-native) set -- \
      "the architecture 'native' depends on the GPU of the build machine" \
      "say 'present' for this machine's GPUs, or PTX alone if it has none; or give numbers, like 80,90" ;;
    arch-is-unknown) set -- \
      "'${1-}'${2-} is not a GPU architecture" \
      "give a list of numbers, like 80,90; or all, present or ptx" ;;
    arch-is-refused) set -- \
      "nvcc ${1-} cannot compile for the architecture ${2-}${3-}" \
      "choose from ${4-}, or use a toolkit that has ${2-}" ;;
    no-archs) set -- \
      "${1-} lists no GPU architecture" \
      "reinstall ${2-}" ;;
    no-gpu) set -- \
      "note: nvidia-smi lists no GPU, so the code is PTX alone. It said: ${1-}" ;;
    newer-gpu) set -- \
      "note: nvcc ${1-} does not know this machine's GPU of architecture ${2-}; it will use PTX." ;;
    older-gpu) set -- \
      "note: nvcc ${1-} does not know this machine's GPU of architecture ${2-}; only an older toolkit can serve it." ;;
    old-framework) set -- \
      "it is OpenCL ${1-}, but ${2-} or later is needed" \
      "install the Khronos OpenCL SDK" ;;
    opencl-libs-is-directory) set -- \
      "${1-} is a directory, not a library" \
      "write OPENCL_LIBS='-L${1-} -lOpenCL', or set OPENCL_DIR to the top of the install" ;;
    no-opencl-headers) set -- \
      "headers: CL/cl.h is missing; loader: ${1-}" \
      "install ${2-}" ;;
    no-opencl-version) set -- \
      "headers: ${3-} names no OpenCL version; loader: ${1-}" \
      "reinstall ${2-}" ;;
    old-opencl-headers) set -- \
      "headers: OpenCL ${3-}, but ${4-} or later is needed; loader: ${1-}" \
      "install a newer ${2-}" ;;
    no-loader) set -- \
      "loader: ${1-}; headers: OpenCL ${2-} in ${3-}" \
      "install ${4-}" ;;
    old-loader) set -- \
      "loader: ${1-} lacks ${2-}, so it is not OpenCL ${3-}" \
      "install a newer ${4-}" ;;
    opencl-does-not-link) set -- \
      "a test program does not build: ${1-}" \
      "reinstall ${2-}" ;;
    opencl-headers) set -- \
      "OpenCL headers: ${1-}, version ${2-}" ;;
    opencl-loader) set -- \
      "OpenCL loader: ${1-}" ;;
    cxx-header) set -- \
      "OpenCL C++ header: ${1-}" ;;
    old-cxx-header) set -- \
      "OpenCL C++ header: only the older ${1-}; CL/opencl.hpp is in ${2-}" ;;
    no-cxx-header) set -- \
      "OpenCL C++ header: none; CL/opencl.hpp is in ${2-}" ;;
    drivers-not-examined) set -- \
      "OpenCL drivers: not examined; they come with the system that runs the program" ;;
    no-drivers) set -- \
      "OpenCL drivers: none, so programs build but find no platform here" \
      "install your GPU vendor's driver, or pocl-opencl-icd (Debian) for the CPU" ;;
    driver) set -- \
      "OpenCL driver: ${1-} (from ${2-})" ;;
    stale-driver) set -- \
      "OpenCL driver: '${1-}' (from ${2-}) is not installed" \
      "reinstall that driver, or remove the entry" ;;
    *) return 1 ;;
  esac
  printf '%s\n' "$@"
}
])
