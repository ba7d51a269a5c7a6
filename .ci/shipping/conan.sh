# shellcheck shell=sh disable=SC2154,SC2317 # .ci/ship sets the variables, and check calls the functions
# The Conan recipe, whose test package builds and runs a kernel.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
install_packages cmake python3-venv
export CONAN_HOME="$folder/home" PATH="$folder/venv/bin:$PATH"

creates() {
    python3 -m venv venv && pip install --quiet 'conan==2.*' && unpack_release source &&
        logged profile.log conan profile detect &&
        logged create.log conan create source/redist/conan --no-remote "$@" &&
        grep -x '9 16' create.log && grep "trivet/$version" create.log
}

serves_pkg_config() {
    logged install.log conan install --requires="trivet/$version" --no-remote -g PkgConfigDeps -of deps "$@" &&
        flags=$(PKG_CONFIG_PATH=deps pkg-config --cflags --libs trivet) || return
    # shellcheck disable=SC2086,SC1091 # the flags are separate words, and Conan writes the script
    [ -x "$(PKG_CONFIG_PATH=deps pkg-config --variable=trivet_kernel trivet)" ] &&
        cc "$examples/vector-add/vector-add.c" -o sum $flags && . deps/conanrun.sh &&
        ./sum | grep '^11 22 33 44 on ' && { [ -n "$no_cuda" ] || ! trivet devices | grep 'CUDA module'; }
}

[ -n "$no_cuda" ] || set -- -o "trivet/*:with_cuda=$(setting CUDA_VERSION | cut -d . -f 1)" -o 'trivet/*:cuda_archs=90'
check 'conan create builds the recipe, and its test package runs' creates "$@"
check 'the package serves pkg-config' serves_pkg_config "$@"
finish
