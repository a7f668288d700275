"""cuda-tidy-clangd, driven as an editor drives it."""

import json

from lsp import Editor
from project import (
    BAD_FREE,
    CLANGD,
    CUDA_TIDY,
    EARLY_READ,
    INDIRECTION,
    LLVM_BIN,
    RACE,
    REMARK,
    WAITED_READ,
    ProjectTest,
)

NVCC = "nvcc -gencode arch=compute_80,code=sm_80 -Xcompiler -fPIC --expt-relaxed-constexpr"

HEADER = """#pragma once
struct Table {
  float *values;
  explicit Table(int n) { values = new float[n]; }
  __device__ float at(int i) const { return values[i]; }
};
inline void download(float *to, const float *from, cudaStream_t stream) {
  cudaMemcpyAsync(to, from, 4, cudaMemcpyDeviceToHost, stream);
}
"""

USES_HEADER = """#include "table.cuh"
__global__ void first(Table table, float *out) { *out = table.at(0); }
int main() {
  float *out, *result;
  cudaMalloc(&out, 4);
  cudaMallocHost(&result, 4);
  Table table(8);
  first<<<1, 1>>>(table, out);
  download(result, out, 0);
  return *result;
}
"""

DIALECT = {
    "launch": "__global__ void k() {}\nvoid f() { k << <1, 1 >> > (); }\n",
    "braces": "__global__ void k() {}\nvoid f() { k<<<1, {8, 8}>>>(); }\n",
    "tight": "__global__ void k() {}\n#define G {2,2}\nvoid f() { k<<<G,{8,8}>>>(); }\n",
    "one_pass": "#ifdef __CUDA_ARCH__\n#define BOTH __device__\n#else\n#define BOTH\n#endif\n"
    "BOTH int g(int);\nBOTH int g(char);\n__global__ void k() { auto [x, y, z] = threadIdx; g(int(x + y + z)); }\n",
    "child": "__global__ void k() {}\n__global__ void parent() { k<<<1, 1>>>(); }\n",
    "min": "int f(int a) { return min(a, 3) + __CUDACC_VER_MAJOR__; }\n",
    "narrowing": "dim3 f(int n) { return dim3{n, n}; }\n",
    "register": "int f() { register int i = 0; return i; }\n",
    "shared": "struct S { int i; __device__ S() : i(0) {} };\n"
    "__global__ void k(int *o) { __shared__ S s; s.i = 1; *o = s.i; }\n",
    "array": "int f(int n) { int a[n] = {0}; return a[0]; }\n",
    "attributes": "struct S { __host__ __device__ int get(); };\nint S::get() { return 1; }\n"
    "__global__ void k(S s, int *o) { *o = s.get(); }\n",
}


def codes(diagnostics):
    return [d.get("code") for d in diagnostics]


class Clangd(ProjectTest):
    def setUp(self):
        super().setUp()
        # These indexes are built only while the machine is idle.
        quiet = "Index: {StandardLibrary: No, Background: Skip}\n"
        self.user_settings = self.write("../config/clangd/config.yaml", quiet)

    def start(self, *init_arguments, server=CLANGD, init=True):
        if init:
            self.call(CUDA_TIDY, "--init", *init_arguments)
        editor = Editor([server], self.folder, self.env)
        self.addCleanup(editor.close)
        return editor

    def test_open_edit_fix_and_see_it_clear(self):
        self.user_settings.unlink()
        path = self.write("main.cu", WAITED_READ)
        self.write_database({"main.cu": NVCC})
        editor = self.start()
        self.assertEqual(editor.open(path), [])

        (found,) = editor.edit(path, EARLY_READ)
        self.assertEqual((found["code"], found["severity"]), (RACE, 2))
        lines = EARLY_READ.splitlines()
        self.assertIn("printf", lines[found["range"]["start"]["line"]])
        related = [r["location"]["range"]["start"]["line"] for r in found["relatedInformation"]]
        self.assertTrue(any("cudaMemcpyAsync" in lines[line] for line in related), found)

        fixed = editor.quick_fix(path, EARLY_READ, found)
        self.assertIn("cudaStreamSynchronize(stream);", fixed)
        self.assertEqual(editor.edit(path, fixed), [])

    def test_finds_what_the_command_line_finds_through_a_header(self):
        header = self.write("include/table.cuh", HEADER)
        path = self.write("src/main.cu", USES_HEADER)
        self.write_database({"src/main.cu": NVCC + " -I../include"})
        report = json.loads(self.call(CUDA_TIDY, "--format=json", path, code=1).stdout)
        expected = [(f["check"], f["line"]) for f in report["findings"]]
        self.assertEqual(len(expected), 2)
        editor = self.start()
        found = [(d["code"], d["range"]["start"]["line"] + 1) for d in editor.open(path)]
        self.assertCountEqual(found, expected)
        self.assertEqual(editor.open(header), [])

    def test_reads_the_built_in_models_and_the_users(self):
        self.write(".clang-tidy", "CheckOptions: {LibraryModels: take.h}\n")
        self.write("take.h", "namespace cuda_tidy::models { float *take() { return new float; } }\n")
        text = "#include <map>\nfloat *take();\nvoid f() { std::map<int, float *> m; m[1] = take(); cudaFree(m[KEY]); }\n"
        path = self.write("a.cu", text.replace("KEY", "1"))
        editor = self.start(init=False)
        self.assertEqual(codes(editor.open(path)), ["cuda-mismatched-free"])
        self.assertEqual(editor.edit(path, text.replace("KEY", "2")), [])

    def test_a_new_file_and_a_new_flag_need_no_second_init(self):
        self.write("a.cu", "")
        self.write_database({"a.cu": NVCC}, folder="out/gpu")
        editor = self.start("-p", "out/gpu")
        text = f"#ifdef NEW\n{BAD_FREE}#endif\n"
        path = self.write("b.cu", text)
        self.assertEqual(editor.open(path), [])
        self.write_database({"a.cu": NVCC, "b.cu": NVCC + " -DNEW"}, folder="out/gpu")
        found = editor.edit(path, text + "\n") or editor.later_diagnostics(bool)
        self.assertEqual(codes(found), [INDIRECTION])

    def test_needs_neither_init_nor_a_build(self):
        self.write(".clang-tidy", "Checks: '-*,misc-redundant-expression'\n")
        path = self.write("a.cu", BAD_FREE + "bool same(int i) { return i == i; }\n")
        found = codes(self.start(init=False).open(path))
        self.assertIn(INDIRECTION, found)
        self.assertIn("misc-redundant-expression", found)

    def test_obeys_nolint_and_the_users_settings(self):
        self.write(".clangd", "CompileFlags:\n  Add: [-DMINE]\n")
        self.write("off/.clang-tidy", "Checks: '-cuda-*'\n")
        editor = self.start()
        text = f"#ifdef MINE\n{BAD_FREE}#endif\n"
        path = self.write("a.cu", text)
        self.assertEqual(codes(editor.open(path)), [INDIRECTION])
        self.assertEqual(editor.edit(path, text.replace("}", "} // NOLINT")), [])
        self.assertEqual(editor.open(self.write("off/a.cu", text)), [])

    def test_what_nvcc_accepts_shows_no_error_and_hides_no_bug(self):
        paths = [self.write(f"{name}.cu", text + BAD_FREE) for name, text in DIALECT.items()]
        editor = self.start()
        for path in paths:
            with self.subTest(path.name):
                self.assertEqual(codes(editor.open(path)), [INDIRECTION])

    def test_a_remark_is_information_of_its_own(self):
        editor = self.start()
        for name in "a.cu", "b.cpp":
            text = "#include <cuda_runtime.h>\n" + BAD_FREE + REMARK
            path = self.write(name, text)
            bug, remark = editor.open(path)
            self.assertEqual((bug["severity"], remark["severity"]), (2, 3))
            self.assertNotIn("codeDescription", remark)
            fixed = editor.quick_fix(path, text, remark)
            self.assertEqual(codes(editor.edit(path, fixed)), [INDIRECTION])

    def test_a_real_error_still_shows(self):
        path = self.write("a.cu", "int f() { return missing; }\n" + BAD_FREE)
        self.assertCountEqual(codes(self.start().open(path)), ["undeclared_var_use", INDIRECTION])

    def test_is_all_of_clangd(self):
        path = self.write("a.cu", "void f() { auto e = cudaDeviceSynchronize(); (void)e; }\n")
        plain = self.write("b.cpp", "int g() { int unused; return 0; }\n")
        self.write_database({"a.cu": NVCC, "b.cpp": "g++ -Wall"})
        editor = self.start()
        editor.open(path)
        document = {"uri": path.as_uri()}

        def at(column):
            return {"line": 0, "character": column}

        hover = editor.request("textDocument/hover", textDocument=document, position=at(25))
        self.assertIn("cudaError_t", json.dumps(hover))
        editor.request("sync")  # The names in headers come from an index, built meanwhile.
        items = editor.request("textDocument/completion", textDocument=document, position=at(33))
        self.assertIn("cudaDeviceSynchronize", json.dumps(items))
        actions = editor.request(
            "textDocument/codeAction",
            textDocument=document,
            range={"start": at(11), "end": at(15)},
            context={"diagnostics": []},
        )
        self.assertIn("deduced type", json.dumps(actions))
        self.assertEqual(codes(editor.open(plain)), ["-Wunused-variable"])

    def test_stock_clangd_can_read_the_project_after_init(self):
        path = self.write("main.cu", WAITED_READ)
        self.write_database({"main.cu": NVCC})
        self.assertEqual(self.start(server=LLVM_BIN / "clangd").open(path), [])
