"""Only what a change brings is reported, and a baseline can be kept tidy."""

import json
import os
import subprocess
import unittest

from project import ProjectTest, bug, fixed

MAKER = "int *make() { int *p; %s(&p, 4); return p; }\n"
USER = "int *make();\nint main() { return *make(); }\n"


class Since(ProjectTest):
    def git(self, *words):
        env = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *words], cwd=self.root, env=env, check=True, capture_output=True)

    def commit(self, files):
        for name, text in files.items():
            self.write(name, text)
        self.git("init")
        self.git("add", "--all")
        self.git("commit", "--no-gpg-sign", "-m", "Change")

    def snapshot(self):
        return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in self.root.rglob("*") if p.is_file()}

    def test_only_new_findings_are_shown_and_nothing_is_written(self):
        self.commit({"a $(b) ü.cu": bug("old"), "same.cu": bug("same")})
        os.utime(self.root / "same.cu", (1, 1))
        self.expect([".", "--since=HEAD"], 0, [], "2 older findings not shown")
        self.write("a $(b) ü.cu", bug("added") + "\n  " + bug("old"))
        self.write("untracked.cu", bug("untracked"))
        before = self.snapshot()
        self.expect([".", "--since", "HEAD", "--stats"], 1, ["a $(b) ü.cu:1", "untracked.cu:1"], "files: 3 parsed")
        self.assertEqual(self.snapshot(), before)

    def test_a_finding_may_land_in_a_file_that_did_not_change(self):
        self.commit({"make.cuh": "inline " + MAKER % "cudaMallocManaged", "main.cu": '#include "make.cuh"\n' + USER})
        self.commit({"make.cuh": "inline " + MAKER % "cudaMalloc"})
        self.expect(["--since=HEAD~1"], 1, ["main.cu:3"])
        self.expect([".", "--since=HEAD"], 0, [])

    def test_moved_files_keep_their_findings(self):
        rest = "".join(f"int filler{n}();\n" for n in range(20))
        self.commit({"src/a.cu": '#include "../old/b.cuh"\n' + bug() + rest, "old/b.cuh": "inline " + bug("g")})
        self.git("mv", "old", "new")
        self.git("mv", "src/a.cu", "c.cu")
        self.commit({"c.cu": '#include "new/b.cuh"\n' + bug() + rest})
        self.expect([".", "--since=HEAD~1"], 0, [], "2 older findings")

    def test_a_deleted_file_is_part_of_the_old_program(self):
        self.commit({"make.cu": MAKER % "cudaMalloc", "main.cu": USER})
        (self.root / "make.cu").unlink()
        self.write("main.cu", USER + MAKER % "cudaMalloc")
        self.expect([".", "--since=HEAD"], 0, [], "1 older finding")

    def test_a_finding_that_was_suppressed_is_new(self):
        self.commit({"a.cu": "// NOLINTNEXTLINE\n" + bug()})
        self.write("a.cu", bug())
        self.expect(["a.cu", "--since=HEAD"], 1, ["a.cu:1"])

    def test_a_baseline_and_the_commit_do_not_add_up(self):
        free = "  cudaFree(&d);\n"
        self.commit({"a.cu": f"void f(float *d, int n) {{\n if (n)\n{free}}}\n"})
        self.expect([".", "--write-baseline=known"], 0)
        self.write("a.cu", f"void f(float *d, int n) {{\n if (n)\n{free} else\n{free}}}\n")
        self.expect([".", "--baseline=known", "--since=HEAD"], 1, ["a.cu:5"])

    def test_an_old_file_that_does_not_parse_is_named(self):
        self.commit({"a.cu": "not code\n"})
        self.write("a.cu", bug())
        self.expect([".", "--since=HEAD"], 1, ["a.cu:1"], "old findings may show as new")

    def test_a_wrong_commit_is_refused(self):
        self.write("a.cu", fixed())
        self.expect([".", "--since=HEAD"], 2, says="cannot use --since 'HEAD': git:")
        self.commit({})
        for name in "gone", "--all", "HEAD:a.cu":
            self.expect([".", f"--since={name}"], 2, says="no such commit")


class StaleEntries(ProjectTest):
    def setUp(self):
        super().setUp()
        for name in "abc":
            self.write(f"{name}.cu", bug(name))
        self.expect([".", "--write-baseline=known"], 0)
        self.write("a.cu", fixed("a"))

    def entries(self):
        return [entry["file"] for entry in json.loads((self.root / "known").read_text())["findings"]]

    def test_they_are_counted_and_pruned_and_nothing_is_added(self):
        (self.root / "b.cu").unlink()
        self.write("d.cu", bug("d"))
        self.expect([".", "--baseline=known"], 1, ["d.cu:1"], "2 stale entries in the baseline")
        self.assertEqual(self.entries(), ["a.cu", "b.cu", "c.cu"])
        self.expect([".", "--baseline=known", "--prune-baseline"], 1, ["d.cu:1"], "2 stale entries pruned")
        self.assertEqual(self.entries(), ["c.cu"])

    def test_what_the_run_did_not_look_at_stays(self):
        prune = ["--baseline=known", "--prune-baseline"]
        self.expect(["b.cu", *prune], 0)
        self.expect([".", "--checks=-*,cuda-stream-race", *prune], 0)
        self.write("b.cu", '#include "gone.h"\n')
        self.expect([".", "--allow-missing-headers", *prune], 2, says="not pruned")
        self.expect([".", "--prune-baseline"], 2, says="needs --baseline")
        self.assertEqual(self.entries(), ["a.cu", "b.cu", "c.cu"])


if __name__ == "__main__":
    unittest.main()
