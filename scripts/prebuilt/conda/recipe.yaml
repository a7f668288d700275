# Wraps the archive of scripts/package, and depends on NVIDIA's own packages of
# its headers. docs/install.md has the command.
context:
  archive: ${{ env.get("CUDA_TIDY_ARCHIVE") }}
  version: ${{ (archive | split("/") | last | split("-"))[2] }}

package:
  name: cuda-tidy
  version: ${{ version }}

source:
  path: ${{ archive }}

build:
  # The tree keeps its libraries to itself, and already runs from any place.
  dynamic_linking:
    binary_relocation: false
  script: |
    tree=$PREFIX/libexec/cuda-tidy
    mkdir -p "$tree" "$PREFIX/bin"
    cp -r bin lib share "$tree"
    ln -s ../../targets/x86_64-linux "$tree/cuda"
    ln -sr "$tree"/bin/* "$PREFIX/bin"

requirements:
  run:
    - __glibc >=2.36
    - cuda-version >=12.4,<13.1
    - cuda-cudart-dev_linux-64
    - cuda-crt-dev_linux-64
    - cuda-cccl_linux-64

tests:
  - script: |
      status=0
      cuda-tidy --no-cache "$PREFIX/libexec/cuda-tidy/share/doc/cuda-tidy/examples/early_read.cu" || status=$?
      test "$status" = 1

about:
  summary: Finds bugs in CUDA C++ that nvcc accepts, without a GPU.
  license: Apache-2.0
  license_file:
    - share/doc/cuda-tidy/LICENSE
    - share/doc/cuda-tidy/third-party/
