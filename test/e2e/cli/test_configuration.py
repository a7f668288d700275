""".clang-tidy and NOLINT."""

import unittest

from project import CHECK, ProjectTest, bug


class Configuration(ProjectTest):
    def test_nolint(self):
        lines = [
            bug("a")[:-1] + " // NOLINT\n",
            f"// NOLINTNEXTLINE({CHECK})\n" + bug("b"),
            "// NOLINTBEGIN(cuda-*)\n" + bug("c") + "// NOLINTEND(cuda-*)\n",
            bug("d")[:-1] + " // NOLINT(bugprone-*)\n",
        ]
        self.write("a.cu", "".join(lines))
        self.expect(["a.cu"], 1, ["a.cu:7"])

    def test_a_file_for_other_checks_changes_nothing(self):
        self.write(".clang-tidy", "Checks: -*,bugprone-*\nHeaderFilterRegex: none\nWarningsAsErrors: '*'\n")
        self.write("a.cuh", "inline " + bug())
        self.write("a.cu", '#include "a.cuh"\n')
        self.expect(["a.cu"], 1, ["a.cuh:1"])
        self.write(".clang-tidy", "Checks: -*,cuda-*\nHeaderFilterRegex: none\n")
        self.expect(["a.cu"], 0, [])

    def test_each_finding_obeys_its_own_folder(self):
        self.write("off/.clang-tidy", "Checks: -cuda-*\n")
        self.write("off/a.cu", '#include "../b.cuh"\n' + bug("a"))
        self.write("b.cuh", "inline " + bug("b"))
        self.expect(["."], 1, ["b.cuh:1"])

    def test_warnings_as_errors(self):
        self.write("a.cu", bug())
        self.assertIn(": error: ", self.expect(["a.cu", "--warnings-as-errors=*"], 1, []))

    def test_mistakes_stop_the_run(self):
        self.write("a.cu", bug())
        self.expect(["a.cu", "--checks=-*"], 2, says="no check is on")
        self.expect(["a.cu", "--checks=cuda-typo"], 2, says="'cuda-typo'")
        self.write(".clang-tidy", "Chekcs: x\n")
        self.expect(["a.cu"], 2, says=".clang-tidy': line 1")
        self.write(".clang-tidy", "CheckOptions: {ImplicitMapHost: perhaps}\n")
        self.expect(["a.cu"], 2, says="ImplicitMapHost")

    def test_a_misspelt_name_gets_the_nearest(self):
        self.write("a.cu", bug())
        for text, nearest in [
            ("Checks: cuda-stream-race,cuda-pointer-indirectoin", CHECK),
            ("Checks: pointer-indirection", CHECK),
            ("WarningsAsErrors: cdua-pointer-indirection", CHECK),
            ("CheckOptions: {implicitmaphost: false}", "ImplicitMapHost"),
            ("CheckOptions: {cuda-stream-race.MapHost: false}", "ImplicitMapHost"),
            ("CheckOptions: {cuda-streamrace.ImplicitMapHost: false}", "cuda-stream-race"),
        ]:
            self.write(".clang-tidy", text)
            self.expect(["a.cu"], 2, says=f"did you mean '{nearest}'")
        self.write(".clang-tidy", "Checks: cert-*,misc-*,-cuda-streamrace\nCheckOptions: {StrictMode: 1, a.b: 1}")
        self.expect(["a.cu"], 1, says="did you mean 'cuda-stream-race'")

    def test_a_filter_that_is_no_regular_expression(self):
        self.write("a.cu", bug())
        self.write(".clang-tidy", "Checks: cuda-*\nExcludeHeaderFilterRegex: '*.h'\n")
        self.expect(["a.cu"], 2, says="not a regular expression")

    def test_init_narrows_nothing(self):
        self.write(".clang-tidy", "Checks: -*,bugprone-*\nHeaderFilterRegex: none\nWarningsAsErrors: '*'")
        self.write("a.cuh", "inline " + bug())
        self.write("a.cu", '#include "a.cuh"\n')
        before = self.expect(["a.cu"], 1, ["a.cuh:1"]), self.expect(["--list-checks"], 0)
        self.expect(["--init"], 0)
        self.assertEqual((self.expect(["a.cu"], 1), self.expect(["--list-checks"], 0)), before)

    def test_what_init_stored_is_used(self):
        self.write("src/a.cu", "#if A && B\n" + bug() + "#endif\n")
        self.database("nvcc -DA -c ../src/a.cu")
        (self.root / "build").rename(self.root / "release")
        self.expect(["--init", "-p", "release", "--", "-DB"], 0)
        self.expect(["src/a.cu"], 1, ["src/a.cu:2"])


if __name__ == "__main__":
    unittest.main()
