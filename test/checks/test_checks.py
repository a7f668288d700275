"""Sends each .cu file here through both front ends, and compares the findings with its comments.

A line that must get a finding ends in `// warning: CHECK: part of the message`, or in
`// remark: ...`. The message may be left out. Every other line must get none.

A file may start with these lines:

    // checks: GLOB       added to the checks that are on by default
    // flags: FLAGS       for the compiler
    // option: KEY: VALUE an entry of CheckOptions
    // needs: HEADER      the file is skipped if the toolkit lacks it

To run one file, name its test: `test_checks.py CommandLine.test_stream_race`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/cli"))
from stock_clang_tidy import plugin_command

TOOL = os.environ["CUDA_TIDY"]
HERE = Path(__file__).resolve().parent
# Most scenarios leave their buffers unwritten and unreleased, for brevity.
DEFAULT_CHECKS = (
    "-*,cuda-*,-cuda-unchecked-error,-cuda-divergent-constant-access,"
    "-cuda-resource-leak,-cuda-unwritten-memory"
)
EXPECTED = re.compile(r"// (warning|remark): ([a-z-]+)(?:: (.*))?$")
FOUND = re.compile(r"^(?:.*/)?([^/\n]+):(\d+):\d+: (warning|remark|error): (.*) \[([a-z-]+)\]$", re.MULTILINE)


class FrontEnd(unittest.TestCase):
    def check(self, program):
        text = program.read_text()

        def declared(key):
            return re.findall(rf"^// {key}: (.*)$", text, re.MULTILINE)

        # A copy, out of reach of this checkout's .clang-tidy.
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        for file in [program, *HERE.glob("*.h")]:
            shutil.copy(file, folder)
        checks = ",".join([DEFAULT_CHECKS, *declared("checks")])
        options = ", ".join(declared("option"))
        (folder / ".clang-tidy").write_text(f"Checks: '{checks}'\nCheckOptions: {{{options}}}\n")

        flags = ["-std=c++20", *shlex.split(" ".join(declared("flags")))]
        command = self.command(program.name, flags)
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        output = result.stdout + result.stderr
        for header in declared("needs"):
            if f"'{header}' file not found" in output:
                self.skipTest(f"the toolkit has no {header}")

        lines = text.split("\n")
        expected = {
            (program.name, number, match[1], match[2]): match[3] or ""
            for number, line in enumerate(lines, 1)
            if (match := EXPECTED.search(line))
        }
        warns = any(shown == "warning" for _, _, shown, _ in expected)
        problems = []
        for file, number, shown, message, check in FOUND.findall(result.stdout):
            part = expected.pop((file, int(number), shown, check), None)
            if part is None:
                problems.append(f"{file}:{number}: unexpected {shown}: {check}: {message}")
            elif part not in message:
                problems.append(f"{file}:{number}: the message lacks <{part}>: {message}")
        problems += [f"{file}:{number}: missing: {lines[number - 1].strip()}" for file, number, _, _ in expected]
        if problems:
            self.fail("\n".join(["", *problems]))
        self.assertEqual(result.returncode, self.exit_code(warns), output)


class CommandLine(FrontEnd):
    def command(self, name, flags):
        return [TOOL, "--no-cache", name, "--", *flags]

    def exit_code(self, warns):
        return 1 if warns else 0


class Plugin(FrontEnd):
    def command(self, name, flags):
        flags = [flag.replace("-arch=", "--cuda-gpu-arch=") for flag in flags]
        return plugin_command(["--header-filter=.*", name], flags)

    def exit_code(self, warns):
        return 0


def add_test(program):
    for front_end in CommandLine, Plugin:
        setattr(front_end, "test_" + program.stem.replace("-", "_"), lambda self: self.check(program))


for path in HERE.glob("*.cu"):
    add_test(path)

if __name__ == "__main__":
    unittest.main()
