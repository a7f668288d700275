"""No output costs the user a file, and a report that is lost is an error."""

import os
import subprocess
import unittest

from project import TOOL, ProjectTest, bug


class Outputs(ProjectTest):
    def test_no_option_overwrites_another_kind_of_file(self):
        self.write("a.cu", bug())
        victims = {"b.cu": bug(), "empty.h": "", ".clang-tidy": "{}\n", "Makefile": "a: \\\n  b\n\tcc\n", "notes": "x"}
        for name, text in victims.items():
            path = self.write(name, text)
            (self.root / f"{name}.link").symlink_to(name)
            for options in ["--emit-ir"], ["--write-baseline"], ["--emit-ir=a.ctir", "--depfile"]:
                for output in name, f"{name}.link":
                    self.expect([*options, output, "a.cu"], 2, says="will not overwrite")
                    self.assertEqual(path.read_text(), text)
        self.expect(["--emit-ir=out", "--depfile=out", "a.cu"], 2, says="twice")

    def test_an_output_replaces_its_own_kind(self):
        self.write("a.cu", bug())
        for _ in range(2):
            self.expect(["--emit-ir=ir", "--depfile=deps", "a.cu"], 0)
            self.expect(["--write-baseline=known", "a.cu"], 0)

    def test_a_pipe_is_written_to(self):
        self.write("a.cu", bug())
        os.mkfifo(self.root / "pipe")
        reader = os.open(self.root / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.expect(["--emit-ir=pipe", "a.cu"], 0)
        self.assertEqual(os.read(reader, 12), b"cuda-tidy-ir")

    def test_a_lost_report_is_exit_2(self):
        self.write("a.cu", bug())
        for redirection in ">/dev/full", ">/dev/full 2>&1", "2>/dev/full", ">&-":
            command = ["sh", "-c", f'"$@" {redirection}', "sh", TOOL, f"--cache-dir={self.cache}", "a.cu"]
            run = subprocess.run(command, cwd=self.root, capture_output=True, check=False)
            self.assertEqual(run.returncode, 2, redirection)


if __name__ == "__main__":
    unittest.main()
