"""How a program is written down never changes a result.

Random programs, most of them wrong, are written plainly and then with the arms of their
tests swapped, their functions and files in another order, other names, and comments.
The same statements must get the same checks.
"""

import json
import os
import random
import re
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

SCENARIOS = int(os.environ.get("SCENARIOS", "150"))
FILES = ["a.cu", "b.cu"]
PARAMETERS = "float *p, float *q, cudaStream_t s, cudaStream_t t, cudaEvent_t e, int m, int n"
HEADER = """\
#include <cstdlib>
static __global__ void fill(float *out) { out[threadIdx.x] = 1; }
static __global__ void copy(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }
int unseen(const void *);
void keep(void *);
extern float total;
"""
ALLOCATORS = [
    "cudaMalloc(&{}, 128);",
    "cudaMallocHost(&{}, 128);",
    "cudaMallocManaged(&{}, 128);",
    "{} = (float *)malloc(128);",
]
ACTIONS = [
    "fill<<<1, 32, 0, {s}>>>({p});",
    "copy<<<1, 32, 0, {s}>>>({p}, {q});",
    "total += {p}[0];",
    "{p}[1] = 2;",
    "cudaMemcpyAsync({p}, {q}, 128, cudaMemcpyDefault, {s});",
    "cudaMemcpy({p}, {q}, 128, cudaMemcpyHostToDevice);",
    "cudaMemsetAsync({p}, 0, 128, {s});",
    "cudaStreamSynchronize({s});",
    "cudaEventRecord(e, {s});",
    "cudaStreamWaitEvent({s}, e);",
    "cudaFree({p});",
    "{p} = {q};",
    "total += unseen({p});",
    "keep(&{p});",
    "cudaSetDevice(m);",
]
TESTS = ["m > 0", "n > 0", "m == n", "n < 3"]
NAMES = ["p", "q", "s", "t", "e", "m", "n", "i", "fill", "copy", "unseen", "keep", "total"]


@dataclass
class Branch:
    test: str
    then: list
    otherwise: list


@dataclass
class Repeat:
    body: list


@dataclass
class Function:
    head: str
    body: list


def block(rng, helpers, depth):
    """A statement is a Branch, a Repeat, or its text and a number of its own."""
    statements = []
    for _ in range(rng.randint(1, 4)):
        p, q = rng.sample("pq", 2)
        roll = rng.random()
        if depth and roll < 0.35:
            arms = [block(rng, helpers, depth - 1) for _ in range(2)]
            statements.append(Branch(rng.choice(TESTS), *arms))
        elif depth and roll < 0.42:
            statements.append(Repeat(block(rng, helpers, depth - 1)))
        elif helpers and roll < 0.55:
            call = f"{rng.choice(helpers)}({p}, {q}, s, t, e, m, n);"
            statements.append((call, rng.getrandbits(48)))
        else:
            text = rng.choice(ACTIONS).format(p=p, q=q, s=rng.choice(["s", "t", "0"]))
            statements.append((text, rng.getrandbits(48)))
    return statements


def generate(rng):
    functions = []
    for index in range(SCENARIOS):
        helper = f"helper{index}"
        functions.append(Function(f"void {helper}({PARAMETERS})", block(rng, [], 1)))
        start = [
            "float *p, *q; cudaStream_t s, t; cudaEvent_t e;",
            "cudaStreamCreate(&s);",
            "cudaStreamCreateWithFlags(&t, cudaStreamNonBlocking);",
            "cudaEventCreate(&e);",
            *(rng.choice(ALLOCATORS).format(name) for name in "pq"),
        ]
        body = [(text, rng.getrandbits(48)) for text in start] + block(rng, [helper], 2)
        functions.append(Function(f"void scenario{index}(int m, int n)", body))
    return functions


def lines_of(statements, swaps):
    """Yields each line, with its statement's number."""
    for each in statements:
        if isinstance(each, Branch):
            test, first, second = each.test, each.then, each.otherwise
            if swaps:
                test, first, second = f"!({test})", second, first
            yield f"if ({test}) {{", None
            yield from lines_of(first, swaps)
            yield "} else {", None
            yield from lines_of(second, swaps)
            yield "}", None
        elif isinstance(each, Repeat):
            yield "for (int i = 0; i < n; ++i) {", None
            yield from lines_of(each.body, swaps)
            yield "}", None
        else:
            yield each


def renamed(text):
    # These names look like CUDA's own, and sort the other way round.
    text = re.sub(rf"\b({'|'.join(NAMES)})\b", lambda m: f"cu{999 - NAMES.index(m[1])}", text)
    return re.sub(r"\b(helper|scenario)(\d+)", lambda m: f"cuda{m[1]}{99999 - int(m[2])}", text)


def findings(functions, *, swaps=False, files=FILES, renames=False, comments=False):
    header = HEADER + "".join(f"{each.head};\n" for each in functions)
    numbers = {}
    with tempfile.TemporaryDirectory() as folder:
        for index, file in enumerate(FILES):
            lines = [(line, None) for line in header.splitlines()]
            for each in functions[index :: len(FILES)]:
                lines += [(each.head + " {", None), *lines_of(each.body, swaps), ("}", None)]
            numbers.update({(file, at): number for at, (_, number) in enumerate(lines, 1)})
            comment = " // return; cudaDeviceSynchronize(); __CUDA_ARCH__" if comments else ""
            text = "".join(f"{line}{comment}\n" for line, _ in lines)
            Path(folder, file).write_text(renamed(text) if renames else text)
        command = [os.environ["CUDA_TIDY"], "--no-cache", "--format=json", *files]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == 1, result.stderr
    return {
        (numbers[each["file"], each["line"]], each["check"], each["severity"])
        for each in json.loads(result.stdout)["findings"]
    }


class Invariance(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.functions = generate(random.Random(int(os.environ.get("SEED", "1"))))
        cls.expected = findings(cls.functions)

    def test_the_programs_get_findings_of_many_kinds(self):
        self.assertGreater(len(self.expected), SCENARIOS // 2)
        self.assertGreaterEqual(len({check for _, check, _ in self.expected}), 6)

    def test_the_order_of_arms(self):
        self.assertEqual(findings(self.functions, swaps=True), self.expected)

    def test_the_order_of_functions_and_files(self):
        shuffled = random.Random(2).sample(self.functions, len(self.functions))
        self.assertEqual(findings(shuffled, files=FILES[::-1]), self.expected)

    def test_names_and_comments(self):
        self.assertEqual(findings(self.functions, renames=True, comments=True), self.expected)


if __name__ == "__main__":
    unittest.main()
