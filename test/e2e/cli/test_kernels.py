"""The checks of kernels agree with a plain model of a block, and show their witnesses."""

import json
import random
import re
import unittest

from project import ProjectTest

THREADS = 64
INDICES = ["t", "t ^ 1", "63 - t", "(t + 32) % 64", "t / 2", "t * 5 % 64", "t & 48", "7"]
GUARDS = ["1", "1", "t < 32", "t % 2 == 0", "t == 7", "t >= 32"]

RACY = """\
__global__ void reverse(int *data, int n) {
  __shared__ int tile[64];
  tile[threadIdx.x] = n + threadIdx.x;
  data[threadIdx.x] = tile[63 - threadIdx.x];
}
void run(int *data) { reverse<<<1, 64>>>(data, 5); }
"""

BY_ARCHITECTURE = """\
__global__ void reverse(int *data) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
#if __CUDA_ARCH__ >= 800
  __syncthreads();
#endif
  data[threadIdx.x] = tile[63 - threadIdx.x];
}
void run(int *data) { reverse<<<1, 64>>>(data); }
"""

# The size is open, and the race is there only if the member is.
SHIFTED = """\
struct Shift { int by; };
__global__ void shift(int *data, int n, Shift s) {
  __shared__ int tile[512];
  tile[threadIdx.x] = data[threadIdx.x];
  for (int i = 0; i < n; ++i) data[threadIdx.x] += tile[(threadIdx.x + s.by) % 512];
}
void run(int *data, int n) { shift<<<1, 512>>>(data, n, {BY}); }
"""


def value(expression, t):
    return eval(expression.replace("/", "//"), {"t": t})


def random_steps(choose):
    """Each step is a wait, or a guarded access. No two threads write one element in a step."""
    steps = []
    for _ in range(choose.randint(2, 6)):
        kind = choose.choice(["read", "write", "read", "write", "__syncthreads", "__syncwarp"])
        index, guard = choose.choice(INDICES), choose.choice(GUARDS)
        places = [value(index, t) for t in range(THREADS) if value(guard, t)]
        if kind != "write" or len(set(places)) == len(places):
            steps.append((kind, index, guard))
    return steps


def has_race(steps):
    """Compares every pair of accesses."""
    accesses, phase, warp_phase = [], 0, 0
    for kind, index, guard in steps:
        phase += kind == "__syncthreads"
        warp_phase += kind == "__syncwarp"
        if kind in ("read", "write"):
            accesses += [(value(index, t), phase, warp_phase, t, kind) for t in range(THREADS) if value(guard, t)]
    return any(
        a[:2] == b[:2] and a[3] != b[3] and "write" in (a[4], b[4]) and (a[3] // 32 != b[3] // 32 or a[2] == b[2])
        for a in accesses
        for b in accesses
    )


def source_of(name, steps):
    lines = [f"__global__ void {name}(int *out) {{", "__shared__ int s[64];", "int t = threadIdx.x, sum = 0;"]
    lines += ["s[t] = -1;", "__syncthreads();"]
    for number, (kind, index, guard) in enumerate(steps):
        actions = {"read": f"sum += s[{index}];", "write": f"s[{index}] = {number * THREADS} + t;"}
        lines.append(f"if ({guard}) {actions[kind]}" if kind in actions else f"{kind}();")
    lines += ["__syncthreads();", "out[t] = sum + s[t];", "}"]
    return "\n".join([*lines, f"void run_{name}(int *out) {{ {name}<<<1, {THREADS}>>>(out); }}", ""])


class Kernels(ProjectTest):
    def report(self, *arguments, code=1):
        return json.loads(self.expect(arguments, code))

    def test_finds_the_races_of_random_kernels_and_no_others(self):
        choose = random.Random(1)
        kernels = {f"k{number}": random_steps(choose) for number in range(200)}
        self.write("a.cu", "".join(source_of(*each) for each in kernels.items()))
        racy = {name for name, steps in kernels.items() if has_race(steps)}
        self.assertTrue(40 < len(racy) < 160)
        findings = self.report("--format=json", "a.cu")["findings"]
        self.assertEqual({(f["function"], f["check"]) for f in findings}, {(name, "cuda-kernel-race") for name in racy})

    def test_the_witness_is_in_json_and_sarif(self):
        self.write("a.cu", RACY)
        witness = {
            "kernel": "reverse",
            "gridDim": [1, 1, 1],
            "blockDim": [64, 1, 1],
            "sharedBytes": 0,
            "arguments": [{"name": "n", "value": 5}],
            "threads": [
                {"blockIdx": [0, 0, 0], "threadIdx": [31, 0, 0]},
                {"blockIdx": [0, 0, 0], "threadIdx": [32, 0, 0]},
            ],
            "address": {"memory": "tile", "offset": 128},
        }
        self.assertEqual(self.report("--format=json", "a.cu")["findings"][0]["witness"], witness)
        result = self.report("--format=sarif", "a.cu")["runs"][0]["results"][0]
        self.assertEqual(result["properties"]["witness"], witness)

    def test_a_barrier_is_inserted_only_where_all_threads_pass(self):
        mended = RACY.replace("  data[", "  __syncthreads();\n  data[")
        leaves = RACY.replace("  tile[threadIdx.x] =", "  if (threadIdx.x > n + 60) return;\n  tile[threadIdx.x] =")
        for text, expected in (RACY, mended), (leaves, leaves):
            path = self.write("a.cu", text)
            self.start("--fix", "a.cu").communicate()
            self.assertEqual(path.read_text(), expected)

    def test_a_kernel_is_seen_as_its_architecture_compiles_it(self):
        self.write("a.cu", BY_ARCHITECTURE)
        self.expect(["a.cu", "--", "-arch=sm_80"], 0, says="1 kernel checked")
        self.expect(["a.cu", "--", "-arch=sm_75"], 1, says="1 warning")

    def steps_and_findings(self, text):
        self.write("a.cu", text)
        report, statistics = self.start("--stats", "--format=json", "a.cu").communicate()
        return int(re.search(r"not at all; (\d+) steps", statistics)[1]), json.loads(report)["findings"]

    def test_an_edit_elsewhere_runs_no_kernel_again(self):
        racy = SHIFTED.replace("BY", "32")
        steps, [before] = self.steps_and_findings(racy)
        self.assertGreater(steps, 0)
        steps, [after] = self.steps_and_findings("void other(int **p, int n) { cudaMalloc(p, n); }\n" + racy)
        self.assertEqual(steps, 0)
        self.assertEqual((after["line"], after["witness"]), (before["line"] + 1, before["witness"]))

    def test_a_kernel_runs_again_when_its_code_or_its_launch_changes(self):
        racy = SHIFTED.replace("BY", "32")
        self.assertEqual(len(self.steps_and_findings(racy)[1]), 1)
        for mended in SHIFTED.replace("BY", "0"), racy.replace("s.by) %", "s.by * 16) %"):
            steps, findings = self.steps_and_findings(mended)
            self.assertGreater(steps, 0)
            self.assertEqual(findings, [])

    def test_a_call_out_of_view_makes_a_kernel_checked_in_part(self):
        self.write("a.cu", "__device__ void elsewhere();\n__global__ void k() { elsewhere(); }\n")
        self.expect(["a.cu"], 0, says="0 kernels checked, 1 in part")

    def test_a_kernel_with_an_error_in_it_is_not_judged(self):
        broken = RACY.replace("n + threadIdx.x", "FROM_THE_BUILD")
        for prefix in ["", "template <int = 0> "]:
            self.write("a.cu", prefix + broken)
            self.expect(["a.cu"], 2, [], says="1 not at all")
        self.write("a.cu", RACY + "__global__ void other(int *p) { *p = FROM_THE_BUILD; }\n")
        self.expect(["a.cu"], 2, ["a.cu:4"])

    def test_a_kernel_that_a_program_never_launches_gets_a_remark(self):
        kernel, launch = RACY.split("void run")
        self.write("a.cu", kernel)
        self.expect(["a.cu"], 1, ["a.cu:4"])
        self.write("a.cu", kernel + "int main() {}\n")
        self.assertIn("a.cu:4:23: remark", self.expect(["a.cu"], 0, []))
        self.write("b.cu", "__global__ void reverse(int *, int);\nvoid run" + launch)
        self.expect(["a.cu", "b.cu"], 1, ["a.cu:4"])


if __name__ == "__main__":
    unittest.main()
