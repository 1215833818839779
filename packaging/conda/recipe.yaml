# The conda package, for rattler-build. docs/installing.md says how to build and install it.
package:
  name: nldp
  version: 1.2.0

source:
  path: ../..

build:
  script:
    # nldp loads OpenBLAS by this name from the environment's lib/, wherever the environment is.
    - if: osx
      then: export OPENBLAS_LIBRARY=libopenblas.0.dylib
      else: export OPENBLAS_LIBRARY=libopenblas.so.0
    - ./configure --quiet --with-readstat --prefix="$PREFIX"
    - make --silent -j"$CPU_COUNT" install

requirements:
  build:
    - ${{ compiler('c') }}
    # An old C library, so that the package runs on old clusters too.
    - if: linux
      then: sysroot_${{ target_platform }} 2.17.*
    - autoconf
    - automake
    - make
    - pkg-config
  host:
    - expat
    - gsl
    - jansson
    - libarchive
    - libiconv
    - libsodium
    - libutf8proc
    - ncurses
    - readline
    - readstat
    - xxhash
    - zlib
  # gnuplot is left out because it brings over 300 MB with it, and text plots do not need it.
  run:
    - libopenblas
    - readstat

tests:
  - script:
      - nldp --quiet --eval 'demo tour' </dev/null
      # conda-forge's GSL links OpenBLAS, whose own threads would change the sums.
      - nldp --quiet --seed 1 --threads 1 --eval 'load adult; learn spectral; save run one.json'
      - OPENBLAS_NUM_THREADS=4 nldp --quiet --seed 1 --threads 4 --eval 'load adult; learn spectral; save run four.json'
      - cmp one.json four.json

about:
  summary: A terminal workbench for private learning with public unlabeled data
  license: GPL-3.0-or-later AND CC-BY-4.0
  license_file: COPYING
