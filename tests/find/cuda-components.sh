#!/bin/sh
# CUDA's libraries as components.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

components() {
    flat_toolkit "$top/cuda" 12.4
    set -- "$top/cuda/include" "$top/cuda/lib64"
    cuda_component "$@" cusolver cusparse cublas cublasLt curand nvrtc nppc npps \
        nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc
    refuses "the library nvJitLink is missing" cuda root="$top/cuda" components=cusolver
    cuda_component "$@" nvJitLink
    finds cuda root="$top/cuda" components='cuRAND, CUSOLVER libnvrtc'
    gives CUDA_LIBS "-L$2 -lcusolver -lcusparse -lcublas -lcublasLt -lcurand -lnvrtc -lnvJitLink -lcudart"
    refuses "nppial, nppicc, nppidei" cuda root="$top/cuda" components=nppi
    refuses "cublas, cublasLt, cufft" cuda components=cublass
    askers=
    finds cuda root="$top/cuda" components=nppig
    gives CUDA_STATIC_LIBS "-L$2 -lnppig -lnppc -lcudart_static -ldl -lrt -lpthread"
    finds cuda root="$top/cuda" components=npp
    gives CUDA_LIBS "-L$2 -lnppial -lnppicc -lnppidei -lnppif -lnppig -lnppim -lnppist -lnppisu -lnppitc -lnpps -lnppc -lcudart"
    refuses "libcufft-dev" cuda root="$top/cuda" components=cufft
    refuses "is a path, where the name" cuda components="$2"
    rm "$2/libcudart_static.a"
    refuses "cudart_static is missing" cuda root="$top/cuda" components=cudart_static
}
scene "components, what they need, and names that are wrong" components

archives() {
    flat_toolkit "$top/opt/cuda" 12.4
    set -- "$top/opt/cuda/include" "$top/opt/cuda/lib64"
    cuda_component "$@" cublas cublasLt
    refuses "libcublas-static (conda)" cuda components=cublas_static
    for name in cublas_static cublasLt_static; do static_library "$2/lib$name.a" cublasCreate; done
    finds cuda components=cublas_static
    gives CUDA_LIBS "-L$2 -lcublas_static -lcublasLt_static -lcudart -lstdc++ -lm -ldl -lrt -lpthread"
    askers=
    static_library "$2/libculibos.a" culibosInit
    finds cuda components=cublas_static
    prints CUDA_COMPONENTS 'cublas_static cublasLt_static culibos'
    prints CUDA_cublas_static_NEEDS 'cublasLt_static culibos'
    gives CUDA_STATIC_LIBS "-L$2 -lcublas_static -lcublasLt_static -lculibos -lcudart_static -lstdc++ -lm -ldl -lrt -lpthread"
}
scene "static libraries, with culibos where there is one" archives

other_names() {
    askers='' root=$top/opt/cuda
    flat_toolkit "$root" 12.4
    for header in include/nvml.h include/cufile.h include/nvtx3/nvToolsExt.h extras/CUPTI/include/cupti.h \
        nvvm/include/nvvm.h; do put "$root/$header" ''; done
    for library in lib64/stubs/libnvidia-ml lib64/stubs/libcuda lib64/libcufile extras/CUPTI/lib64/libcupti \
        nvvm/lib64/libnvvm; do shared_library "$root/$library.so" "${library##*/}.so.1" cuInit; done
    static_library "$root/lib64/stubs/libnvidia-ml.a" nvmlInit
    finds cuda components='cuda_driver nvidia-ml cufile nvtx3 CUPTI nvvm'
    prints CUDA_COMPONENTS 'cuFile cupti nvtx3 nvvm nvml driver'
    prints CUDA_nvtx3_FILE ''
    gives CUDA_CFLAGS "-I$root/include -I$root/extras/CUPTI/include -I$root/nvvm/include"
    gives CUDA_LIBS "-L$root/lib64 -L$root/extras/CUPTI/lib64 -L$root/nvvm/lib64 -L$root/lib64/stubs \
-lcufile -lcupti -lnvvm -lnvidia-ml -lcuda -lcudart"
    finds cuda components=nvml_static
    holds probe.answer ' -l:libnvidia-ml.a '
    refuses "has no nvgraph, which was removed in 11.0" cuda components=nvgraph
    refuses "install CUDA 12.9 or later" cuda components=nvtx3_interop
}
scene "the names of FindCUDAToolkit, stubs, and libraries in directories of their own" other_names

unlisted() {
    flat_toolkit "$top/usr/local/cuda" 12.4
    flat_toolkit "$top/opt/cuda" 12.4
    linked_library "$top/opt/cuda/lib64" nvrtc.alt 12 nvrtcVersion
    finds cuda components=libnvrtc.alt
    said "it has no library named nvrtc.alt"
    gives CUDA_LIBS "-L$top/opt/cuda/lib64 -lnvrtc.alt -lcudart"
    prints CUDA_nvrtc_alt_FILE "$top/opt/cuda/lib64/libnvrtc.alt.so"
}
scene "a library that is on no list" unlisted

link_order() {
    awk '/^[^ ]/ { is_table = $1 == "cuda-components:" }
        is_table && /^ / {
            if (NF != 7) print "row of " $1 " has " NF " columns"
            delete awaited[$1]
            if ($7 != "-") for (i = split($7, needs, ","); i > 0; i--) awaited[needs[i]] = $1
            rows++
        }
        END { for (name in awaited) print awaited[name] " needs " name ", which does not follow it"; print (rows > 50) }
    ' "$cmake_package/search/facts/components.txt" >verdict
    same "the table's faults" "$(cat verdict)" 1
}
scene "each component's needs follow it in the table" link_order

finish
