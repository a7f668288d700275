"""Gathers a tree that needs nothing but the C library and CUDA's headers."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

# The C library belongs to the machine that runs the program.
SYSTEM_LIBRARY = re.compile(r"lib(c|m|dl|rt|pthread|util)\.so|ld-linux")
CLANG_HEADERS = "/usr/lib/llvm-22/lib/clang/22/include"
# Those headers, and the archives that are linked into the programs.
LLVM_PACKAGES = {"libclang-common-22-dev", "libclang-22-dev", "llvm-22-dev"}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy(source: Path, target: Path) -> None:
    """Follows links, since a wheel cannot hold any."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def package_of(file: Path) -> str:
    """Debian's name for it. Debian may list a file of /usr/lib under /lib."""
    pattern = "*" + str(file.resolve()).removeprefix("/usr")
    return output_of("dpkg-query", "--search", pattern).partition(":")[0]


def libraries_of(programs: Iterable[Path]) -> dict[str, Path]:
    found = re.findall(r"^\t(\S+) => (.+) \(0x", output_of("ldd", *programs), re.MULTILINE)
    return {name: Path(path) for name, path in found if not SYSTEM_LIBRARY.match(name)}


def add_system_headers(sysroot: Path) -> set[str]:
    """Copies the C and C++ libraries' headers, and returns their packages."""
    gcc = output_of("g++", "-dumpversion").strip()
    packages = {f"libstdc++-{gcc}-dev", f"libgcc-{gcc}-dev", "libc6-dev", "linux-libc-dev"}
    for file in map(Path, output_of("dpkg-query", "--listfiles", *packages).splitlines()):
        # Clang knows a GCC installation by its crtbegin.o.
        if file.is_file() and ("include" in file.parts or file.name == "crtbegin.o"):
            copy(file, sysroot / file.relative_to("/"))
    return packages


def gather(build: Path, tree: Path) -> None:
    output_of("cmake", "--install", build, "--prefix", tree, "--strip")
    linked = [tree / "bin/cuda-tidy", tree / "bin/cuda-tidy-clangd"]
    libraries = libraries_of(linked)
    for name, file in libraries.items():
        copy(file, tree / "lib" / name)
    # Unlike a RUNPATH, an RPATH also serves the libraries that these need.
    for program in [*linked, tree / "lib/cuda-tidy-plugin.so"]:
        output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", program)

    shutil.copytree(CLANG_HEADERS, tree / "lib/clang/22/include")

    packages = add_system_headers(tree / "share/cuda-tidy/sysroot")
    packages |= set(map(package_of, libraries.values())) | LLVM_PACKAGES
    notices = tree / "share/doc/cuda-tidy/third-party"
    for package in packages:
        copy(Path("/usr/share/doc", package, "copyright"), notices / f"{package}.txt")
    shutil.copytree("/usr/share/common-licenses", notices / "common-licenses")
    form = "--showformat=${Package}\t${source:Package}\t${source:Version}\n"
    sources = output_of("dpkg-query", "--show", form, *sorted(packages))
    (notices / "sources.tsv").write_text("package\tDebian source\tversion\n" + sources)


def oldest_glibc(tree: Path) -> tuple[int, int]:
    """The oldest version of the C library that has every symbol in use."""
    needs = output_of("objdump", "--private-headers", *tree.glob("bin/*"), *tree.glob("lib/*.so*"))
    return max((int(major), int(minor)) for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", needs))
