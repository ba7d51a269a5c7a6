# shellcheck shell=sh disable=SC2154,SC2317 # .ci/ship sets the variables, and check calls the functions
# Bundles from the default build, which has every GPU architecture, in a bare system.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
install_packages debootstrap libpng-dev
export PATH="$folder/prefix/bin:$PATH" PKG_CONFIG_PATH="$folder/prefix/lib/pkgconfig"
size_limit=20000000

builds() {
    unpack_release source && logged build.log source/build-aux/build-in build --prefix="$folder/prefix" &&
        logged install.log make -C build install
}

equalize_is_small() {
    # shellcheck disable=SC2046 # the flags are separate words
    cc -O2 "$examples/equalize/equalize.c" -o equalize $(pkg-config --cflags --libs trivet libpng) &&
        trivet-bundle equalize -o equalize.bundle && trivet-bundle --check equalize.bundle &&
        [ "$(du -s -b equalize.bundle | cut -f 1)" -lt $size_limit ]
}

equalize_runs_in_a_bare_root() {
    make_root && cp -R equalize.bundle "$work/root/opt/app" && ./equalize &&
        in_root 'cd /tmp && /opt/app/bin/equalize' | grep 'equalised on cpu' &&
        cmp equalized.png "$work/root/tmp/equalized.png"
}

cuda_program_runs_in_a_bare_root() {
    eval "$answer" && eval "set -- $CUDA_NVCCFLAGS $CUDA_CFLAGS $CUDA_LIBS" &&
        "$NVCC" -cudart=none "$abs_top_srcdir/tests/shipping/cuda-math.cu" -o cuda-math "$@" &&
        LD_LIBRARY_PATH=${CUDA_RUNTIME_FILE%/*} trivet-bundle cuda-math -o "$work/root/opt/math" &&
        in_root /opt/math/bin/cuda-math | grep 'are loaded' &&
        cmp "$CUDA_cublas_FILE" "$work"/root/opt/math/lib/libcublas.so.* &&
        cmp "$CUDA_cufft_FILE" "$work"/root/opt/math/lib/libcufft.so.*
}

check 'the default build installs' builds
check 'the bundled equalize is under 20 MB' equalize_is_small
du -s -b equalize.bundle | sed 's/^/# /'
check_unless "$no_root" 'it gives the same picture in a bare root' equalize_runs_in_a_bare_root
no_math=
answer=$(trivet-probe cuda --components nvcc,cublas,cufft 2>/dev/null) || no_math='there is no cuBLAS or cuFFT'
check_unless "${no_root:-$no_math}" 'a program with cuBLAS and cuFFT starts there' cuda_program_runs_in_a_bare_root
finish
