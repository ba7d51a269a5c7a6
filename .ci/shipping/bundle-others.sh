# shellcheck shell=sh disable=SC2154 # .ci/ship sets the variables
# The bundler's tests that make check skips for want of Go, Wine, clang-cl or auditwheel.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
install_packages golang-go gcc-mingw-w64-x86-64-win32 wine wine64 clang-tools-14 lld zip unzip python3-dev python3-venv
python3 -m venv python && python/bin/pip install --quiet 'setuptools>=70.1' auditwheel patchelf || exit

export TRIVET_TEST_WINE=1
check 'Go programs, and Windows programs under Wine' passes_tests "$made" \
    tests/shipping/bundle-symbols.sh tests/shipping/bundle-windows.sh
# Only now, since the Go programs are a test of the system's patchelf.
PATH=$folder/python/bin:$PATH
check 'a wheel, before and after auditwheel' passes_tests "$made" tests/shipping/bundle-wheel.sh
finish
