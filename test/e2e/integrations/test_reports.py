"""Output formats, baselines and the GitHub Action's script."""

import json
import os
import shutil

from project import (
    BAD_FREE,
    CUDA_TIDY,
    EARLY_READ,
    GOOD_FREE,
    RACE,
    REMARK,
    ROOT,
    ProjectTest,
)


class Reports(ProjectTest):
    def report(self, form, *arguments, code=1, cwd=None):
        result = self.call(CUDA_TIDY, f"--format={form}", *arguments, code=code, cwd=cwd)
        return json.loads(result.stdout)

    def test_sarif_has_rules_notes_and_a_fix_that_works(self):
        self.write("src/a.cu", EARLY_READ)
        (run,) = self.report("sarif", "src")["runs"]
        (result,) = run["results"]
        self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], RACE)
        self.assertTrue(result["relatedLocations"])
        (change,) = result["fixes"][0]["artifactChanges"]
        self.assertEqual(change["artifactLocation"]["uri"], "src/a.cu")
        (edit,) = change["replacements"]
        lines, region = EARLY_READ.splitlines(keepends=True), edit["deletedRegion"]
        line = lines[region["startLine"] - 1]
        before, after = line[: region["startColumn"] - 1], line[region["endColumn"] - 1 :]
        lines[region["startLine"] - 1] = before + edit["insertedContent"]["text"] + after
        self.write("src/a.cu", "".join(lines))
        self.assertEqual(self.report("sarif", "src", code=0)["runs"][0]["results"], [])

    def test_a_file_that_was_not_analysed_is_in_the_report(self):
        self.write("a.cu", '#include "gone.h"\n')
        failure = self.report("json", "a.cu", code=2)["failures"][0]
        self.assertEqual(failure["file"], "a.cu")
        self.assertIn("gone.h", failure["message"])

    def test_a_remark_can_be_promoted(self):
        self.write("a.cu", REMARK)
        (plain,) = self.report("json", "a.cu", code=0)["findings"]
        (promoted,) = self.report("json", "a.cu", "--warnings-as-errors=cuda-*")["findings"]
        self.assertEqual((plain["severity"], promoted["severity"]), ("remark", "error"))

    def test_a_baseline_lets_only_new_findings_fail(self):
        self.write("src/a.cu", BAD_FREE)
        (before,) = self.report("json", "src")["findings"]
        self.call(CUDA_TIDY, "src", "--write-baseline", "baseline.json")
        self.folder = shutil.move(self.folder, self.outside / "elsewhere")
        self.write("src/a.cu", "// moved down\n\n" + BAD_FREE)
        self.call(CUDA_TIDY, "src", "--baseline", "baseline.json")
        self.call(CUDA_TIDY, "a.cu", "--baseline", "../baseline.json", cwd=self.folder / "src")
        (after,) = self.report("json", "src")["findings"]
        self.assertEqual(after["fingerprint"], before["fingerprint"])

        self.write("src/a.cu", BAD_FREE.replace("release", "added") + BAD_FREE)
        (new,) = self.report("json", "src", "--baseline", "baseline.json")["findings"]
        self.assertEqual(new["line"], 1)

    def test_a_bad_baseline_stops_the_run(self):
        self.write("a.cu", GOOD_FREE)
        self.write("b.cu", GOOD_FREE)
        self.assertIn("gone", self.call(CUDA_TIDY, "a.cu", "--baseline=gone", code=2).stderr)
        self.call(CUDA_TIDY, "--write-baseline", "a.cu", "b.cu", code=2)
        self.assertEqual(self.read("a.cu"), GOOD_FREE)

    def test_the_action_annotates_and_writes_sarif(self):
        self.write("gpu code/a.cu", EARLY_READ)
        self.write("other/b.cu", BAD_FREE)
        self.env["PATH"] = f"{CUDA_TIDY.parent}{os.pathsep}{self.env['PATH']}"
        self.env.update(INPUT_PATHS="gpu code\n", INPUT_SARIF="out.sarif")
        (line,) = self.call(ROOT / "scripts/github-action", code=1).stdout.splitlines()
        self.assertRegex(line, rf"^::warning file=gpu code/a.cu,line=22,col=\d+,title={RACE}::")
        self.assertEqual(len(json.loads(self.read("out.sarif"))["runs"][0]["results"]), 1)

        self.env.update(INPUT_PATHS="", INPUT_ARGS=f"--checks=-{RACE}")
        (line,) = self.call(ROOT / "scripts/github-action", code=1).stdout.splitlines()
        self.assertIn("file=other/b.cu", line)

    def test_the_action_reviews_a_pull_request_in_a_shallow_clone(self):
        self.git("init", "-q", "-b", "main")
        self.write("old.cu", BAD_FREE)
        self.commit()
        base = self.git("rev-parse", "HEAD").stdout.strip()
        self.git("checkout", "-qb", "change")
        self.write("new.cu", EARLY_READ)
        self.commit()
        self.git("checkout", "-q", "main")
        self.write("later.cu", BAD_FREE.replace("release", "later"))
        self.commit()
        self.git("merge", "-q", "--no-edit", "change")
        clone, summary = self.outside / "clone", self.outside / "summary.md"
        self.git("clone", "-q", "--depth=1", self.folder.as_uri(), clone)
        self.env.update(
            PATH=f"{CUDA_TIDY.parent}{os.pathsep}{self.env['PATH']}",
            BASE_SHA=base,
            GITHUB_REF="refs/pull/1/merge",
            GITHUB_SHA=self.git("rev-parse", "HEAD").stdout.strip(),
            GITHUB_STEP_SUMMARY=str(summary),
        )
        (line,) = self.call(ROOT / "scripts/github-action", code=1, cwd=clone).stdout.splitlines()
        self.assertIn("file=new.cu", line)
        self.assertRegex(summary.read_text(), r"2 older findings(?s:.*)### `new.cu:22`")

        self.env["INPUT_SINCE"] = "none"
        self.assertEqual(self.call(ROOT / "scripts/github-action", code=1, cwd=clone).stdout.count("::warning"), 3)
