#!/bin/sh
# What trivet-kernel asks of nvcc for each way of naming GPUs.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"

echo 'KERNEL clear(OUT(int) x) { EACH(i) x[i] = 0; }' >clear.trv
mkdir bin
printf '#!/bin/sh\ncat "%s/gpus"\n' "$work" >bin/nvidia-smi
chmod +x bin/nvidia-smi
PATH=$work/bin:$PATH

generate() {
    trivet-kernel --cc=no --clang=no --cuda-archs="$1" --nvcc-flag=--verbose clear.trv -o clear.c
}

# holds_code LIST GPUS IMAGES: on a machine with those GPUs, the fatbin gets just those images.
holds_code() {
    echo "$2" >gpus
    generate "$1" >said 2>&1 || { cat said && return 1; }
    images=$(grep -o 'kind=[a-z]*,sm=[0-9]*' said | sed 's/kind=//; s/,sm=//' | sort | tr '\n' ' ')
    echo "$images"
    [ "$images" = "$3 " ]
}

no_cuda=
if [ -n "$one_arch" ]; then
    oldest=$("$NVCC" --list-gpu-code | sed 's/^sm_//' | sort -n | sed 1q)
else
    no_cuda='this build has no CUDA'
fi
check_unless "$no_cuda" 'numbers' holds_code '90, sm_80' '' 'elf80 elf90 ptx80'
check_unless "$no_cuda" 'PTX alone' holds_code 80-PTX '' ptx80
check_unless "$no_cuda" 'the GPUs present' holds_code ' Present' 8.6 'elf86 ptx86'
check_unless "$no_cuda" 'no GPU present' holds_code present '' "ptx$oldest"
check_unless "$no_cuda" "quickstart's list" holds_code ptx,present 9.0 "elf90 ptx$oldest"
check_unless "$no_cuda" 'an unknown word' fails_saying 'nor present or ptx' generate native
finish
