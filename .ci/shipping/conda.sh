# shellcheck shell=sh disable=SC2154,SC2317 # .ci/ship sets the variables, and check calls the functions
# The conda recipes. rattler-build installs each package in an environment, and runs its tests there.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
no_conda=
command -v micromamba >/dev/null || no_conda='micromamba is not installed'

prepares() {
    micromamba create --yes --quiet --prefix "$folder/tools" --channel conda-forge rattler-build &&
        unpack_release source
}

builds() {
    logged "$1.log" tools/bin/rattler-build build --recipe "source/redist/conda/$1" --channel conda-forge \
        --variant-config source/redist/conda/variants.yaml --output-dir channel --test native &&
        ls channel/linux-*/"$1-$version"-*.conda
}

installs_both() {
    micromamba create --yes --quiet --prefix "$folder/user" --channel "$folder/channel" \
        --channel conda-forge trivet-cuda &&
        ldd user/lib/trivet-0/cuda.so | grep -F "libcudart.so.12 => $folder/user/" &&
        user/bin/trivet selftest --device=cpu
}

check_unless "$no_conda" 'rattler-build installs' prepares
check_unless "$no_conda" 'the core builds, and passes its tests' builds trivet
check_unless "$no_conda" 'the CUDA module builds apart, and loads' builds trivet-cuda
check_unless "$no_conda" "both install, and use conda's own CUDA runtime" installs_both
finish
