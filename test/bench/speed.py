#!/usr/bin/env python3
"""Times cuda-tidy beside stock clang-tidy, and prints a Markdown table.

clang-tidy gets a host-only parse and one cheap check. docs/benchmarks.md has
the method.
"""

import argparse
import os
import re
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from json import dumps
from pathlib import Path

PLAIN = """\
#include <cstdio>
#include <vector>
__global__ void scale(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] *= 2;
}
int main() {
  std::vector<float> host(1024, 1.0f);
  float *device;
  cudaMalloc(&device, 4096);
  cudaMemcpy(device, host.data(), 4096, cudaMemcpyHostToDevice);
  scale<<<4, 256>>>(device, 1024);
  cudaMemcpy(host.data(), device, 4096, cudaMemcpyDeviceToHost);
  cudaFree(device);
  std::printf("%f\\n", host[0]);
}
"""

THRUST = """\
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <cstdio>
int main() {
  thrust::host_vector<int> host(1024, 1);
  thrust::device_vector<int> device = host;
  thrust::sort(device.begin(), device.end());
  std::printf("%d\\n", thrust::reduce(device.begin(), device.end()));
}
"""


@dataclass
class Cost:
    seconds: float
    megabytes: int


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], clock: Callable[[], float], must_succeed: bool = True) -> Cost:
    """The time, and the peak memory of the largest process."""
    start = clock()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if must_succeed and status != 0:
        sys.exit(f"failed: {shlex.join(command)}")
    return Cost(clock() - start, usage.ru_maxrss // 1024)


def row(work: str, stock: Cost, ours: Cost) -> None:
    print(
        f"| {work} | {stock.seconds:.2f} s | {ours.seconds:.3f} s | {stock.seconds / ours.seconds:.1f} "
        f"| {stock.megabytes} / {ours.megabytes} MB |",
        flush=True,
    )


class Benchmark:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args = args
        self.scratch = scratch
        self.clock = processor_time if args.cpu else time.perf_counter
        self.cache = scratch / "cache"
        self.ours = [args.tool, f"--cache-dir={self.cache}", f"-j{args.jobs}"]
        empty = scratch / "empty.cu"
        empty.touch()
        notes = subprocess.run([*self.ours, "--verbose", str(empty)], capture_output=True, text=True, check=True)
        self.toolkit = re.findall(r"--cuda-path=(\S+)", notes.stderr)[0]

    def stock(self, file: Path, flags: list[str]) -> list[str]:
        return [
            self.args.clang_tidy,
            "--config={Checks: '-*,misc-unused-alias-decls'}",
            str(file),
            "--",
            "-std=c++17",
            "--cuda-host-only",
            f"--cuda-path={self.toolkit}",
            f"-isystem{self.toolkit}/include/cccl",
            *flags,
        ]

    def clear(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)

    def one_file(self, work: str, text: str, prepare: Callable[[], None]) -> None:
        file = self.scratch / "one.cu"
        file.write_text(text)
        measure([*self.ours, str(file)], self.clock)
        pairs = []
        for edit in range(self.args.runs):
            file.write_text(f"{text}int edit() {{ return {edit}; }}\n")
            prepare()
            pairs.append([measure(command, self.clock) for command in (self.stock(file, []), [*self.ours, str(file)])])
        stock, ours = (
            Cost(statistics.median(c.seconds for c in side), max(c.megabytes for c in side))
            for side in zip(*pairs, strict=True)
        )
        row(work, stock, ours)

    def project(self, root: Path, listing: Path) -> None:
        lines = [shlex.split(line) for line in listing.read_text().splitlines() if line.strip()]
        entries = [
            {"directory": str(root), "file": file, "arguments": ["nvcc", "-std=c++17", *flags, "-c", file]}
            for file, *flags in lines
        ]
        (self.scratch / "compile_commands.json").write_text(dumps(entries))
        os.chdir(root)
        start = self.clock()
        commands = [self.stock(root / file, flags) for file, *flags in lines]
        with ThreadPoolExecutor(self.args.jobs) as pool:
            costs = list(pool.map(lambda command: measure(command, self.clock, False), commands))
        stock = Cost(self.clock() - start, max(c.megabytes for c in costs))
        self.clear()
        for state in ["empty cache", "nothing changed"]:
            ours = measure([*self.ours, "-p", str(self.scratch)], self.clock, False)
            row(f"{len(lines)} files, {state}", stock, ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", default="build/bin/cuda-tidy", type=os.path.abspath)
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument(
        "--project",
        nargs=2,
        type=Path,
        metavar=("ROOT", "LIST"),
        help="also time a project; each line of LIST is a file and its include flags, relative to ROOT",
    )
    parser.add_argument("--cpu", action="store_true", help="count processor time, on a busy machine")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Benchmark(args, Path(scratch))
        print("| Work | clang-tidy | cuda-tidy | Times faster | Peak memory |\n|---|---|---|---|---|")
        bench.one_file("an edited file that includes Thrust", THRUST, lambda: None)
        bench.one_file("an edited plain file", PLAIN, lambda: None)
        bench.one_file("one Thrust file, empty cache", THRUST, bench.clear)
        if args.project:
            bench.project(*(path.resolve() for path in args.project))


if __name__ == "__main__":
    main()
