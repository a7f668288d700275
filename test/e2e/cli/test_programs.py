"""Analysis across files, in one run and through IR files."""

import shutil
import unittest

from project import ProjectTest, bug

START = """\
__global__ void fill(int *p) { *p = 1; }
int *start() { int *p; cudaMallocManaged(&p, 4); fill<<<1, 1>>>(p); return p; }
"""
MAIN = "int *start(); void finish();\nint main() { int *p = start(); finish(); return *p; }\n"
WAITS = "void finish() { cudaDeviceSynchronize(); }\n"
FORGETS = "void finish() { cudaGetLastError(); }\n"


class Programs(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("start.cu", START)
        self.write("main.cpp", MAIN)
        self.write("finish.cu", FORGETS)

    def test_three_files(self):
        self.assertIn("start.cu:2:", self.expect(["."], 1, ["main.cpp:2"], "1 launch"))
        self.write("finish.cu", WAITS)
        self.expect(["."], 0, [])

    def test_one_file_with_those_that_it_calls(self):
        self.write("other.cu", bug())
        self.database(*[f"nvcc -c ../{f}" for f in ["start.cu", "finish.cu", "other.cu", "main.cpp"]])
        self.expect(["-p", "build"], 1, ["main.cpp:2", "other.cu:1"])
        self.write("main.cpp", "\n" + MAIN)
        self.expect(["-p", "build", "main.cpp", "--stats"], 1, ["main.cpp:3"], "1 parsed")

    def test_one_file_with_two_sets_of_flags(self):
        self.write("a.cu", "#ifdef A\n" + bug() + "#else\n" + bug() + "#endif\n")
        self.database("nvcc -DA -o a/a.o -c ../a.cu", "nvcc -o b/a.o -c ../a.cu")
        self.expect(["-p", "build"], 1, ["a.cu:2", "a.cu:4"])

    def test_ir_files_move_with_the_checkout(self):
        names = ["start.cu", "finish.cu", "main.cpp"]
        for name in names:
            self.expect([f"--emit-ir={name}.ctir", name, "--depfile=deps"], 0)
        self.assertRegex((self.root / "deps").read_text(), r"main.cpp.ctir: \\\n.*cuda\\ tidy.*main.cpp")
        self.root = shutil.move(self.root, self.root.with_name("moved"))
        self.expect([f"{name}.ctir" for name in names], 1, ["main.cpp:2"])

    def test_a_damaged_ir_file(self):
        self.expect(["--emit-ir=a.ctir", "start.cu"], 0)
        self.write("a.ctir", (self.root / "a.ctir").read_bytes()[:-3])
        self.expect(["a.ctir"], 2, says="a.ctir: error: damaged")


if __name__ == "__main__":
    unittest.main()
