# rattler-build build --recipe redist/conda/trivet-cuda, after trivet. It holds the CUDA module alone.
context:
  version: "0.2.0"

package:
  name: trivet-cuda
  version: ${{ version }}

# A feedstock gives the tarball's url and sha256 here.
source:
  path: ../../..
  use_gitignore: false

build:
  number: 0
  skip: not linux or cuda_compiler_version == "None"
  script:
    - ./configure --prefix="$PREFIX" --libdir="$PREFIX/lib" --with-cuda=yes --with-cudart=system --without-opencl
    - make -j"$CPU_COUNT" install-cuda-module

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ compiler('cuda') }}
    - ${{ stdlib('c') }}
    - make
    - pkg-config
  host:
    - cuda-cudart-dev
    - cuda-version ${{ cuda_compiler_version }}.*
  run:
    - trivet ==${{ version }}
  # The C++ compiler serves only nvcc.
  ignore_run_exports:
    by_name:
      - libstdcxx

tests:
  - script:
      - trivet devices >devices
      - cat devices
      - test -z "$(grep -e 'CUDA module' -e 'another release' devices)"

about:
  summary: CUDA back end for Trivet
  license: MIT
  license_file: LICENSE
