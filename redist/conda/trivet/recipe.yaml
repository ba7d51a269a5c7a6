# rattler-build build --recipe redist/conda/trivet, in the unpacked tarball of make dist.
context:
  version: "0.2.0"

package:
  name: trivet
  version: ${{ version }}

# A feedstock gives the tarball's url and sha256 here.
source:
  path: ../../..
  use_gitignore: false

build:
  number: 0
  skip: not linux
  script:
    - ./configure --prefix="$PREFIX" --libdir="$PREFIX/lib" --with-opencl="$PREFIX" --without-cuda
    - make -j"$CPU_COUNT"
    - make install-strip

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - make
    - pkg-config
  host:
    - ocl-icd
    - opencl-headers
  # The loader is opened at run time, and only if it is there.
  ignore_run_exports:
    from_package:
      - ocl-icd
  run_exports:
    - ${{ pin_subpackage('trivet', upper_bound='x') }}

tests:
  - script:
      - trivet selftest --device=cpu
      - $CC examples/vector-add/vector-add.c -o vector-add $(pkg-config --cflags --libs trivet)
      - ./vector-add | grep '^11 22 33 44 on '
    files:
      source:
        - examples/vector-add/
    requirements:
      run:
        - ${{ compiler('c') }}
        - pkg-config

about:
  summary: Computing on CUDA, OpenCL or the CPU from one binary
  description: |
    Trivet runs sorts, scans, matrix products, image filters and a program's own kernels on whatever
    the machine has, and gives the same bits on each device. Add trivet-cuda for NVIDIA GPUs.
  license: MIT
  license_file: LICENSE
