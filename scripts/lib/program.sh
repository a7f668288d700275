# shellcheck shell=bash
# For the hook and the Action, which run from a checkout that never changes.

# Prints the path of the program in an archive from scripts/package, given by a
# path or a URL. It unpacks the archive the first time.
unpack_program() (
  # shellcheck source=scripts/lib/dependencies.sh
  . "$(dirname "${BASH_SOURCE[0]}")/dependencies.sh"
  local archive=$1 identity=$1 tree scratch
  if [[ $archive != *://* ]]; then
    archive=$(realpath -e -- "$archive") || die "there is no package '$1'"
    identity=$(stat -c '%n %s %y' "$archive")
  fi
  mkdir -p "$private/packages"
  exec 9>"$private/packages/lock"
  flock 9
  tree=$private/packages/$(sha256sum <<<"$identity" | cut -c1-16)
  if [ ! -d "$tree" ]; then
    say "unpacking ${1##*/} into $tree"
    scratch=$(mktemp -d "$tree.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    if [[ $archive == *://* ]]; then
      curl --fail --silent --show-error --location --globoff --output "$scratch/archive" --url "$archive" ||
        die "could not download the package"
      archive=$scratch/archive
    fi
    mkdir "$scratch/tree"
    if ! tar -xf "$archive" -C "$scratch/tree" --strip-components=1 ||
      ! "$scratch/tree/bin/cuda-tidy" --version >/dev/null; then
      die "'${1##*/}' is not a cuda-tidy archive for this machine"
    fi
    mv "$scratch/tree" "$tree"
  fi
  need_cuda_headers
  echo "$tree/bin/cuda-tidy"
)

# Prints the path of the cuda-tidy in CUDA_TIDY_PACKAGE, else of the installed
# one, else of this checkout's, which it builds the first time.
find_or_build_program() {
  if [ -n "${CUDA_TIDY_PACKAGE:-}" ]; then
    unpack_program "$CUDA_TIDY_PACKAGE"
    return
  fi
  command -v cuda-tidy && return
  local root notice
  root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
  mkdir -p "$root/build"
  (
    flock 9
    "$root/build/bin/cuda-tidy" --version >/dev/null 2>&1 && exit
    notice="cuda-tidy is not installed, so it is built once, in $root/build. This takes some minutes."
    notice+=" A prebuilt package takes seconds: see docs/install.md."
    echo "$notice" >&2
    # pre-commit holds back what a hook prints until it ends.
    { printf '\n%s\n' "$notice" >/dev/tty; } 2>/dev/null || true
    [ "${CUDA_TIDY_SETUP:-}" = conda ] || export CUDA_TIDY_SETUP=rootless
    if "$root/scripts/build" cuda-tidy 2>"$root/build/build.log"; then
      grep '^cuda-tidy: installing' "$root/build/build.log" >&2 || true
    else
      tail -n 40 "$root/build/build.log" >&2
      exit 2
    fi
  ) 9>"$root/build/lock" || return
  echo "$root/build/bin/cuda-tidy"
}
