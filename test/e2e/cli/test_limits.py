"""One bad file costs only itself."""

import os
import subprocess
import unittest

from project import TOOL, ProjectTest, bug


def doublings(first):
    return f"#define M0 {first}\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(50))


class Limits(ProjectTest):
    def beside_a_bug(self, text, option, says):
        self.write("a.cu", bug())
        self.write("bad.cu", text)
        self.expect([".", option], 2, ["a.cu:1"], ["bad.cu", says, "1 file not fully"])

    def test_memory(self):
        self.beside_a_bug(doublings("1,") + "int table[] = {M50};\n", "--max-memory=300", "more than 300 MB")

    def test_time(self):
        self.beside_a_bug(doublings(";") + "#if 1\n#undef M0\n#define M0\n#endif\nM50\n", "--max-time=4", "more than 4 s")

    def test_the_analysis_passing_a_limit_or_crashing(self):
        self.write("a.cu", bug())
        self.write("c.cu", bug("g"))
        body = "n = n * 3 + (n >> 1) - (n & 7);" * 150
        self.write("bad.cu", "".join(f"void f{n}(int n) {{ {body} cudaSetDevice(n); }}\n" for n in range(500)))
        # The second run takes the IR from the cache, so only the analysis is left to fail.
        self.expect([".", "--dump-ir"], 0)
        says = ["bad.cu: error: the analysis needed more than 60 MB", "1 file not fully"]
        self.expect([".", "--max-memory=60"], 2, ["a.cu:1", "c.cu:1"], says)

        # A worker that is refused memory aborts. Its stack takes 256 MB of this.
        command = ["sh", "-c", 'ulimit -d 350000 && exec "$@"', "sh", TOOL, f"--cache-dir={self.cache}", "."]
        run = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False)
        self.assertEqual((run.returncode, run.stdout.count("warning:")), (2, 2), run.stderr)
        self.assertIn("bad.cu: error: the analysis crashed", run.stderr)

    def test_a_pipe_is_not_read(self):
        os.mkfifo(self.root / "pipe")
        self.beside_a_bug('#include "pipe"\n', "--max-time=0", "'pipe'")

    def test_cost_follows_the_text_and_not_the_data(self):
        self.write(
            "a.cu",
            "struct Cell { int count = 1; };\n"
            "struct Grid { Cell cells[1 << 27]; };\n"
            "Cell table[1 << 28], braced[1 << 28] = {};\n"
            "namespace { static Grid grid; }\n"
            "int first() { static Cell local[1 << 14][1 << 14]; return local[0][0].count + grid.cells[1].count; }\n"
            + bug(),
        )
        self.expect(["a.cu", "--max-memory=300"], 1, ["a.cu:6"])


if __name__ == "__main__":
    unittest.main()
