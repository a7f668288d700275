# Makes the archive, the wheel and the conda package, tries each on a machine
# with no compiler, and puts them in a draft release for a person to publish.
name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    # Its C library is the oldest that the packages will run with.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl g++ git patchelf python3
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: release
          create-args: --override-channels -c conda-forge rattler-build
      - run: scripts/build && scripts/package --out dist
      - run: |
          CUDA_TIDY_ARCHIVE=$(realpath dist/*.tar.gz) micromamba run -n release \
            rattler-build build --recipe scripts/prebuilt/conda -c conda-forge --output-dir build/conda
          cp build/conda/linux-64/*.conda dist
          cd dist && sha256sum cuda* >SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
  try:
    needs: build
    runs-on: ubuntu-latest
    container: python:3-slim-bookworm
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: |
          pip install "$(echo ./*.whl)[cuda]"
          tar -xf ./*.tar.gz --strip-components=1
          cuda-tidy share/doc/cuda-tidy/examples | grep unsynchronized-host-access
          bin/cuda-tidy --cuda-path="$(echo /usr/local/lib/python3*/site-packages/nvidia/cu13)" \
            share/doc/cuda-tidy/examples | grep unsynchronized-host-access
  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
