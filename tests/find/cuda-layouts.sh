#!/bin/sh
# Each CUDA layout, as a small imitation.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

runfile() {
    root=$top/usr/local/cuda-13.0 files=$top/usr/local/cuda/targets/$native_target
    targets_toolkit "$root" 13.0 "$native_target"
    ln -s cuda-13.0 "$top/usr/local/cuda"
    put "$files/include/cccl/nv/target" ''
    put "$root/EULA.txt" NVIDIA
    cuda_component "$files/include" "$files/lib" cufft
    cuda_component "$files/include" "$files/lib/stubs" cufft
    shared_library "$files/lib/stubs/libcuda.so" libcuda.so.1 cuInit
    finds cuda components=nvcc,cufft,driver
    gives CUDA_ROOT "$top/usr/local/cuda"
    gives CUDA_CFLAGS "-I$files/include -I$files/include/cccl"
    gives CUDA_LIBS "-L$files/lib -L$files/lib/stubs -lcufft -lcuda -lcudart"
    gives CUDA_ARCHS '75 80 90 100 110 120'
    gives CUDA_NVCCFLAGS ''
    gives CUDA_RUNTIME_FILE "$root/targets/$native_target/lib/libcudart.so.13"
    gives CUDA_RUNTIME_SONAME libcudart.so.13
    gives CUDA_LICENSE_FILE "$root/EULA.txt"
}
scene "NVIDIA's runfile and packages" runfile

debian() {
    libraries=$top/usr/lib/$($CC -print-multiarch | grep . || echo "$cpu-linux-gnu")
    cuda_headers "$top/usr/include" 12.0
    cuda_runtime "$libraries" 12.0
    cuda_compiler "$top/usr/lib/nvidia-cuda-toolkit/bin" 12.0
    script "$top/usr/bin/nvcc" "exec '$top/usr/lib/nvidia-cuda-toolkit/bin/nvcc' \"\$@\""
    mkdir -p "$top/usr/lib/cuda/include" "$top/usr/lib/cuda/lib64"
    put "$top/usr/share/doc/libcudart12/copyright" NVIDIA
    export PATH="$top/usr/bin:$PATH" CUDA_HOME="$top/usr/lib/cuda"
    finds cuda
    gives CUDA_ROOT "$top/usr"
    gives NVCC "$top/usr/bin/nvcc"
    gives CUDA_LIBS "-L$libraries -lcudart"
    gives CUDA_LICENSE_FILE "$top/usr/share/doc/libcudart12/copyright"
    said "keep no headers or libraries here"
}
scene "Debian, with CUDA_HOME on its decoy" debian

arch() {
    targets_toolkit "$top/opt/cuda" 13.0 "$native_target"
    put "$top/usr/share/licenses/cuda/EULA.txt" NVIDIA
    finds cuda
    gives CUDA_ROOT "$top/opt/cuda"
    gives CUDA_LICENSE_FILE "$top/usr/share/licenses/cuda/EULA.txt"
}
scene "Arch" arch

conda() {
    export CONDA_PREFIX="$top/env"
    targets_toolkit "$top/env" 12.9 "$native_target"
    mkdir "$top/env/include" "$top/env/lib" "$top/env/targets/$native_target/bin"
    ln -s ../../../bin/nvcc "$top/env/targets/$native_target/bin/nvcc"
    put "$top/env/LICENSE.txt" "conda's own"
    put "$top/env/conda-meta/cuda-cudart-12.9.1-0.json" "  \"extracted_package_dir\": \"$top/pkgs/cudart\","
    put "$top/pkgs/cudart/info/licenses/LICENSE" NVIDIA
    finds cuda
    gives CUDA_ROOT "$top/env"
    gives CUDA_CFLAGS "-I$top/env/targets/$native_target/include"
    gives CUDA_LICENSE_FILE "$top/pkgs/cudart/info/licenses/LICENSE"
    askers=
    finds cuda root="$top/env/targets/$native_target"
    gives NVCC "$top/env/bin/nvcc"
}
scene "conda" conda

wheels_13() {
    packages=$top/venv/lib/python3.12/site-packages
    root=$packages/nvidia/cu13
    flat_toolkit "$root" 13.0
    mv "$root/lib64" "$root/lib"
    cuda_component "$root/include" "$root/lib" cublas cublasLt
    rm "$root"/lib/*.so
    put "$packages/nvidia_cuda_runtime-13.0.96.dist-info/licenses/License.txt" NVIDIA
    export VIRTUAL_ENV="$top/venv"
    finds cuda components=nvcc,cublas
    gives CUDA_LIBS "-L$root/lib -l:libcublas.so.12 -l:libcublasLt.so.12 -l:libcudart.so.13"
    gives CUDA_LICENSE_FILE "$packages/nvidia_cuda_runtime-13.0.96.dist-info/licenses/License.txt"
}
scene "wheels for CUDA 13, linked by versioned names" wheels_13

wheels_12() {
    root=$top/site-packages/nvidia
    cuda_headers "$root/cuda_runtime/include" 12.4 "$root/cuda_nvcc/include"
    shared_library "$root/cuda_runtime/lib/libcudart.so.12" libcudart.so.12 cudaGetDeviceCount
    cuda_component "$root/cufft/include" "$root/cufft/lib" cufft
    finds cuda root="$top/site-packages" components=cufft
    gives NVCC ''
    gives CUDA_STATIC_LIBS ''
    gives CUDA_CFLAGS "-I$root/cuda_runtime/include -I$root/cuda_nvcc/include -I$root/cufft/include"
    gives CUDA_LIBS "-L$root/cuda_runtime/lib -L$root/cufft/lib -lcufft -l:libcudart.so.12"
    refuses "it has no nvcc" cuda root="$root"
}
scene "wheels for CUDA 12 give libraries, and no nvcc" wheels_12

hpc_sdk() {
    sdk=$top/opt/nvidia/hpc_sdk/Linux_$cpu/25.9
    for release in 12.9 13.0; do
        flat_toolkit "$sdk/cuda/$release" $release
        cuda_component "$sdk/math_libs/$release/include" "$sdk/math_libs/$release/lib64" cufft
    done
    finds cuda components=cufft
    gives CUDA_LIBS "-L$sdk/cuda/13.0/lib64 -L$sdk/math_libs/13.0/lib64 -lcufft -lcudart"
    askers=
    script "$sdk/compilers/bin/nvcc" "exec '$sdk/cuda/12.9/bin/nvcc' \"\$@\""
    PATH=$sdk/compilers/bin:$PATH
    finds cuda components=cufft
    gives CUDA_LIBS "-L$sdk/cuda/12.9/lib64 -L$sdk/math_libs/12.9/lib64 -lcufft -lcudart"
    export NVHPC_ROOT="$sdk"
    finds cuda archs=70
    gives CUDA_VERSION 12.9
}
scene "HPC SDK" hpc_sdk

nix() {
    cuda_headers "$top/cudart/include" 12.8 "$top/nvcc/include"
    cuda_runtime "$top/cudart/lib" 12.8
    cuda_compiler "$top/nvcc/bin" 12.8 "$top/nvcc/include"
    cuda_component "$top/cufft-include/include" "$top/cufft-lib/lib" cufft
    export CUDAToolkit_ROOT="$top/cudart;$top/cufft-include;$top/nvcc;$top/cufft-lib"
    finds cuda components=nvcc,cufft
    gives CUDA_ROOT "$top/nvcc"
    gives CUDA_NVCCFLAGS "-I$top/cudart/include -I$top/cufft-include/include"
    gives CUDA_LIBS "-L$top/cudart/lib -L$top/cufft-lib/lib -lcufft -lcudart"
    askers=
    export NVCC="$top/nvcc/bin/nvcc"
    finds cuda components=nvcc,cufft
}
scene "Nix's list of roots" nix

variables() {
    askers=
    flat_toolkit "$top/module" 12.4
    for variable in CUDAToolkit_ROOT CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_TOOLKIT_ROOT_DIR \
        CUDA_INSTALL_PATH EBROOTCUDA NVHPC_CUDA_HOME NVHPC CUDA_PATH_V12_4 PYTHONPATH; do
        export "$variable=$top/module"
        finds cuda
        gives CUDA_ROOT "$top/module"
        unset "$variable"
    done
}
scene "each variable that Spack, EasyBuild and their like set" variables

driver_places() {
    askers=
    flat_toolkit "$top/cuda" 12.4
    refuses "cuda-driver-dev" cuda root="$top/cuda" components=driver
    shared_library "$top/usr/lib/wsl/lib/libcuda.so.1" libcuda.so.1 cuInit
    finds cuda root="$top/cuda" components=driver
    gives CUDA_LIBS "-L$top/cuda/lib64 -L$top/usr/lib/wsl/lib -l:libcuda.so.1 -lcudart"
    shared_library "$top/cuda/stubs/lib64/libcuda.so" libcuda.so.1 cuInit
    finds cuda root="$top/cuda" components=driver
    gives CUDA_LIBS "-L$top/cuda/lib64 -L$top/cuda/stubs/lib64 -lcuda -lcudart"
}
scene "the driver of WSL2, and EasyBuild's stub before it" driver_places

arm() {
    export CFLAGS=-D__aarch64__
    root=$top/usr/local/cuda
    for name in aarch64-linux sbsa-linux x86_64-linux; do targets_toolkit "$root" 12.6 $name; done
    finds cuda
    gives CUDA_LIBS "-L$root/targets/sbsa-linux/lib -lcudart"
    gives CUDA_ARCHS '50 60 70 80 87 90'
    put "$top/etc/nv_tegra_release" ''
    finds cuda
    gives CUDA_LIBS "-L$root/targets/aarch64-linux/lib -lcudart"
    gives CUDA_ARCHS '50 53 60 62 70 72 80 87 90'
    askers=
    flat_toolkit "$top/wheels/nvidia/cu13" 13.0
    finds cuda root="$top/wheels"
    gives CUDA_ARCHS '75 80 87 90 100 110 120'
}
scene "Arm servers, Jetson and the wheels for Arm" arm

not_x86=$(test "$cpu" = x86_64 || echo "the imitation needs an x86-64 compiler")

windows() {
    root="$top/c/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v13.0"
    windows_toolkit "$root" 13.0
    windows_toolkit "$top/env/Library" 12.9
    export CFLAGS=-D_WIN32
    finds cuda
    gives NVCC "$root/bin/nvcc.exe"
    gives CUDA_LIBS "-L$root/lib/x64 -l:cudart.lib"
    gives CUDA_RUNTIME_SONAME cudart64_13.dll
    askers=
    put "$root/include/cufft.h" ''
    put "$root/bin/x64/cufft64_12.dll" ''
    refuses "the DLL of cufft but no cufft.lib" cuda root="$root" components=cufft
    export CONDA_PREFIX="$top/env"
    finds cuda
    gives CUDA_ROOT "$top/env/Library"
    shared_library "$root/bin/x64/cudart64_13.dll" cudart64_13.dll cudaGetDeviceCount
    CFLAGS='-D_WIN32 -D__MINGW32__'
    finds cuda root="$root"
    gives CUDA_LIBS "-L$root/bin/x64 -l:cudart64_13.dll"
}
scene_if "$not_x86" "Windows: the installer's tree and conda's" windows

windows_32() {
    windows_toolkit "$top/cuda" 11.8
    static_library "$top/cuda/lib/Win32/cudart.lib" cudaGetDeviceCount
    static_library "$top/cuda/lib/x64/cufft.lib" cufftPlan1d
    put "$top/cuda/include/cufft.h" 'int cufftPlan1d(void);'
    export CFLAGS='-D_WIN32 -D__i386__'
    refuses "cufft exists for 64-bit Windows only" cuda root="$top/cuda" components=cufft
    askers=
    finds cuda root="$top/cuda"
    gives CUDA_LIBS "-L$top/cuda/lib/Win32 -l:cudart.lib"
}
scene_if "$not_x86" "32-bit Windows has cudart and no cuFFT" windows_32

unlisted() {
    cuda_headers "$top/odd/dev/headers" 12.2
    cuda_runtime "$top/odd/run/libs" 12.2
    cuda_compiler "$top/tools/bin" 12.2 "$top/odd/dev/headers" "$top/odd/run/libs"
    PATH=$top/tools/bin:$PATH
    finds cuda
    gives CUDA_LIBS "-L$top/odd/run/libs -lcudart"
    askers=
    finds cuda root="$top/odd" components=cudart
    gives CUDA_CFLAGS "-I$top/odd/dev/headers"
    gives CUDA_LIBS "-L$top/odd/run/libs -lcudart"
}
scene "a layout on no list, through its nvcc or by looking" unlisted

linked_nvcc() {
    flat_toolkit "$top/cuda" 12.2
    mkdir "$top/bin"
    ln -s ../cuda/bin/nvcc "$top/bin/nvcc"
    PATH=$top/bin:$PATH
    finds cuda
    gives NVCC "$top/cuda/bin/nvcc"
}
scene "a link to nvcc is followed" linked_nvcc

finish
