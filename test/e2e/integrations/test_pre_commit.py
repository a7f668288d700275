"""The hook under the real pre-commit, with cuda-tidy on PATH."""

import os
import shutil
import unittest

from project import BAD_FREE, CUDA_TIDY, GOOD_FREE, INDIRECTION, ProjectTest


@unittest.skipUnless(shutil.which("pre-commit"), "pre-commit is not installed")
class PreCommit(ProjectTest):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{CUDA_TIDY.parent}{os.pathsep}{self.env['PATH']}"

    def test_blocks_a_bug_in_a_source_or_a_header(self):
        self.use_hook()
        for name in "a.cu", "b.cuh":
            self.write(name, "inline " + BAD_FREE)
            self.assertRegex(self.commit(code=1), rf"{name}:1:.*{INDIRECTION}")
            self.write(name, "inline " + GOOD_FREE)
            self.assertNotIn("built once", self.commit())

    def test_passes_over_files_with_no_cuda(self):
        self.use_hook()
        self.write("plain.cpp", "#include <gone.h>\nthis would not parse\n")
        self.write("plain.h", "nor this\n")
        self.assertRegex(self.commit(), r"cuda-tidy\.+Passed")

    def test_names_a_file_that_lacks_a_header_and_lets_it_through(self):
        self.use_hook()
        self.write("a.cu", '#include "generated.h"\n' + GOOD_FREE)
        self.assertRegex(self.commit(), r"a\.cu.*generated\.h")
        self.call(CUDA_TIDY, "a.cu", code=2)

    def test_a_flags_value_is_not_a_staged_file(self):
        self.use_hook("--", "-optf", "flags.txt")
        self.write("flags.txt", "-DWANTED\n")
        self.write("a.hcu", f"#if WANTED\ninline {BAD_FREE}#endif\n")
        self.assertIn(INDIRECTION, self.commit(code=1))

    def test_args_may_end_in_compiler_flags(self):
        self.use_hook("--", "-DWANTED", "-include", "forced.h")
        self.write("forced.h", "#define FORCED 1\n")
        self.write("a.cu", f"#if WANTED && FORCED\n{BAD_FREE}#endif\n")
        self.assertIn(INDIRECTION, self.commit(code=1))
