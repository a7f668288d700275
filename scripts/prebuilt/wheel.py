"""Wraps the self-contained tree as a Python wheel."""

import base64
import csv
import hashlib
import io
import zipfile
from pathlib import Path

LAUNCHER = Path(__file__).with_name("launcher.py")

# NVIDIA's cuda-toolkit is not named, since PyTorch pins a version of its own.
METADATA = """\
Metadata-Version: 2.1
Name: cuda-tidy
Version: {version}
Summary: Finds bugs in CUDA C++ that nvcc accepts, without a GPU.
License: Apache-2.0, and see share/doc/cuda-tidy/third-party
Requires-Python: >=3.8
Provides-Extra: cuda
Requires-Dist: nvidia-cuda-cccl==13.0.*; extra == "cuda"
Requires-Dist: nvidia-cuda-crt==13.0.*; extra == "cuda"
Requires-Dist: nvidia-cuda-runtime==13.0.*; extra == "cuda"
Description-Content-Type: text/markdown

"""
WHEEL = """\
Wheel-Version: 1.0
Generator: cuda-tidy
Root-Is-Purelib: false
Tag: {tag}
"""
ENTRY_POINTS = """\
[console_scripts]
cuda-tidy = cuda_tidy:command_line
cuda-tidy-clangd = cuda_tidy:clangd
cuda-tidy-verify = cuda_tidy:verify
"""


def write_wheel(tree: Path, version: str, platform: str, folder: Path, level: int) -> Path:
    tag, info = f"py3-none-{platform}", f"cuda_tidy-{version}.dist-info"
    path = folder / f"cuda_tidy-{version}-{tag}.whl"
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    with zipfile.ZipFile(path, "w") as wheel:

        def add(name: str, data: bytes, mode: int = 0o100644) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED if level else zipfile.ZIP_STORED, level)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
            rows.writerow([name, f"sha256={digest.decode()}", len(data)])

        for file in sorted(filter(Path.is_file, tree.rglob("*"))):
            add(f"cuda_tidy/{file.relative_to(tree)}", file.read_bytes(), file.stat().st_mode)
        add("cuda_tidy/__init__.py", LAUNCHER.read_bytes())
        readme = (tree / "share/doc/cuda-tidy/README.md").read_bytes()
        add(f"{info}/METADATA", METADATA.format(version=version).encode() + readme)
        add(f"{info}/WHEEL", WHEEL.format(tag=tag).encode())
        add(f"{info}/entry_points.txt", ENTRY_POINTS.encode())
        rows.writerow([f"{info}/RECORD", "", ""])
        add(f"{info}/RECORD", record.getvalue().encode())
    return path
