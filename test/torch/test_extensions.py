"""PyTorch extensions, analysed as their author would: in a checkout, with no flag.

tensors.cu marks its findings as the files of test/checks do. LIBTORCH names PyTorch's headers.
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


class Extensions(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        (self.root / ".git").mkdir()

    def analyse(self, *arguments, **environment):
        own = {name: value for name, value in os.environ.items() if name not in PREFIX_VARIABLES}
        command = [os.environ["CUDA_TIDY"], *(arguments or ["."])]
        return subprocess.run(command, cwd=self.root, env=own | environment, capture_output=True, text=True, check=False)

    def test_scenarios(self):
        lines = Path(shutil.copy(HERE / "tensors.cu", self.root)).read_text().split("\n")
        result = self.analyse(LIBTORCH=str(TORCH))
        expected = {(n, m[1], m[2]): m[3] or "" for n, line in enumerate(lines, 1) if (m := EXPECTED.search(line))}
        found = {(int(n), shown, check): text for _, n, shown, text, check in FOUND.findall(result.stdout)}
        self.assertEqual(set(found), set(expected), result.stdout + result.stderr)
        for key, part in expected.items():
            self.assertIn(part, found[key])
        self.assertEqual(result.returncode, 1, result.stderr)

    def test_each_fixture_is_reported_and_its_fix_is_not(self):
        shutil.copytree(HERE / "fixtures", self.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("caller.h"))
        expected = set()
        for bug in self.root.glob("*/bug.cu"):
            lines = bug.read_text().split("\n")
            marked = next(n for n, line in enumerate(lines, 1) if line.endswith("// BUG"))
            expected.add((str(bug.relative_to(self.root)), marked, lines[0].removeprefix("// check: ")))
        result = self.analyse(LIBTORCH=str(TORCH))
        self.assertEqual({(file, int(n), check) for file, n, _, _, check in FOUND.findall(result.stdout)}, expected)
        self.assertEqual(result.returncode, 1, result.stderr)

    def test_the_model_is_valid_code(self):
        """Errors in a built-in model are never shown to users."""
        model = HERE.parents[1] / "checks/models/headers/torch-functions.h"
        libraries = re.findall(r"^#include <.*>\n", (HERE / "tensors.cu").read_text(), re.MULTILINE)
        (self.root / "model.cu").write_text("".join(libraries) + f'#include "{model}"\n')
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
            "open('ran', 'w')\nmacros = [('WITH_CUDA', None)]\nnvcc = ['-U__CUDA_NO_HALF_OPERATORS__']\n"
        )
        self.write_extension(
            "defined(TORCH_EXTENSION_NAME) && defined(WITH_CUDA) && "
            "defined(__CUDA_NO_HALF_CONVERSIONS__) && !defined(__CUDA_NO_HALF_OPERATORS__)"
        )
        self.assertIn("[cuda-launch-config]", self.analyse().stdout)
        self.assertFalse((self.root / "ran").exists())

    def test_each_way_to_name_an_installation(self):
        prefix = self.root / ".my env"
        include = self.install_stand_in(prefix)
        self.write_extension("defined(TORCH_API_INCLUDE_EXTENSION_H)")
        for name in PREFIX_VARIABLES:
            with self.subTest(name):
                self.assertIn("[cuda-launch-config]", self.analyse(**{name: str(prefix)}).stdout)
        self.assertIn("[cuda-launch-config]", self.analyse(".", "--", f"-I{include}").stdout)

    def test_a_missing_installation_is_named(self):
        (self.root / "op.cu").write_text("#include <torch/absent.h>\n__global__ void k() {}\n")
        result = self.analyse()
        self.assertEqual(result.returncode, 2)
        self.assertIn("pip install torch", result.stdout + result.stderr)


if __name__ == "__main__":
    unittest.main()
