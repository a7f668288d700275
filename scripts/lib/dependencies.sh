# shellcheck shell=bash
# Finds what the project needs and installs the rest: from Debian's packages
# where root is at hand, else from conda-forge in a private prefix.
# docs/install.md describes the CUDA_TIDY_* variables.

private=${XDG_DATA_HOME:-$HOME/.local/share}/cuda-tidy
setup=${CUDA_TIDY_SETUP:-auto}
PATH=$PATH:$private/tools/bin
missing_apt=()
missing_conda=()

say() { echo "cuda-tidy: $*" >&2; }
die() { say "$*"; exit 2; }
have() { command -v "$1" >/dev/null; }

case $setup in
  auto | rootless | conda) ;;
  *) die "CUDA_TIDY_SETUP is '$setup'; it can be auto, rootless or conda" ;;
esac

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

# Fails, having installed nothing, without root or when a package is not offered.
apt_install() {
  [ "$setup" = auto ] && have apt-get && as_root true 2>/dev/null || return
  as_root apt-get update -qq >&2 || say "apt-get update failed; trying the lists it has"
  apt-get install --simulate "$@" >/dev/null 2>&1 || return
  say "installing with apt: $*"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "$@" >/dev/null </dev/null ||
    die "apt could not install: $*"
}

# conda_install PREFIX PACKAGE...
conda_install() {
  local prefix=$1 verb=create client
  shift
  [ ! -d "$prefix/conda-meta" ] || verb=install
  for client in micromamba "${MAMBA_EXE:-mamba}" "${CONDA_EXE:-conda}"; do
    have "$client" || continue
    say "installing from conda-forge into $prefix: $*"
    "$client" "$verb" -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2 </dev/null ||
      die "$client could not install: $*"
    return
  done
  say "these conda-forge packages are needed: $*"
  die "put micromamba, mamba or conda on PATH and run this again." \
    "micromamba is one file and needs no root: see 'Micromamba Installation' in the Mamba manual."
}

# lack 'DEBIAN PACKAGES' 'CONDA PACKAGES' notes them for install_missing.
lack() {
  local names
  read -ra names <<<"$1" && missing_apt+=("${names[@]}")
  read -ra names <<<"$2" && missing_conda+=("${names[@]}")
}

install_missing() {
  [ ${#missing_conda[@]} -gt 0 ] || return 0
  apt_install "${missing_apt[@]}" || conda_install "$private/tools" "${missing_conda[@]}"
  missing_apt=()
  missing_conda=()
  hash -r
}

# Prints the prefix of an LLVM 22 that has Clang's, clang-tidy's and clangd's
# libraries.
find_llvm() {
  local candidates=("$private/tools/bin/llvm-config") config prefix
  [ "$setup" = conda ] ||
    candidates=(${LLVM_ROOT:+"$LLVM_ROOT/bin/llvm-config"} llvm-config-22 llvm-config
      /usr/lib/llvm-22/bin/llvm-config "${candidates[@]}")
  for config in "${candidates[@]}"; do
    [[ $("$config" --version 2>/dev/null) == 22.1.* ]] || continue
    prefix=$("$config" --prefix)
    if [ -e "$("$config" --cmakedir)/LLVMConfig.cmake" ] &&
      [ -e "$("$config" --libdir)/libclang-cpp.so" ] &&
      [ -e "$("$config" --libdir)/libclangdMain.a" ] &&
      [ -e "$prefix/include/clang-tidy/ClangTidyCheck.h" ] &&
      [ -x "$prefix/bin/clang++" ] && [ -x "$prefix/bin/clang-tidy" ]; then
      echo "$prefix"
      return
    fi
  done
  return 1
}

# Prints the path of CMake 3.22 or later.
find_cmake() {
  local program
  for program in "$private/tools/bin/cmake" cmake; do
    if [[ $("$program" --version 2>/dev/null) =~ version\ ([0-9]+)\.([0-9]+) ]] &&
      ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 322)); then
      command -v "$program"
      return
    fi
  done
  return 1
}

need_build_tools() {
  find_llvm >/dev/null || lack \
    'clang-22 clang-tidy-22 clangd-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev' \
    'clangxx=22.1 clangdev=22.1 clang-tools=22.1 llvmdev=22.1'
  find_cmake >/dev/null || lack cmake cmake
  have ninja || lack ninja-build ninja
}

need_test_tools() {
  # Debian's GoogleTest does not link against conda-forge's older C library.
  if [ ! -e "$private/tools/include/gmock/gmock.h" ]; then
    if [ "$setup" = conda ] || [ "$(find_llvm)" = "$private/tools" ]; then
      conda_install "$private/tools" gtest gmock
    elif [ ! -e /usr/include/gmock/gmock.h ]; then
      lack 'libgtest-dev libgmock-dev' 'gtest gmock'
    fi
  fi
  have python3 || lack python3 python
  have git || lack git git
  have pre-commit || lack pre-commit pre-commit
  have ccache || lack ccache ccache
  have patchelf || lack patchelf patchelf
  python3 -c 'import ensurepip' 2>/dev/null || lack python3-venv python
  # Without a browser, the tests of the HTML report are skipped.
  have chromium || have google-chrome || apt_install chromium || true
}

# install_cuda_headers PREFIX VERSION: enough of a toolkit to parse with.
install_cuda_headers() {
  compgen -G "$1/targets/*/include/cuda_runtime.h" >/dev/null ||
    conda_install "$1" "cuda-version=$2" cuda-cudart-dev cuda-cccl cuda-nvcc-tools \
      cuda-crt libcurand-dev libcublas-dev
}

# The tests only parse PyTorch's headers, so nothing that it links to is needed.
need_torch_headers() {
  [ -e "$private/torch/include/torch/extension.h" ] ||
    conda_install "$private/torch" --no-deps 'libtorch=2.9.1=cpu_generic*'
}

# cuda-tidy looks in the private prefix when it finds no other toolkit.
need_cuda_headers() {
  local root nvcc=
  # The nvcc on PATH may be a wrapper, with no toolkit around it.
  ! have nvcc || nvcc=$(realpath "$(command -v nvcc)")
  for root in "${nvcc%/*/*}" "${CONDA_PREFIX:-}" "${CUDA_PATH:-}" "${CUDA_HOME:-}" /usr/local/cuda* /opt/cuda /usr; do
    [ -n "$root" ] || continue
    [ ! -e "$root/include/cuda_runtime.h" ] || return 0
    ! compgen -G "$root/targets/*/include/cuda_runtime.h" >/dev/null || return 0
  done
  install_cuda_headers "$private/cuda" 12.4
}
