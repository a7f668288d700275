"""PyTorch extensions, analysed as their author would: in a checkout, with no flag.

tensors.cu and spellings.cu mark their findings as the files of test/checks do. LIBTORCH names PyTorch's headers.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
TORCH = Path(os.environ["LIBTORCH"])
EXPECTED = re.compile(r"// (warning|remark): ([a-z-]+)(?:: (.*))?$")
FOUND = re.compile(r"^([^:\n]+):(\d+):\d+: (warning|remark|error): (.*) \[([a-z-]+)\]$", re.MULTILINE)
PREFIX_VARIABLES = ("LIBTORCH", "VIRTUAL_ENV", "CONDA_PREFIX")
TO_FIX = """#include <ATen/ATen.h>
{include}#if 0
#include <absent.h>
#endif
template <class T> __global__ void clear(T *x) {{ x[threadIdx.x] = 0; }}
void op(at::Tensor x) {{
  {guard}TORCH_CHECK(x.is_cuda() && x.is_contiguous());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "op", [&] {{
    clear<<<1, 32{size}{stream}>>>(x.data_ptr<scalar_t>());
    clear<<<1, 16, 64{stream}>>>(x.data_ptr<scalar_t>());
  }});
}}
"""
NINJA = """ninja_required_version = 1.3
nvcc = /absent/bin/nvcc
cuda_cflags = -I/absent/torch/include -DTORCH_API_INCLUDE_EXTENSION_H '-DWIDTH=1 + 2'
cuda_post_cflags = -DBUILT

rule cuda_compile
  depfile = $out.d
  command = $nvcc --dependency-output $out.d $cuda_cflags -c $in -o $out ${{cuda_post_cflags}}

build op.o: cuda_compile {}
"""


class Extensions(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        (self.root / ".git").mkdir()

    def analyse(self, *arguments, **environment):
        own = {name: value for name, value in os.environ.items() if name not in PREFIX_VARIABLES}
        command = [os.environ["CUDA_TIDY"], *(arguments or ["."])]
        own |= environment
        return subprocess.run(command, cwd=self.root, env=own, capture_output=True, text=True, check=False)

    def expect_marks(self, name):
        lines = Path(shutil.copy(HERE / name, self.root)).read_text().split("\n")
        result = self.analyse(LIBTORCH=str(TORCH))
        expected = {(n, m[1], m[2]): m[3] or "" for n, line in enumerate(lines, 1) if (m := EXPECTED.search(line))}
        found = {(int(n), shown, check): text for _, n, shown, text, check in FOUND.findall(result.stdout)}
        self.assertEqual(set(found), set(expected), result.stdout + result.stderr)
        for key, part in expected.items():
            self.assertIn(part, found[key])
        self.assertEqual(result.returncode, 1, result.stderr)

    def test_scenarios(self):
        self.expect_marks("tensors.cu")

    def test_spellings(self):
        self.expect_marks("spellings.cu")

    def test_the_stream_and_the_guard_are_fixed(self):
        guard = "const c10::OptionalDeviceGuard device_guard(at::device_of(x));"
        for end in ["\n", "\r\n"]:
            with self.subTest(end=end):
                source = self.root / "op.cu"
                wrong = TO_FIX.format(include="", guard="", stream="", size="")
                right = TO_FIX.format(
                    include="#include <c10/cuda/CUDAStream.h>\n",
                    guard=guard + "\n  ",
                    stream=", c10::cuda::getCurrentCUDAStream()",
                    size=", 0",
                )
                source.write_text(wrong, newline=end)
                result = self.analyse(".", "--fix", LIBTORCH=str(TORCH))
                self.assertEqual(source.read_bytes().decode(), right.replace("\n", end), result.stdout + result.stderr)
                self.assertEqual(self.analyse(LIBTORCH=str(TORCH)).stdout, "")

    def test_the_checks_in_another_file_count(self):
        head = "#include <ATen/ATen.h>\nvoid launch(at::Tensor x);\n"
        (self.root / "kernel.cu").write_text(
            head + "__global__ void k(float *x) { x[threadIdx.x] = 0; }\n"
            "void launch(at::Tensor x) { k<<<1, 32>>>(x.data_ptr<float>()); }\n"
        )
        wrapper = head + "void op(at::Tensor x) {{ at::DeviceGuard guard(x.device()); {}; launch(x); }}\n"
        for test, more in [("x.contiguous()", {"cuda-torch-strided-tensor"}), ("x = x.contiguous()", set())]:
            (self.root / "op.cpp").write_text(wrapper.format(test))
            # The hook names only the file that changed.
            for named in [".", "kernel.cu"]:
                with self.subTest(test=test, named=named):
                    found = {f[4] for f in FOUND.findall(self.analyse(named, LIBTORCH=str(TORCH)).stdout)}
                    self.assertEqual(found, {"cuda-torch-default-stream"} | more)

    def test_each_fixture_is_reported_and_its_fix_is_not(self):
        shutil.copytree(HERE / "fixtures", self.root, dirs_exist_ok=True)
        expected = set()
        for bug in self.root.glob("*/bug.cu"):
            lines = bug.read_text().split("\n")
            marked = next(n for n, line in enumerate(lines, 1) if line.endswith("// BUG"))
            expected.add((str(bug.relative_to(self.root)), marked, lines[0].removeprefix("// check: ")))
        result = self.analyse(LIBTORCH=str(TORCH))
        self.assertEqual({(file, int(n), check) for file, n, _, _, check in FOUND.findall(result.stdout)}, expected)
        self.assertEqual(result.returncode, 1, result.stderr)

    def test_an_extension_for_the_cpu_is_checked(self):
        (self.root / "op.cpp").write_text(
            "#include <ATen/ATen.h>\n#include <torch/library.h>\n"
            "double op(at::Tensor x) { return *x.data_ptr<float>(); }\n"
            'TORCH_LIBRARY(own, m) { m.def("op", &op); }\n'
        )
        self.assertIn("[cuda-torch-unchecked-device]", self.analyse(LIBTORCH=str(TORCH)).stdout)

    def test_the_model_is_valid_code(self):
        """Errors in a built-in model are never shown to users."""
        models = sorted((HERE.parents[1] / "checks/models/headers").glob("torch-*.h"))
        libraries = re.findall(r"^#include <.*>\n", (HERE / "spellings.cu").read_text(), re.MULTILINE)
        (self.root / "model.cu").write_text("".join(libraries + [f'#include "{model}"\n' for model in models]))
        result = self.analyse("model.cu", LIBTORCH=str(TORCH))
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def install_stand_in(self, prefix):
        include = prefix / "lib/python3.12/site-packages/torch/include"
        for name in ["c10/core/TensorImpl.h", "torch/csrc/api/include/torch/all.h"]:
            (include / name).parent.mkdir(parents=True)
            (include / name).touch()
        return include

    def write_extension(self, tests):
        body = "__global__ void k() {}\nvoid f() { k<<<1, 2048>>>(); }\n"
        (self.root / "op.cu").write_text(f"#include <torch/all.h>\n#if {tests}\n{body}#endif\n")

    def test_setup_is_read_and_never_run(self):
        self.install_stand_in(self.root / ".venv")
        (self.root / "setup.py").write_text(
            "open('ran', 'w')\nmacros = [('MY_WITH_CUDA', None)]\nos.getenv('USE_GPU')\n"
            "nvcc = ['-U__CUDA_NO_HALF_OPERATORS__']\n"
        )
        self.write_extension(
            "defined(TORCH_EXTENSION_NAME) && defined(MY_WITH_CUDA) && !defined(USE_GPU) && "
            "defined(__CUDA_NO_HALF_CONVERSIONS__) && !defined(__CUDA_NO_HALF_OPERATORS__)"
        )
        self.assertIn("[cuda-launch-config]", self.analyse().stdout)
        self.assertFalse((self.root / "ran").exists())

    def test_a_script_that_loads_the_extension_stands_for_setup(self):
        self.install_stand_in(self.root / ".venv")
        self.write_extension("defined(__CUDA_NO_HALF_OPERATORS__)")
        self.assertNotIn("[cuda-launch-config]", self.analyse().stdout)
        (self.root / "backend.py").write_text("from torch.utils.cpp_extension import load\n")
        self.assertIn("[cuda-launch-config]", self.analyse().stdout)

    def test_each_way_to_name_an_installation(self):
        prefix = self.root / ".my env"
        include = self.install_stand_in(prefix)
        self.write_extension("defined(TORCH_API_INCLUDE_EXTENSION_H)")
        for name in PREFIX_VARIABLES:
            with self.subTest(name):
                self.assertIn("[cuda-launch-config]", self.analyse(**{name: str(prefix)}).stdout)
        self.assertIn("[cuda-launch-config]", self.analyse(".", "--", f"-I{include}").stdout)
        self.assertIn("[cuda-launch-config]", self.analyse(".", f"--torch-path={include.parent}").stdout)
        self.assertIn("[cuda-launch-config]", self.analyse(PYTHONPATH=str(include.parents[1])).stdout)
        wrong = self.analyse(".", "--torch-path=.git")
        self.assertEqual(wrong.returncode, 2)
        self.assertIn("there is no PyTorch in '.git'", wrong.stderr)

    def test_asking_python_runs_nothing_of_the_project(self):
        (self.root / "sysconfig.py").write_text("open('ran', 'w')\n")
        self.write_extension("1")
        self.analyse()
        self.assertFalse((self.root / "ran").exists())

    def test_the_commands_of_a_build_are_read(self):
        self.install_stand_in(self.root / ".venv")
        self.write_extension("defined(BUILT) && WIDTH == 3")
        source = (self.root / "op.cu").rename(self.root / "my op.cu")
        built = self.root / "build/temp.linux-x86_64-cpython-312"
        built.mkdir(parents=True)
        (built / "build.ninja").write_text(NINJA.format(str(source).replace(" ", "$ ")))
        self.assertIn("[cuda-launch-config]", self.analyse().stdout)
        self.assertIn("[cuda-launch-config]", self.analyse("-p", str(built)).stdout)
        # The checkout has moved since.
        (built / "build.ninja").write_text(NINJA.format("/absent/op.cu"))
        moved = self.analyse()
        self.assertEqual((moved.returncode, moved.stdout), (0, ""), moved.stderr)

    def test_a_missing_installation_is_named(self):
        (self.root / "op.cu").write_text("#include <torch/absent.h>\n__global__ void k() {}\n")
        result = self.analyse()
        self.assertEqual(result.returncode, 2)
        self.assertIn("pip install torch", result.stdout + result.stderr)


if __name__ == "__main__":
    unittest.main()
