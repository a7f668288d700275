"""scripts/seed-faults seeds only real faults, counts them, and leaves the project be."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[3] / "scripts/seed-faults"

# A comment lists the faults that its line can take.
PROGRAM = """\
#include <cstdlib>
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
__global__ void ignore(float *v) {}
int main() {
  float *host = (float *)calloc(64, 4), *device, *pinned;
  cudaMalloc((void **)&device, 256); // dropped-ampersand
  cudaMallocHost(&pinned, 256);
  cudaMemcpy(device, host, 256, cudaMemcpyHostToDevice); // flipped-direction early-free
  ignore<<<1, 64>>>(device);
  twice<<<1, 64>>>(device); // host-pointer-to-kernel early-free
  cudaDeviceSynchronize();
  cudaMemcpyAsync(pinned, device, 256, cudaMemcpyDeviceToHost); // early-free
  cudaStreamSynchronize(0); // removed-wait
  float first = pinned[0]; // device-pointer-on-host
  cudaMemcpyAsync(pinned, device, 256, cudaMemcpyDeviceToHost); // early-free
  cudaStreamSynchronize(0);
  cudaDeviceSynchronize();
  first += pinned[1]; // device-pointer-on-host
#ifdef UNSET
  first += host[0];
#endif
  cudaFree(device); // wrong-free
  cudaFreeHost(pinned); // wrong-free
  free(host); // wrong-free
  return first;
}
"""

KERNEL = """\
__global__ void swap_pairs(int *out, int n) {
  __shared__ int tile[64];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = i;
  __syncthreads();
  if (i < n) out[i] = tile[threadIdx.x ^ 1];
}
int main() {
  int *out;
  cudaMalloc(&out, 100 * sizeof(int));
  swap_pairs<<<2, 64>>>(out, 100);
}
"""


# A C struct, and a class that holds its memory in a container.
LIBRARY = {
    "layer.h": """\
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>
#define gpuMalloc cudaMalloc
struct Layer { float *sums, *sums_gpu; };
template <class T> class Buffer {
  T *block = nullptr;
public:
  void resize(int n) { gpuMalloc(&block, n * sizeof(T)); }
  void fetch(T *to) { cudaMemcpy(to, block, sizeof(T), cudaMemcpyDeviceToHost); }
  void set(int i, T value) { if (i < 0) { block[i] = value; } }
  T *data() { return block; }
};
struct Solver {
  Buffer<float> force;
  std::vector<float> force_cpu;
  void start();
  float step();
};
""",
    "make.cu": """\
#include "layer.h"
float *make_array(int n) { float *p; gpuMalloc(&p, 4 * n); return p; }
void make(Layer *l) {
  l->sums = (float *)calloc(64, 4);
  l->sums_gpu = make_array(64); // field-early-free host-allocator dropped-allocation
}
void Solver::start() {
  force_cpu.resize(64);
  force.resize(64); // field-early-free dropped-allocation
}
""",
    "use.cu": """\
#include "layer.h"
__global__ void clear(float *v) { v[threadIdx.x] = 0; }
__global__ void ignore(float *v) {}
void pull(float *from, float *to) { cudaMemcpy(to, from, 4, cudaMemcpyDeviceToHost); }
float forward(Layer *l) {
  ignore<<<1, 64>>>(l->sums_gpu);
#ifdef GPU
  clear<<<1, 64>>>(l->sums_gpu); // host-field-to-kernel
#else
  clear<<<1, 32>>>(l->sums_gpu);
#endif
  pull(l->sums_gpu, l->sums); // swapped-copy
  return l->sums[0]; // device-field-on-host
}
void destroy(Layer *l) {
  cudaFree(l->sums_gpu); // field-wrong-free
}
float Solver::step() {
  clear<<<1, 64>>>(force.data()); // host-field-to-kernel
  force.fetch(force_cpu.data());
  return force_cpu[0]; // device-field-on-host
}
void make(Layer *);
int main() { Layer l; make(&l); forward(&l); destroy(&l); }
""",
}


class SeedingTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="seed faults ")
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve()
        self.file = self.root / "main.cu"
        self.file.write_text(PROGRAM)

    def seed(self, *args, code=0):
        tool = f"--cuda-tidy={os.environ['CUDA_TIDY']}"
        command = [sys.executable, "-B", SCRIPT, self.root, tool, *args]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def test_offers_the_real_faults_only(self):
        expected = {
            (str(number), kind)
            for number, line in enumerate(PROGRAM.splitlines(), 1)
            for kind in line.partition("//")[2].split()
        }
        windows = b"\xef\xbb\xbf" + PROGRAM.replace("\n", "\r\n").encode() + b"// \xe9"
        for text in PROGRAM.encode(), windows:
            self.file.write_bytes(text)
            offered = re.findall(r"main.cu:(\d+): ([\w-]+):", self.seed("--list"))
            self.assertEqual(set(offered), expected)

    def test_the_seed_decides_the_sample(self):
        first, again, other = (self.seed("--list", f"--seed={n}") for n in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_finds_one_of_each_kind_in_a_copy(self):
        written = self.file.stat().st_mtime_ns
        self.assertIn("| all | 7 | 7 | 100% |", self.seed("--count=7"))
        self.assertEqual(list(self.root.iterdir()), [self.file])
        self.assertEqual(self.file.stat().st_mtime_ns, written)

    def test_finds_deletions_inside_a_kernel(self):
        self.file.write_text(KERNEL)
        output = self.seed("--kind=removed-barrier", "--kind=removed-guard")
        self.assertIn("| removed-barrier | 1 | 1 | 100% |", output)
        self.assertIn("| removed-guard | 1 | 1 | 100% |", output)

    def seed_library(self, *args):
        self.file.unlink()
        for name, text in LIBRARY.items():
            (self.root / name).write_text(text)
        return self.seed("--across=.", *args, "--", "-DGPU")

    def test_offers_the_real_faults_in_fields(self):
        expected = {
            (name, str(number), kind)
            for name, text in LIBRARY.items()
            for number, line in enumerate(text.splitlines(), 1)
            for kind in line.partition("//")[2].split()
        }
        offered = re.findall(r"(\S+):(\d+): ([\w-]+):", self.seed_library("--list"))
        self.assertEqual(set(offered), expected)

    def test_finds_a_fault_from_another_file(self):
        output = self.seed_library("--kind=host-allocator", "--verbose")
        self.assertRegex(output, r"found make.cu:5: .*'use.cu'")
        self.assertIn("| all | 1 | 1 | 100% |", output)

    def test_passes_on_the_checks(self):
        output = self.seed("--kind=removed-wait", "--checks=-cuda-unsynchronized-*")
        self.assertIn("| all | 1 | 0 | 0% |", output)

    def test_stays_inside_the_project(self):
        self.assertIn("from the project's root", self.seed("--across=..", code=2))

    def test_lists_a_miss(self):
        (self.root / ".clang-tidy").write_text("Checks: '-*,cuda-launch-config'\n")
        output = self.seed("--kind=removed-wait")
        self.assertIn("missed main.cu:13: removed-wait: was cudaStreamSync", output)
        self.assertIn("| all | 1 | 0 | 0% |", output)

    def test_does_not_count_what_does_not_compile(self):
        self.file.write_text(
            PROGRAM.replace("float *host = (float *)", "int *host = (int *)").replace(
                ", *device", "; float *device"
            )
        )
        output = self.seed("--kind=host-pointer-to-kernel", "--kind=removed-wait")
        self.assertIn("| all | 1 | 1 | 100% |", output)
        self.assertIn("do not compile: 1", output)

    def test_follows_a_call_into_the_next_file(self):
        head = "float last(float *v)"
        (self.root / "last.cpp").write_text(head + " { return v[63]; }\n")
        program = re.sub(r"pinned\[\d]", "last(pinned)", PROGRAM)
        self.file.write_text(f"{head};\n{program}")
        self.assertIn("| all | 1 | 1 |", self.seed("--kind=removed-wait"))

    def test_takes_flags_from_a_database(self):
        self.file.write_text(PROGRAM.replace("256", "BYTES"))
        self.assertIn("does not compile", self.seed("--count=1", code=2))
        command = ["nvcc", "-DBYTES=256", "-c", str(self.file)]
        entry = {
            "directory": str(self.root),
            "file": str(self.file),
            "arguments": command,
        }
        (self.root / "compile_commands.json").write_text(json.dumps([entry]))
        self.assertIn("| all | 1 | 1 |", self.seed("--count=1", "-p", self.root))


if __name__ == "__main__":
    unittest.main()
