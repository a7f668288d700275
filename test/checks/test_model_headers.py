"""Errors in a built-in model are never shown to users, so here each one is read as ordinary code."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "checks/models/headers"


class ModelHeaders(unittest.TestCase):
    def test_each_parses_in_every_standard(self):
        names = sorted(path.name for path in HEADERS.glob("*.h") if not path.name.startswith("torch-"))
        self.assertIn("vector.h", names)
        for standard in ["c++11", "c++17", "c++20"]:
            with self.subTest(standard), tempfile.TemporaryDirectory() as folder:
                has_pmr = standard != "c++11"
                libraries = ["functional", "memory", *["memory_resource"] * has_pmr]
                lines = [f"#include <{name}>" for name in libraries]
                lines += [f'#include "{HEADERS / name}"' for name in names if has_pmr or name != "memory-resource.h"]
                Path(folder, "all.cu").write_text("\n".join(lines))
                command = [os.environ["CUDA_TIDY"], "--no-cache", "all.cu", "--", f"-std={standard}"]
                result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)


if __name__ == "__main__":
    unittest.main()
