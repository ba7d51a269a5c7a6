#!/bin/sh
# Lists of GPU architectures, in our words and in CMake's.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

architectures() {
    flat_toolkit "$top/opt/cuda" 13.0
    finds cuda archs='sm_120; 9.0a, 80-real 80'
    gives CUDA_ARCHS '80 90a 120'
    refuses "cannot compile for the architecture 70" cuda archs=70,80
    for asker in $askers; do exited "$asker" 1; done
    askers=
    refuses "architecture 80a" cuda archs=80a
    refuses "'hopper' is not a GPU architecture" cuda archs=hopper
    refuses "depends on the GPU of the build machine" cuda archs=native
    export CUDAARCHS='86-real;89'
    finds cuda
    gives CUDA_ARCHS '86 89'
    CUDAARCHS=52
    refuses "architecture 52 (from CUDAARCHS)" cuda
}
scene "lists of architectures" architectures

# gpus_are STATUS LINE...: what nvidia-smi answers.
gpus_are() {
    put "$top/bin/nvidia-smi" '#!/bin/sh' "cat '$top/gpus'" "exit $1"
    chmod +x "$top/bin/nvidia-smi"
    shift
    put "$top/gpus" "$@"
}

present_gpus() {
    flat_toolkit "$top/opt/cuda" 13.0
    PATH=$top/bin:$PATH
    gpus_are 0 9.0 8.6 9.0
    finds cuda archs=' PTX, Present'
    gives CUDA_ARCHS '75-ptx 86 90'
    generates compute_75,code=compute_75 compute_86,code=sm_86 compute_90,code=sm_90 compute_90,code=compute_90
    askers=
    finds cuda archs=present
    gives CUDA_ARCHS '86 90'
    gpus_are 0 6.1 9.0 99.0
    finds cuda archs=present
    gives CUDA_ARCHS '75-ptx 90'
    said "architecture 61; only an older toolkit can serve it"
    said "architecture 990; it will use PTX"
    gpus_are 9 'NVIDIA-SMI has failed'
    finds cuda archs=present
    gives CUDA_ARCHS 75-ptx
    generates compute_75,code=compute_75
    said "PTX alone. It said: NVIDIA-SMI has failed"
    finds cuda archs=sm_80-PTX
    gives CUDA_ARCHS 80-ptx
    refuses "cannot compile for the architecture 70-ptx" cuda archs=70-ptx
    refuses "'90a-ptx' is not a GPU architecture" cuda archs=90a-ptx
}
scene "the GPUs present, and PTX alone" present_gpus

cmake_meanings() {
    flat_toolkit "$top/opt/cuda" 13.0
    export CUDAARCHS='80;90a-real;121f-real;121-virtual'
    finds cuda
    gives CUDA_ARCHS '80 90a 121f'
    prints CUDA_CMAKE_ARCHS '80;90a-real;121-virtual;121f-real'
    generates compute_80,code=sm_80 compute_80,code=compute_80 compute_90a,code=sm_90a \
        compute_121,code=compute_121 compute_121f,code=sm_121f
    askers=
    CUDAARCHS='75-virtual;90-real'
    finds cuda
    gives CUDA_ARCHS '75-ptx 90'
    generates compute_75,code=compute_75 compute_90,code=sm_90
    finds cuda archs=80,90
    prints CUDA_CMAKE_ARCHS '80-real;90'
    finds cuda archs='8.6+PTX 90-real'
    prints CUDA_CMAKE_ARCHS '86;90-real'
}
scene "CUDAARCHS has CMake's meanings" cmake_meanings

cmake_words() {
    askers=
    flat_toolkit "$top/opt/cuda" 13.0
    PATH=$top/bin:$PATH
    gpus_are 0 8.9
    for pair in 'native=89-real' 'all-major=75-real;80-real;90-real;100-real;110-real;120' \
        'all=75-real;80-real;86-real;87-real;88-real;89-real;90-real;100-real;103-real;110-real;120;121-real' \
        OFF=OFF; do
        export CUDAARCHS="${pair%=*}"
        finds cuda
        prints CUDA_CMAKE_ARCHS "${pair#*=}"
    done
    generates
}
scene "and so have native, all-major, all and OFF" cmake_words

cmake_variable() {
    flat_toolkit "$top/opt/cuda" 13.0
    export CUDAARCHS=75
    question cuda
    ask_cmake_for_json -DCMAKE_CUDA_ARCHITECTURES='80-virtual;90'
    holds cmake.json '"CUDA_CMAKE_ARCHS": "80-virtual;90"'
    ask_cmake_for_json -DCMAKE_CUDA_ARCHITECTURES=52
    holds cmake.json 'architecture 52 (from CMAKE_CUDA_ARCHITECTURES)'
}
scene_if "$(lacking cmake)" "CMAKE_CUDA_ARCHITECTURES comes before CUDAARCHS" cmake_variable

finish
