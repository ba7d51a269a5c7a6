#!/bin/sh
# trivet-bundle and NVIDIA's files. Small libraries with their names stand in for the large ones.
# shellcheck disable=SC2154,SC2317,SC2016 # make check sets the variables; check calls the functions; $ORIGIN
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
skip_all_without_bundling

lib=$work/toolkit/targets/x86_64-linux/lib
make_library "$lib/libnppc.so.12" nppc 'return 42;'
make_library "$lib/libnppif.so.12" nppif 'int nppc(void); return nppc();' "$lib/libnppc.so.12"
make_library "$lib/libnvrtc-builtins.so.12.4" builtins 'return 0;'
make_library "$lib/libnvrtc.so.12" nvrtc \
    'void *dlopen(const char *, int); return dlopen("libnvrtc-builtins.so.12.4", 2) ? 42 : 0;' -ldl
make_library "$lib/libcudnn.so.9" cudnn 'return 42;'
make_library "$lib/libOpenCL.so.1" opencl 'return 0;'
make_library "$lib/stubs/libcuda.so.1" cuInit 'return 34;'
make_library "$lib/stubs/libnppc.so.12" nppc 'return -1;'
echo 'Terms of NVIDIA' >toolkit/EULA.txt

# bundles_unchanged FUNCTION LIBRARY [OPTION]...
bundles_unchanged() {
    name=$1
    make_program "$name" "$name" "$lib/$2" -Wl,-rpath,"$lib",--disable-new-dtags && shift 2 &&
        trivet-bundle "$name" -o "$name.out" "$@" &&
        [ "$(env -u LD_LIBRARY_PATH "$name.out/bin/$name")" = 42 ] || return
    for file in "$name.out"/lib/*; do cmp "$file" "$lib/${file##*/}" || return; done
}

npp_comes_with_its_licence() {
    bundles_unchanged nppif libnppif.so.12 && cmp toolkit/EULA.txt nppif.out/share/licenses/libnppc/EULA.txt &&
        grep 'NVIDIA 525 or later' nppif.out/share/bundle-needs.txt
}

newer_code_is_named() {
    make_library "$lib/libcudart.so.12" runtime 'return 42;' &&
        make_library own/libmine.so mine \
            'int runtime(void), puts(const char *); return puts("Cuda compilation tools, release 13") + runtime();' \
            "$lib/libcudart.so.12" -Wl,-rpath,"$lib" &&
        trivet-bundle own/libmine.so -o mine.out >report 2>warned && grep 'NVIDIA 580 or later' report &&
        grep "libmine.so has code from CUDA 13.*bundle's CUDA 12" warned &&
        trivet-bundle --check nppif.out 2>warned && ! grep 'has code from' warned
}

unlisted_library_needs_add() {
    fails_saying '--add libcudnn.so.9' bundles_unchanged cudnn libcudnn.so.9 && [ ! -e cudnn.out ] &&
        bundles_unchanged cudnn libcudnn.so.9 --add libcudnn.so.9
}

# A run path that is inherited would come before LD_LIBRARY_PATH.
nvrtc_brings_its_builtins() {
    bundles_unchanged nvrtc libnvrtc.so.12 && [ "$(run_paths nvrtc.out/bin/nvrtc)" = 'RUNPATH $ORIGIN/../lib' ] &&
        readelf -d nvrtc.out/bin/nvrtc | grep NEEDED | sed -n '$p' | grep builtins &&
        make_library newer/libnvrtc.so.12 nvrtc 'return 7;' && prints 7 env LD_LIBRARY_PATH=newer nvrtc.out/bin/nvrtc &&
        patchelf --remove-needed libnvrtc-builtins.so.12.4 nvrtc.out/bin/nvrtc &&
        fails_saying 'needs libnvrtc-builtins.so.12.4' trivet-bundle --check nvrtc.out
}

added_library_finds_its_own() {
    make_library "$lib/libnppig.so.12" answer 'int nppc(void); return nppc();' "$lib/libnppc.so.12" &&
        make_opener opener && trivet-bundle opener -o opener.out --add libnppig.so.12 --search "$lib" &&
        prints 42 opener.out/bin/opener libnppig.so.12 && cmp "$lib/libnppig.so.12" opener.out/lib/libnppig.so.12
}

cudnn_brings_its_parts() {
    opens='void *dlopen(const char *, int); return dlopen'
    make_library dnn/libcublasLt.so.12 cublas 'return 0;' &&
        make_library dnn/libcudnn_ops.so.9 ops "$opens"'("libcublasLt.so.12", 2) != 0;' -ldl -Wl,-rpath,'$ORIGIN' &&
        make_library dnn/libcudnn_graph.so.9 graph 'return 0;' && make_library dnn/libcudnn_graph.so.8 graph 'return 0;' &&
        make_library dnn/libcudnn.so.9 cudnn "$opens"'("libcudnn_ops.so" ".9", 2) ? 42 : 0;' -ldl -Wl,-rpath,'$ORIGIN' &&
        make_program learns cudnn dnn/libcudnn.so.9 -Wl,-rpath,"$work/dnn" &&
        trivet-bundle learns -o learns.out --add libcudnn.so.9 && prints 42 learns.out/bin/learns &&
        [ "$(layout learns.out)" = 'bin/learns lib/libcublasLt.so.12 lib/libcudnn.so.9 lib/libcudnn_graph.so.9 lib/libcudnn_ops.so.9' ] &&
        rm learns.out/lib/libcudnn_ops.so.9 && fails_saying 'needs libcudnn_ops.so.9' trivet-bundle --check learns.out
}

# nvidias_needs_add LIBRARY [FLAG]: its run path is one that any other library would lose.
nvidias_needs_add() {
    library=$1
    make_library "$library" novel 'return 42;' -Wl,-rpath,/build ${2:+"$2"} && rm -rf novel.out &&
        make_program novel novel "$library" -Wl,-rpath,"${library%/*}" &&
        fails_saying "--add ${library##*/}" trivet-bundle novel -o novel.out &&
        trivet-bundle novel -o novel.out --add "${library##*/}" && trivet-bundle --check novel.out &&
        cmp "$library" novel.out/lib/* && prints 42 novel.out/bin/novel
}

like_names_are_not_nvidias() {
    make_library usual/libcurl.so.4 curl 'return 42;' && make_library usual/libnvme.so.1 nvme 'return 42;' &&
        make_program fetches curl -Wl,--no-as-needed usual/* -Wl,-rpath,"$work/usual" && trivet-bundle fetches -o fetches.out
}

cuda_can_be_left_out() {
    build lean "$vector_add" && trivet-bundle lean -o lean.out --no-cuda && trivet-bundle --check lean.out >report &&
        grep '^without: trivet-0/cuda.so, by --no-cuda' report && grep '^driver: *none' report &&
        ! find lean.out | grep -i cuda && prints '11 22 33 44 on cpu' env TRIVET_DEVICE=cpu lean.out/bin/lean &&
        trivet-bundle "$TRIVET_TEST_PREFIX" -o sdk.out --no-cuda && ! find sdk.out -path '*trivet-0/*cuda*' | grep .
}

program_that_needs_cuda_keeps_it() {
    make_program needy nppc "$lib/libnppc.so.12" -Wl,-rpath,"$lib" &&
        fails_saying 'needs libnppc.so.12 to start' trivet-bundle needy -o never --no-cuda
}

module_is_optional() {
    unset LD_LIBRARY_PATH
    make_library core/libtrivet.so.0 core 'int puts(const char *); return puts("trivet-0/cuda.so");' &&
        make_program core/main core core/libtrivet.so.0 -Wl,-rpath,'$ORIGIN' &&
        trivet-bundle core/main -o core.out | grep 'without: trivet-0/cuda.so, which is not installed' &&
        trivet-bundle --check core.out && make_library core/trivet-0/cuda.so backend 'return 0;' &&
        trivet-bundle core/main -o core.out --force && rm core.out/lib/trivet-0/cuda.so &&
        fails_saying 'needs trivet-0/cuda.so beside it' trivet-bundle --check core.out
}

stubs_driver_and_loader_stay_behind() {
    make_program stubbed nppc -Wl,--no-as-needed "$lib"/stubs/* "$lib/libOpenCL.so.1" \
        -Wl,-rpath,"$lib/stubs:$lib" && trivet-bundle stubbed -o stubbed.out >report &&
        [ "$(ls stubbed.out/lib)" = libnppc.so.12 ] && cmp "$lib/libnppc.so.12" stubbed.out/lib/* &&
        [ "$(run_paths stubbed.out/bin/stubbed)" = 'RUNPATH $ORIGIN/../lib' ] &&
        grep 'libcuda.so.1, part of the NVIDIA driver' report && grep 'libOpenCL.so.1' report &&
        fails_saying 'NVIDIA driver' trivet-bundle stubbed -o never --add "$lib/stubs/libcuda.so.1"
}

stub_alone_is_refused() {
    make_library stubs/libnvblas.so.1 nvblas 'return 0;' &&
        make_program only-stub nvblas stubs/libnvblas.so.1 -Wl,-rpath,"$work/stubs" &&
        fails_saying 'is only a stub' trivet-bundle only-stub -o never
}

# licence_is_found_in LAYOUT RECORD LINE LICENCE
licence_is_found_in() {
    mkdir -p "${2%/*}" "${4%/*}" && echo "$3" >"$2" && echo "Terms in $1" >"$4" &&
        make_library "$1/nvidia/npp/lib/libnppc.so.12" nppc 'return 42;' &&
        make_program "$1.app" nppc "$lib/libnppc.so.12" -Wl,-rpath,"$work/$1/nvidia/npp/lib" &&
        trivet-bundle "$1.app" -o "$1.out" && cmp "$4" "$1.out"/share/licenses/libnppc/*
}

trivets_runtime_is_unchanged() {
    build vector-add "$vector_add" && trivet-bundle vector-add -o sum >report &&
        oldest=$(echo "$CUDA_ARCHS" | tr -cs 0-9 '\n' | sort -n | sed -n '1s/.$/.&/p') &&
        grep "compute capability $oldest or later" report && grep 'NVIDIA [0-9]* or later' report || return
    [ "$TRIVET_TEST_CUDART" != static ] || return 0
    cmp "$CUDA_RUNTIME_FILE" sum/lib/trivet-0/libcudart.so.* &&
        env -u LD_LIBRARY_PATH LD_DEBUG=libs TRIVET_PREFER_DEVICE=1 sum/bin/vector-add 2>&1 |
        grep "calling init: $work/sum/.*trivet-0/libcudart" &&
        { [ ! -e "$modules/libcudart-LICENSE.txt" ] || grep -q NVIDIA sum/share/licenses/libcudart/*; }
}

# nvcc_program_serves RANGE CODES
nvcc_program_serves() {
    range=$1 codes=$2
    echo '__global__ void touch(int *p) { *p = 1; } int main() { touch<<<1, 1>>>(0); }' >touch.cu &&
        answer=$(NVCC=$TRIVET_TEST_NVCC trivet-probe cuda) && eval "$answer" &&
        eval "set -- $CUDA_NVCCFLAGS $CUDA_LIBS" &&
        "$NVCC" -cudart=none -arch=compute_80 -code="$codes" touch.cu -o touch "$@" &&
        LD_LIBRARY_PATH=${CUDA_RUNTIME_FILE%/*} trivet-bundle touch -o touch.out --force |
        grep "compute capability $range" && cmp "$CUDA_RUNTIME_FILE" touch.out/lib/libcudart.so.*
}

home_of_the_user_nvidia_is_no_wheel() {
    make_library home/nvidia/app/lib/libcurve.so curve 'return 42;' &&
        make_program curves curve home/nvidia/app/lib/libcurve.so -Wl,-rpath,"$work/home/nvidia/app/lib" &&
        trivet-bundle curves -o curves.out && mkdir home/nvidia_curve-1.0.dist-info &&
        fails_saying '--add libcurve.so' trivet-bundle curves -o never
}

check 'NPP is copied byte for byte, with its licence' npp_comes_with_its_licence
check 'NVRTC brings the file that it opens, and LD_LIBRARY_PATH still counts' nvrtc_brings_its_builtins
check 'an added library with no run path finds what it needs' added_library_finds_its_own
check 'a library off the list is copied only with --add' unlisted_library_needs_add
check 'cuDNN brings its parts' cudnn_brings_its_parts
check "a library with NVIDIA's prefix needs --add, and is not changed" nvidias_needs_add "$work/any/libnvjpeg2k.so.0"
check 'so does one in a toolkit' nvidias_needs_add "$lib/libcunovel.so.1"
check "so does one with NVIDIA's way of versions" nvidias_needs_add "$work/any/libcunovel.so.2" -Wl,--default-symver
check "other libraries with such names do not" like_names_are_not_nvidias
check 'code from a newer CUDA than the runtime is named' newer_code_is_named
check '--no-cuda refuses a program that cannot start without it' program_that_needs_cuda_keeps_it
check 'a Trivet with no module is bundled, and a lost module is found' module_is_optional
check 'stubs, the driver and the OpenCL loader stay behind' stubs_driver_and_loader_stay_behind
check 'a stub does not stand in for a library' stub_alone_is_refused
check "a wheel's licence is found" licence_is_found_in wheel wheel/npp.dist-info/RECORD \
    'nvidia/npp/lib/libnppc.so.12,sha256=0,1' wheel/npp.dist-info/licenses/License.txt
check "conda's licence is found" licence_is_found_in conda conda/conda-meta/libnpp.json \
    "{\"extracted_package_dir\": \"$work/cache\", \"files\": [\"lib/libnppc.so.12\"]}" cache/info/licenses/LICENSE
no_cuda=
[ "$TRIVET_TEST_CUDART" != none ] || no_cuda='this build has no CUDA'
check_unless "$no_cuda" "Trivet's runtime is unchanged, and its GPUs are reported" trivets_runtime_is_unchanged
no_module=
[ -e "$modules/cuda.so" ] || no_module='this build has no CUDA module'
check_unless "$no_module" '--no-cuda leaves out the module and its runtime' cuda_can_be_left_out
check_unless "$no_cuda" "nvcc's program with PTX serves later GPUs" nvcc_program_serves '8.0 or later' sm_86,compute_80
check_unless "$no_cuda" 'one without PTX does not' nvcc_program_serves '8.6 to 8.x' sm_86
check "a folder named nvidia is NVIDIA's only in a wheel" home_of_the_user_nvidia_is_no_wheel
finish
