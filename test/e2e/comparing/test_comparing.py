"""scripts/compare-builds shows the findings that only one of two builds has."""

import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[3] / "scripts/compare-builds"
TOOL = os.environ["CUDA_TIDY"]

PROGRAM = """\
#include <cstdlib>
int main() {
  int *device;
  cudaMalloc(&device, BYTES);
  int first = *device;
  free(device);
  return first;
}
"""


class ComparingTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="compare builds ")
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        (self.root / "my project").mkdir()
        (self.root / "my project/main.cu").write_text(PROGRAM)
        self.list = self.root / "list.txt"
        self.list.write_bytes(b"\xef\xbb\xbf# ours\r\n'my project' . -- -DBYTES=4\r\n")

    def build(self, command):
        program = self.root / "other build"
        program.write_text(f"#!/bin/sh\n{command}\n")
        program.chmod(0o755)
        return program

    def compare(self, old, new, code):
        command = [sys.executable, "-B", SCRIPT, old, new, self.list]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        self.assertNotIn("Traceback", run.stderr)
        return run.stdout + run.stderr

    def test_a_build_agrees_with_itself(self):
        output = self.compare(TOOL, TOOL, 0)
        self.assertIn("| my project | 2 → 2 | yes → yes |", output)
        self.assertNotIn("```diff", output)

    def test_shows_what_is_lost_and_what_is_new(self):
        weaker = self.build(f'{shlex.quote(TOOL)} --checks=-cuda-mismatched-free "$@"')
        finding = r" my project: main.cu:6: warning: .* \[cuda-mismatched-free\]\n```"
        self.assertRegex(self.compare(TOOL, weaker, 1), "diff\n-" + finding)
        self.assertRegex(self.compare(weaker, TOOL, 1), "diff\n[+]" + finding)

    def test_new_wording_is_no_change(self):
        reworded = self.build(f'{shlex.quote(TOOL)} "$@" | sed s/memory/storage/g')
        self.assertIn("2 → 2", self.compare(TOOL, reworded, 0))

    def test_says_when_a_file_was_not_analysed(self):
        self.list.write_text("'my project'\n")
        self.assertIn("| no → no |", self.compare(TOOL, TOOL, 0))

    def test_a_failure_is_no_agreement(self):
        self.assertIn("gave no report", self.compare(TOOL, self.build("exit 2"), 2))
        self.assertIn("absent", self.compare(TOOL, self.root / "absent", 2))
        self.list.write_text("elsewhere\n")
        self.assertIn("elsewhere", self.compare(TOOL, TOOL, 2))


if __name__ == "__main__":
    unittest.main()
