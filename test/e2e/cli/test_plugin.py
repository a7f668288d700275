"""The plugin in stock clang-tidy."""

import subprocess
import unittest

from dialects import EVERYWHERE, INCLUDES
from project import ProjectTest, bug, fixed
from stock_clang_tidy import plugin_command


class Plugin(ProjectTest):
    def clang_tidy(self, *args, checks="cuda-*"):
        command = plugin_command([f"--checks=-*,{checks}", *args])
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False)

    def test_the_same_finding_once_in_nvccs_dialect(self):
        self.write("a.cu", INCLUDES + "\n".join(EVERYWHERE.values()) + "\n" + bug("wrong"))
        ours = self.expect(["a.cu"], 1).splitlines()[0]
        run = self.clang_tidy("a.cu")
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        self.assertEqual(run.stdout.count(ours), 1, run.stdout)

    def test_fix(self):
        path = self.write("a.cu", bug())
        self.clang_tidy("--fix", "a.cu")
        self.assertEqual(path.read_text(), fixed())

    def test_a_remark_is_no_warning(self):
        self.write("a.cu", "int main() { static int h[9]; cudaHostRegister(h, 36, cudaHostRegisterMapped); }\n")
        run = self.clang_tidy("--warnings-as-errors=*", "a.cu", checks="cuda-missing-map-host-flag")
        self.assertIn(": remark: ", run.stdout)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)


if __name__ == "__main__":
    unittest.main()
