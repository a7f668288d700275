"""nvcc's dialect, on the command line."""

import unittest

from dialects import COMMAND_LINE_ONLY, EVERYWHERE, INCLUDES
from project import ProjectTest, bug

OLD_THRUST = """\
#include <thrust/device_vector.h>
#include <thrust/system/cuda/experimental/pinned_allocator.h>
#include <vector>
struct Twice : thrust::unary_function<int, int> {};
struct Sum : thrust::binary_function<int, int, int> {};
std::vector<int, thrust::cuda::experimental::pinned_allocator<int>> pinned;
"""


class Dialect(ProjectTest):
    def test_each_kind_beside_a_bug(self):
        for kind, line in (EVERYWHERE | COMMAND_LINE_ONLY).items():
            with self.subTest(kind):
                self.write("a.cu", INCLUDES + line + "\n" + bug("wrong"))
                self.expect(["a.cu"], 1, [f"a.cu:{len(INCLUDES.splitlines()) + 2}"])

    def test_intrinsics_of_newer_toolkits(self):
        call = "*p = __nv_atomic_load_n(p, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE) + __tanhf(1);"
        self.write("a.cu", f"#if CUDART_VERSION >= 12080\n__global__ void k(int *p) {{ {call} }}\n#endif\n" + bug())
        self.expect(["a.cu"], 1, ["a.cu:4"])

    def test_repairs_move_no_column(self):
        line = " ".join([EVERYWHERE["spaced launch"], *COMMAND_LINE_ONLY.values(), "inline ", bug("wrong")])
        self.write("a.cuh", line)
        self.write("a.cu", '#include "a.cuh"\n')
        self.write("b.cu", bug("wrong").rjust(len(line)))
        repaired = self.expect(["a.cu"], 1).split(": ")[0]
        plain = self.expect(["b.cu"], 1).split(": ")[0]
        self.assertEqual(repaired.split(":")[1:], plain.split(":")[1:])

    def test_a_repair_hides_no_syntax_error(self):
        self.write("a.cu", COMMAND_LINE_ONLY["defaulted"] + "\nint x = ;\n")
        self.expect(["a.cu"], 2, says="a.cu:2:9: error: expected expression")

    def test_removed_thrust_names(self):
        self.write("a.cu", OLD_THRUST + bug())
        self.expect(["a.cu", "--", "-DNDEBUG"], 1, ["a.cu:7"])

    def test_openmp(self):
        self.write("a.cu", '#include <omp.h>\nstatic_assert(_OPENMP > 0, "");\n')
        self.expect(["a.cu", "--", "-Xcompiler", "-fopenmp"], 0)

    def test_c_atomics(self):
        self.write(
            "a.c",
            "#include <cuda_runtime.h>\n#include <stdatomic.h>\n"
            "int next(atomic_int *n) { cudaDeviceSynchronize(); return atomic_fetch_add(n, 1); }\n",
        )
        self.expect(["a.c"], 0)


if __name__ == "__main__":
    unittest.main()
