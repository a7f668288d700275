"""cuda-tidy-verify on cuda-tidy's own findings, with a stand-in for the runtime."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOL, HARNESS = os.environ["CUDA_TIDY"], os.environ["CUDA_TIDY_VERIFY"]
RUNTIME = Path(__file__).with_name("inputs") / "runtime.cpp"

PROGRAM = """\ufeff#include <cuda_runtime.h>
#include <stdlib.h>
int main(int argc, char **) {
  int *d, *h, few[8] = {};
  cudaStream_t one, two;
  cudaStreamCreate(&one);
  cudaStreamCreate(&two);
  cudaMalloc(&d, 64);
  cudaMallocHost(&h, 64);
  if (argc > 1)
    return 0;
%s
}
"""
COPY = "cudaMemcpyAsync(h, d, 64, /* a, b) */\n  cudaMemcpyDeviceToHost, one);"


class Findings(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve() / "my project"
        self.root.mkdir()
        self.report = self.root.with_name("findings.json")

    def analyse(self, name, text):
        (self.root / name).write_text(text)
        with self.report.open("w") as out:
            self.assertEqual(subprocess.run([TOOL, "--format=json", name], cwd=self.root, stdout=out, check=False).returncode, 1)

    def snapshot(self):
        return {p: p.read_bytes() for p in self.root.rglob("*") if p.is_file()}

    def prove(self, place, *words, code, says):
        before = self.snapshot()
        command = [HARNESS, "--from", self.report, "--finding", place, *words]
        run = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        self.assertIn(says, run.stdout + run.stderr)
        self.assertEqual(self.snapshot(), before)


@unittest.skipUnless(shutil.which("nvcc"), "nvcc is not installed")
class Host(Findings):
    def build_and_run(self, *arguments):
        shutil.copy(RUNTIME, self.root)
        script = 'nvcc -cudart none -nodlink -x c++ a.cpp runtime.cpp -o a && ./a "$@"'
        return ["--", "sh", "-c", script, "sh", *arguments]

    def test_a_pointer(self):
        self.analyse("a.cpp", PROGRAM % "if (argc) return /* d */ 1 + *d;")
        self.prove("a.cpp:12", *self.build_and_run(), code=0, says="a.cpp:12: confirmed (the pointer is to device memory")
        self.prove("a.cpp:12", *self.build_and_run("leave"), code=1, says="not reached")

    def test_a_size(self):
        self.analyse("a.cpp", PROGRAM % "return cudaMemcpyAsync(d, few, 36, cudaMemcpyHostToDevice);")
        self.prove("a.cpp:12", *self.build_and_run(), code=0, says="36 bytes of a buffer that has 32")

    def test_a_size_on_the_heap(self):
        for allocation in "malloc(3 * sizeof(int))", "::calloc(3, 4)":
            copy = "cudaMemcpyAsync(d, p + 1, 12, cudaMemcpyHostToDevice);"
            self.analyse("a.cpp", PROGRAM % f"int *p = (int *){allocation};\nreturn {copy}")
            self.prove("a.cpp:13", *self.build_and_run(), code=0, says="12 bytes of a buffer that has 8")

    def test_a_race_with_the_host(self):
        wait = '\n#ifndef __clang__\ncudaStreamSynchronize(one);\n#endif\n'
        self.analyse("a.cpp", PROGRAM % f"{COPY}\nreturn h[0];")
        self.prove("a.cpp:14", *self.build_and_run(), code=0, says="came before that work had started")
        self.analyse("a.cpp", PROGRAM % f"{COPY}{wait}return h[0];")
        self.prove("a.cpp:17", *self.build_and_run(), code=1, says="not confirmed (this line came after")

    def test_a_race_between_streams(self):
        self.analyse("a.cpp", PROGRAM % f"{COPY}\ncudaMemsetAsync(d, 0, 64, two);")
        self.prove("a.cpp:14", *self.build_and_run(), code=0, says="came before that work had started")

    def test_the_tree_is_out_of_the_commands_reach(self):
        self.analyse("a.cpp", PROGRAM % "return *d;")
        (self.root / "link").symlink_to(self.root / "a.cpp")
        (self.root / "build").mkdir()
        (self.root / "build/CMakeCache.txt").touch()
        self.prove("a.cpp:12", "--", "sh", "-c", "echo >link; test ! -e build", code=1, says="exited with 0")
        self.prove("a.cpp:12", "--", "rm", self.root / "a.cpp", code=2, says="use relative paths")

    def test_what_is_missing_is_named(self):
        self.analyse("a.cpp", PROGRAM % "return *d;")
        self.prove("a.cpp:1", "--", "true", code=2, says="no finding at 'a.cpp:1'")
        self.prove("a.cpp:12", code=2, says="needs a command")
        self.report.write_text("{}")
        self.prove("a.cpp:12", "--", "true", code=2, says="not the output of")


@unittest.skipUnless(shutil.which("nvcc"), "nvcc is not installed")
class Kernel(Findings):
    def test_the_reproducer_makes_the_witnesss_launch(self):
        self.analyse(
            "a.cu",
            "void elsewhere();\n"
            "template <class T> __global__ void fill(float scale, T *__restrict__ out, int n) {\n"
            "  out[blockIdx.x * blockDim.x + threadIdx.x] = scale * n;\n}\n"
            "int main() {\n  float *d;\n  cudaMalloc(&d, 400);\n  fill<float><<<2, 64>>>(2, d, 100);\n  elsewhere();\n}\n",
        )
        kept = self.root.with_name("kept.cu")
        self.prove("a.cu:3", "--compile-only", "--reproducer", kept, code=0, says="a.cu:3: compiled")
        self.assertRegex(kept.read_text(), r"false, 0}, // scale\s+{true, 400}, // out\s+{true, 100}, // n")
        self.assertIn("dim3(2, 1, 1), dim3(64, 1, 1)", kept.read_text())
        self.prove("a.cu:3", "--compile-only", "--reproducer=a.cu", code=2, says="will not overwrite")


if __name__ == "__main__":
    unittest.main()
