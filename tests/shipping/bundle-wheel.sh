#!/bin/sh
# examples/python-wheel: Trivet in a wheel, which is installed where there is no SDK.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
python3 -c 'import setuptools.command.bdist_wheel, ensurepip, os, pip, sys, sysconfig
sys.exit(sys.version_info < (3, 11) or not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' 2>/dev/null ||
    no_bundling='there is no Python 3.11 with its headers, pip and setuptools 70.1'
[ -z "$static" ] || no_bundling='this build is static'
no_bundling=${no_bundling:-$no_isolation}
skip_all_without_bundling

# Twice, since the first build leaves its bundle in the source's build folder.
builds() {
    cp -R "$abs_top_srcdir/examples/python-wheel" source && python3 -m venv venv || return
    for _ in 1 2; do python3 -m pip wheel --no-index --no-build-isolation -w built ./source || return; done
    trivet-bundle --check built/*.whl | grep 'must define Py\*'
}

without_sdk() {
    env -u LD_LIBRARY_PATH bwrap --dev-bind / / --tmpfs "$TRIVET_TEST_PREFIX" --tmpfs "$work/source" "$@"
}

# sorts_without_sdk WHEEL
sorts_without_sdk() {
    venv/bin/pip install --no-index --force-reinstall "$1" &&
        without_sdk env LD_DEBUG=libs TRIVET_PREFER_DEVICE=1 venv/bin/python -c 'import array, fastsort
keys = array.array("f", [3, 1, 2])
fastsort.sort(keys)
print(*keys)' >said 2>loaded && grep -x '1.0 2.0 3.0' said || return
    package=$(echo "$work"/venv/lib/python3*/site-packages/fastsort)
    [ ! -e "$modules/opencl-scout" ] || [ -x "$package/lib/trivet-0/opencl-scout" ] || return
    [ ! -e "$modules/cuda.so" ] || grep "calling init: $package/.*trivet-0/cuda.so" loaded
}

auditwheel_only_tags_it() {
    python3 -m auditwheel repair -w repaired built/*.whl && unzip -l repaired/*manylinux*.whl >listing &&
        ! grep 'fastsort\.libs/.' listing && sorts_without_sdk repaired/*.whl
}

auditwheel_alone_is_caught() {
    cp -R "$abs_top_srcdir/examples/python-wheel" bare && sed -i /cmdclass/d bare/setup.py &&
        python3 -m pip wheel --no-index --no-build-isolation -w bare.built ./bare &&
        python3 -m auditwheel repair -w bare.repaired bare.built/*.whl &&
        fails_saying 'needs trivet-0/opencl-scout beside it' trivet-bundle --check bare.repaired/*.whl
}

check 'the wheel builds, and has no faults' builds
check 'it sorts with the SDK hidden, and finds the CUDA module' sorts_without_sdk built/*.whl
no_auditwheel=
python3 -c 'import auditwheel' 2>/dev/null || no_auditwheel='auditwheel is not installed'
case $(patchelf --version) in *' 0.'[0-9] | *' 0.1'[0-4]*) no_auditwheel='patchelf is too old for auditwheel' ;; esac
check_unless "$no_auditwheel" 'auditwheel gives it a manylinux tag, and adds no library' auditwheel_only_tags_it
[ -e "$modules/opencl-scout" ] || no_auditwheel='this build has no OpenCL helper'
check_unless "$no_auditwheel" '--check finds what auditwheel alone leaves out' auditwheel_alone_is_caught
finish
