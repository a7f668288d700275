"""A CUDA file is analysed, or it is named."""

import os
import subprocess
import unittest

from project import ProjectTest, bug, fixed

MAKER = "int *make() { int *p; %s(&p, 4); return p; }\n"


class Reach(ProjectTest):
    def test_links_are_followed_once(self):
        self.write("../elsewhere/b.cu", bug())
        for name, target in ("src", "../elsewhere"), ("again", "src"), ("loop", "."):
            (self.root / name).symlink_to(target)
        self.expect(["."], 1, [f"{self.root.parent}/elsewhere/b.cu:1"], "in 1 file")

    @unittest.skipIf(os.geteuid() == 0, "root reads every folder")
    def test_an_unreadable_folder(self):
        self.write("a.cu", bug())
        locked = self.write("locked/b.cu", "").parent
        locked.chmod(0)
        self.addCleanup(locked.chmod, 0o700)
        self.expect(["."], 2, ["a.cu:1"], "locked: error: cannot read")

    def test_a_tracked_file_in_a_build_folder(self):
        self.write("build/a.cu", bug())
        for command in ["init", "-q"], ["add", "."]:
            subprocess.run(["git", *command], cwd=self.root, check=True)
        self.expect(["."], 1, ["build/a.cu:1"])

    def test_every_spelling_of_an_include(self):
        self.write("gpu.h", "#include <cuda_runtime.h>\ninline " + bug())
        for text in '#define GPU "gpu.h"\n#include GPU\n', '# /**/ include \\\n"gpu.h"\n', '#import "gpu.h"\n':
            self.write("main.cpp", text)
            self.expect(["main.cpp"], 1, ["gpu.h:2"])

    def test_a_file_whose_include_is_turned_off(self):
        self.write("main.cu", '#ifdef OFF\n#include "a.cu"\n#include "b.cuh"\n#include "c.cuh"\n#endif\n')
        self.write("a.cu", bug("a"))
        self.write("b.cuh", "inline " + bug("b"))
        self.write("c.cuh", "Late c;\n")
        self.expect(["."], 1, ["a.cu:1", "b.cuh:1"], "c.cuh: note: not analysed")

    def test_files_that_the_database_lacks(self):
        self.write("CMakeLists.txt", "")
        self.write("a.cu", bug("a"))
        self.write("b.cu", fixed("b"))
        self.write("main.cpp", "int main() {}\n")
        self.database("g++ -c ../main.cpp")
        self.expect(["-p", "build"], 1, ["a.cu:1"])
        self.database("nvcc -c ../b.cu")
        self.expect(["-p", "build"], 0, [], ["a.cu: note: not analysed", "1 file not fully"])

    def test_any_suffix_that_the_build_calls_cuda(self):
        self.write("a.gpu", bug())
        self.database("nvcc -D__NVCC__ -x cu -c ../a.gpu")
        self.expect(["-p", "build"], 1, ["a.gpu:1"])

    def test_a_run_without_cuda_says_so(self):
        self.write("a.cpp", "int main() {}\n")
        self.expect(["."], 0, [], "no CUDA code was found")

    def test_a_named_file_answers_for_what_it_breaks(self):
        self.write("make.cu", MAKER % "cudaMalloc")
        self.write("main.cu", "int *make();\nint main() { return *make(); }\n" + bug("old"))
        self.write("other.cu", bug())
        self.database(*[f"nvcc -c ../{name}.cu" for name in ["make", "main", "other"]])
        self.expect(["-p", "build", "make.cu", "--stats"], 1, ["main.cu:2"], "2 parsed")
        self.expect(["-p", "build", "main.cu", "--no-cache"], 1, ["main.cu:2", "main.cu:3"])

    def test_a_header_named_as_the_toolkits(self):
        self.write("vendors/cuda.h", "#define OWN 1\n")
        self.write("a.cu", '#include "cuda.h"\n#if OWN\n' + bug() + "#endif\n")
        for flags in ["-iquote", "vendors"], ["-Ivendors"]:
            self.expect(["a.cu", "--", *flags], 1, ["a.cu:3"])


if __name__ == "__main__":
    unittest.main()
