"""The archive and the wheel, on a machine that has no LLVM and no compiler."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from project import (
    BAD_FREE,
    BUILD,
    CUDA_TIDY,
    EARLY_READ,
    INDIRECTION,
    LLVM_BIN,
    RACE,
    ROOT,
    ProjectTest,
)

# Empties the folders before `--` for the command after it, and for nothing else.
HIDE = 'while [ "$1" != -- ]; do mount -t tmpfs none "$1" || exit 99; shift; done; shift; exec "$@"'
UNSHARE = ["unshare", "--mount", *["--map-root-user"] * (os.geteuid() != 0)]
LIBRARIES = "#include <cmath>\n#include <iostream>\n#include <omp.h>\n#include <unistd.h>\n#include <vector>\n"


@unittest.skipUnless(LLVM_BIN.parent == Path("/usr/lib/llvm-22"), "the packages need Debian's LLVM")
class Prebuilt(ProjectTest):
    @classmethod
    def setUpClass(cls):
        dist = tempfile.TemporaryDirectory()
        cls.addClassCleanup(dist.cleanup)
        command = [sys.executable, "-B", ROOT / "scripts/package", "--build", BUILD, "--out", dist.name, "--level=0"]
        cls.archive, cls.wheel = subprocess.check_output(command, text=True).splitlines()

    def setUp(self):
        super().setUp()
        self.env["XDG_DATA_HOME"] = str(self.outside / "data")
        folders = [f for f in os.get_exec_path() if not Path(f, "cuda-tidy").exists()]
        self.env["PATH"] = os.pathsep.join(folders)
        self.write("a.cu", LIBRARIES + EARLY_READ)

    def toolkit(self):
        """The include folder that the build's cuda-tidy finds."""
        log = self.call(CUDA_TIDY, "--verbose", "--dump-ir", "a.cu").stderr
        (root,) = set(re.findall(r"--cuda-path=(.+?) -W", log))
        return next(Path(root).glob("**/include/cuda_runtime_api.h")).parent.resolve()

    def call_on_bare_machine(self, *command, code, hidden=()):
        if subprocess.run([*UNSHARE, "true"], capture_output=True, check=False).returncode:
            self.skipTest("this machine gives no mount namespace")
        folders = [LLVM_BIN.parent, "/usr/include", "/usr/lib/gcc", BUILD.resolve(), *hidden]
        return self.call(*UNSHARE, "sh", "-c", HIDE, "sh", *folders, "--", *command, code=code)

    def test_the_archive(self):
        self.call("tar", "-xf", self.archive, "-C", self.outside)
        (tree,) = self.outside.glob("cuda-tidy-*")
        self.assertEqual(list(tree.rglob("cuda_runtime*.h")), [])
        self.assertTrue((tree / "share/doc/cuda-tidy/third-party/llvm-22-dev.txt").exists())
        loaded = self.call("ldd", tree / "bin/cuda-tidy", tree / "bin/cuda-tidy-clangd").stdout
        outside = {name for name, path in re.findall(r"(\S+) => (.+)", loaded) if not path.startswith(str(tree))}
        self.assertEqual(outside, {"libc.so.6", "libm.so.6"})

        shutil.copytree(self.toolkit(), tree / "cuda/include")
        self.assertIn(RACE, self.call_on_bare_machine(tree / "bin/cuda-tidy", "a.cu", code=1).stdout)
        self.assertIn("22.1", self.call_on_bare_machine(tree / "bin/cuda-tidy-clangd", "--version", code=0).stdout)
        self.assertNotIn("run-clang-tidy", self.call(tree / "bin/cuda-tidy", "--init").stdout)

    def test_the_wheel_finds_the_headers_of_nvidias_wheels(self):
        environment = self.outside / "new environment"
        self.call(sys.executable, "-m", "venv", environment)
        self.call(environment / "bin/python", "-m", "pip", "install", "--no-index", "--no-compile", self.wheel)
        (packages,) = environment.glob("lib/python*/site-packages")
        shutil.copytree(self.toolkit(), packages / "nvidia/cu13/include")
        self.env = {"PATH": "/usr/bin:/bin", "HOME": str(self.outside)}
        toolkits = [*Path("/usr/local").glob("cuda*"), *Path("/opt").glob("cuda")]
        run = self.call_on_bare_machine(environment / "bin/cuda-tidy", "--verbose", "a.cu", code=1, hidden=toolkits)
        self.assertIn(RACE, run.stdout)
        self.assertIn(f"--cuda-path={packages}/nvidia/cu13", run.stderr)

    @unittest.skipUnless(shutil.which("pre-commit"), "pre-commit is not installed")
    def test_the_hook_takes_a_package(self):
        self.use_hook(f"--package={self.archive}", "--", "-DWANTED")
        self.write("a.cu", f"#if WANTED\n{BAD_FREE}#endif\n")
        first = self.commit(code=1)
        self.assertIn(INDIRECTION, first)
        self.assertIn("unpacking", first)
        self.assertNotIn("unpacking", self.commit(code=1))

    @unittest.skipUnless(shutil.which("curl"), "curl is not installed")
    def test_the_action_takes_a_url(self):
        self.env["CUDA_TIDY_PACKAGE"] = Path(self.archive).as_uri()
        self.assertIn(RACE, self.call(ROOT / "scripts/github-action", code=1).stdout)
        self.env["CUDA_TIDY_PACKAGE"] = (self.folder / "a.cu").as_uri()
        self.assertIn("not a cuda-tidy archive", self.call(ROOT / "scripts/github-action", code=2).stderr)
