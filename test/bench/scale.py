#!/usr/bin/env python3
"""Runs cuda-tidy on generated programs of size N and 10 N, and prints a Markdown
table of what ten times the code costs. docs/benchmarks.md has the method.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

KERNEL = "static __global__ void step(float *v) { v[threadIdx.x] = 1; }\n"
PARAMETERS = "(float *d, float *h, cudaStream_t s, const int *c)"
ARGUMENTS = "(d, h, s, c)"
WORK = "step<<<1, 64, 0, s>>>(d);"
FETCH = (
    "cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s); cudaStreamSynchronize(s);"
)
# The buffer with the bug is allocated before the hard call, and misused after it.
MAIN = f"""\
void f0{PARAMETERS};
int run(const int *c) {{
  float *d, *h, *result;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMalloc(&d, 256); cudaMemset(d, 0, 256);
  cudaMallocHost(&h, 256);
  cudaMalloc(&result, 256);
  f0{ARGUMENTS};
  float first = result[0];
  cudaFree(result);
  cudaFreeHost(h);
  cudaFree(d);
  cudaStreamDestroy(s);
  return first;
}}
"""
BUG = ("main.cu", 10, "cuda-device-pointer-on-host")

Files = dict[str, str]


def functions(count: int, body: Callable[[int], str]) -> Files:
    """f0 to f`count`, of which the last is a leaf."""
    declared = "".join(f"void f{n}{PARAMETERS};\n" for n in range(count + 1))
    defined = "".join(
        f"void f{n}{PARAMETERS} {{\n{body(n)}\n}}\n" for n in range(count)
    )
    leaf = f"void f{count}{PARAMETERS} {{ {WORK} {FETCH} }}\n"
    return {"main.cu": MAIN + KERNEL + declared + defined + leaf}


def call_chain(size: int) -> Files:
    return functions(size, lambda n: f"{WORK} f{n + 1}{ARGUMENTS}; {FETCH}")


def call_graph(size: int) -> Files:
    """2^size paths, and the arguments differ along them."""
    return functions(
        size, lambda n: f"f{n + 1}{ARGUMENTS}; {WORK} f{n + 1}(d, h, s, c + {n + 1});"
    )


def recursion(size: int) -> Files:
    return functions(
        size,
        lambda n: (
            f"{WORK} if (c[{n}]) f{n // 2}(d, h, s, c + 1); else f{n + 1}{ARGUMENTS};"
        ),
    )


def branches(size: int) -> Files:
    tests = (
        f"if (c[{n}]) {{ {WORK} }} else {{ {FETCH} h[0] += {n}; }}" for n in range(size)
    )
    return functions(1, lambda _: "\n".join(tests))


def huge_function(size: int) -> Files:
    """Every buffer stays alive, with work pending, until the end."""
    start = (
        f"float *b{n}; cudaMalloc(&b{n}, 256);\n"
        f"for (int i = 0; i < c[{n}]; ++i) step<<<1, 64, 0, s>>>(b{n});"
        for n in range(size)
    )
    end = (f"cudaFree(b{n});" for n in range(size))
    return functions(1, lambda _: "\n".join([*start, *end]))


def sorting_network(size: int) -> Files:
    """Each test is of values that earlier tests chose."""
    start = "".join(f"int k{n} = c[{n}];" for n in range(8))
    swaps = "".join(
        f"if (k{a} > k{b}) {{ int t = k{a}; k{a} = k{b}; k{b} = t; }}\n"
        for a, b in ((n % 8, (n + 1 + n // 8 % 7) % 8) for n in range(size))
    )
    return functions(1, lambda _: f"{start}\n{swaps}if (k0 < k7) {WORK}")


def many_files(size: int) -> Files:
    """A tree of files, each with twenty functions."""
    files = {"main.cu": MAIN}
    for n in range(size):
        own = [f"g{n}_{k}" for k in range(20)]
        children = [f"f{child}" for child in (2 * n + 1, 2 * n + 2) if child < size]
        files[f"part{n}.cu"] = (
            KERNEL
            + "".join(f"void {name}{PARAMETERS};\n" for name in children)
            + "".join(f"void {name}{PARAMETERS} {{ {WORK} {FETCH} }}\n" for name in own)
            + f"void f{n}{PARAMETERS} {{\n"
            + "".join(f"{name}{ARGUMENTS};\n" for name in own + children)
            + "}\n"
        )
    return files


SHAPES: dict[str, tuple[Callable[[int], Files], int]] = {
    "call-chain": (call_chain, 2000),
    "call-graph": (call_graph, 2000),
    "recursion": (recursion, 2000),
    "branches": (branches, 2000),
    "huge-function": (huge_function, 2000),
    "sorting-network": (sorting_network, 2000),
    "many-files": (many_files, 10),
}


@dataclass
class Cost:
    seconds: float
    megabytes: float


@dataclass
class Outcome:
    lowering: Cost
    analysis: Cost
    given_up: int
    verdict: str


def run(command: list[str], folder: Path) -> tuple[Cost, str, str]:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode not in (0, 1):
            raise RuntimeError(f"exit {process.returncode}: {err.read()[:500]}")
        return (
            Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024),
            out.read(),
            err.read(),
        )


def measure(files: Files, tool: list[str], repeats: int) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        lowered = []
        for name, text in files.items():
            (folder / name).write_text(text)
            lowered.append(run([*tool, f"--emit-ir={name}.ctir", name], folder)[0])
        analyse = [tool[0], "--no-cache", "--stats", "--format=json"]
        analyse += [f"{name}.ctir" for name in files]
        runs = [run(analyse, folder) for _ in range(repeats)]
    analysis, out, err = min(runs, key=lambda result: result[0].seconds)
    # The analysis runs in a worker, whose growth the larger parent would hide.
    analysis.megabytes = int(re.findall(r"memory: (\d+) MB", err)[0])
    found = [
        (Path(f["file"]).name, f["line"], f["check"])
        for f in json.loads(out)["findings"]
        if f["severity"] != "remark"
    ]
    return Outcome(
        Cost(
            sum(cost.seconds for cost in lowered),
            max(cost.megabytes for cost in lowered),
        ),
        analysis,
        int(re.findall(r"given up: (\d+)", err)[0]),
        "found" if found == [BUG] else "false warning" if BUG in found else "missed",
    )


def growth(floor: float, small: float, large: float, noise: float, digits: int) -> str:
    """What the smallest program costs too would flatter the ratio, so it is left out."""
    small, large = max(small - floor, 0), max(large - floor, 0)
    ratio = f" ({large / small:.1f}x)" if small >= noise else ""
    return f"{small:.{digits}f} → {large:.{digits}f}{ratio}"


def columns(costs: list[Cost]) -> list[str]:
    floor, small, large = costs
    return [
        growth(floor.seconds, small.seconds, large.seconds, 0.01, 2),
        growth(floor.megabytes, small.megabytes, large.megabytes, 1, 0),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path, help="the cuda-tidy program")
    parser.add_argument("--shape", action="append", choices=SHAPES)
    parser.add_argument("--factor", type=float, default=1, help="multiplies each N")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each analysis")
    options = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as cache:
        tool = [str(options.tool.absolute()), "-j1", f"--cache-dir={cache}"]
        # The first runs also precompile Clang's CUDA headers.
        floor = [measure(call_chain(0), tool, options.repeats) for _ in range(3)][-1]
        print(
            "| Shape | N | Lowering, s | Lowering, MB | Analysis, s | Analysis, MB | Given up | Bug |"
        )
        print("|---|---:|---|---|---|---|---|---|")
        for name in options.shape or SHAPES:
            shape, size = SHAPES[name]
            size = max(1, round(size * options.factor))
            try:
                pair = [
                    measure(shape(n), tool, options.repeats) for n in (size, 10 * size)
                ]
            except RuntimeError as error:
                print(f"{name}: {error}", file=sys.stderr)
                failed = True
                continue
            cells = [name, str(size)]
            cells += columns([outcome.lowering for outcome in (floor, *pair)])
            cells += columns([outcome.analysis for outcome in (floor, *pair)])
            cells.append(" → ".join(str(outcome.given_up) for outcome in pair))
            cells.append(", ".join(dict.fromkeys(outcome.verdict for outcome in pair)))
            print(f"| {' | '.join(cells)} |", flush=True)
            failed |= any(outcome.verdict != "found" for outcome in pair)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
