"""Analysis across files, in one run and through IR files."""

import json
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

    def test_one_file_with_no_database(self):
        self.write("other.cu", bug())
        self.write("main.cu", MAIN)
        self.expect(["main.cu", "--verbose"], 1, ["main.cu:2"], "finish.cu, which shares a function")

    def test_a_function_with_two_versions_is_not_guessed(self):
        self.write("variants/finish.cu", WAITS)
        self.write("main.cu", MAIN)
        self.expect(["main.cu"], 0, [])

    def test_a_host_file_whose_gpu_code_is_off(self):
        self.write("main.cpp", MAIN.replace("return", "\n#ifdef USE_CUDA\nvoid wait(); wait();\n#endif\nreturn"))
        self.expect(["."], 0, [], "add '-- -DUSE_CUDA'")
        self.expect([".", "--", "-UUSE_CUDA"], 1, ["main.cpp:6"])

    def test_a_guessed_folder_hides_no_system_header(self):
        self.write("compat/settings.h", "")
        self.write("compat/unistd.h", "#error for another platform\n")
        self.write("a.cu", "#include <settings.h>\n#include <unistd.h>\n" + bug())
        self.expect(["a.cu"], 1, ["a.cu:3"])

    def test_a_broken_statement_may_explain_a_leak(self):
        leak = "void f() { int *p; cudaMalloc(&p, 4); }\n"
        self.write("a.cu", leak)
        self.expect(["a.cu"], 1, ["a.cu:1"])
        self.write("a.cu", leak.replace("}", "Owner<int> owner; }"))
        self.expect(["a.cu"], 2, [])

    def test_functions_in_a_table_get_their_arguments(self):
        self.write(
            "a.cu",
            "struct Layer { void (*bind)(Layer *, float *); float *weights; };\n"
            "static void keep(Layer *l, float *to) { l->weights = to; }\n"
            "float first(Layer *l) { return *l->weights; }\n"
            "int main(int, char **v) { Layer *l = (Layer *)v[1]; float *p; cudaMalloc(&p, 4);\n"
            "  l[0].bind = keep; l[atoi(v[2])].bind(l, p); }\n",
        )
        self.expect(["a.cu"], 1, ["a.cu:3"])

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


class Coverage(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write(
            "a.cu",
            "__global__ void fill(int *p) { *p = 1; }\n"
            "struct Tensor { void *data; }; int *borrow();\n"
            "void a(Tensor *t) { fill<<<1, 1>>>((int *)t->data); }\n"
            "void b(Tensor *t) { fill<<<1, 1>>>((int *)t->data + 1); }\n"
            "void c(int *given) { fill<<<1, 1>>>(given); }\n"
            "void d() { fill<<<1, 1>>>(borrow()); }\n",
        )

    def coverage(self):
        return json.loads(self.expect(["a.cu", "--coverage", "--format=json"], 0))["coverage"]

    def test_each_trail_is_named(self):
        out = self.expect(["a.cu", "--coverage"], 0)
        for text in "'Tensor::data'", "the parameter 'given' of 'c'", "comes from 'borrow'", "0 of 4 pointers":
            self.assertIn(text, out)
        self.assertNotIn("coverage", self.expect(["a.cu"], 0))

    def test_the_suggestion_recovers_what_it_says(self):
        before = self.coverage()
        self.assertEqual([spot["line"] for spot in before["unknown"]], [3, 4, 5, 6])
        best = before["suggestion"]
        self.write(".clang-tidy", json.dumps({"CheckOptions": {best["option"]: best["entry"]}}))
        self.assertEqual((self.coverage()["known"], best["pointers"]), (2, 2))


if __name__ == "__main__":
    unittest.main()
