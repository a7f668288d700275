"""cuda-tidy-verify on real child processes, with a stand-in for nvcc.

The stand-in "compiles" a .cu file that holds shell commands into a script.
"""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

HARNESS = os.environ["CUDA_TIDY_VERIFY"]

NVCC = r"""#!/bin/sh
[ "$1" = --version ] && exec echo 'Cuda compilation tools, release 13.0, V13.0.88'
echo "$@" >>"$STATE/commands"
case $1 in
*/probe.cu) printf '#!/bin/sh\n. "$STATE/probe"\n' >"$3" ;;
*)
  grep -q typo "$1" && echo "$1(1): error: a typo" && exit 1
  grep -q slow-to-compile "$1" && touch "$TMPDIR/leftover" && eval "$HANG"
  { echo '#!/bin/sh'; grep -v '^//' "$1"; } >"$3" ;;
esac
chmod +x "$3"
"""
SANITIZER = """#!/bin/sh
echo '========= COMPUTE-SANITIZER'
[ "$1 $2" = "--track-stream-ordered-races all" ] && shift 2 || exit
"$1" || echo '========= Invalid __global__ read of size 4 bytes'
echo '========= ERROR SUMMARY: 1 error'
"""
HANG = 'sleep 600 & echo $$ $! >"$STATE/new"; mv "$STATE/new" "$STATE/pids"; wait'
COUNT = 'echo >>"$STATE/runs"'
FLAKE = COUNT + '; exit $(($(wc -l <"$STATE/runs") % 2))'


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


class HarnessTest(unittest.TestCase):
    def setUp(self):
        self.state = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.state)
        self.fixtures = self.state / "fixtures"
        self.report = self.state / "report.json"
        self.temp = self.state / "temp"
        self.temp.mkdir()
        for name, text in (("nvcc", NVCC), ("compute-sanitizer", SANITIZER)):
            (self.state / name).write_text(text)
            (self.state / name).chmod(0o755)
        self.set_gpu("580.1")
        self.env = dict(os.environ, STATE=str(self.state), TMPDIR=str(self.temp), HANG=HANG)
        self.command = [HARNESS, "--nvcc", self.state / "nvcc", "--report", self.report, self.fixtures]

    def set_gpu(self, driver):
        gpu = {"name": "Test", "architecture": "sm_77", "driver": driver, "defaultFlags": 8}
        gpu["properties"] = {"implicitMapHost": True}
        (self.state / "probe").write_text(f"echo '{json.dumps(gpu)}'")

    def add(self, name, bug, fixed="exit 0"):
        folder = self.fixtures / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "bug.cu").write_text(bug + "\n")
        (folder / "fixed.cu").write_text(fixed + "\n")

    def verify(self, code, *options):
        run = subprocess.run([*self.command, *options], env=self.env, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        self.assertEqual(list(self.temp.iterdir()), [])
        return run.stdout + run.stderr

    def results(self):
        return {result["name"]: result for result in json.loads(self.report.read_text())["results"]}

    def assert_verdict(self, name, verdict, detail):
        self.assertEqual(self.results()[name]["verdict"], verdict)
        self.assertIn(detail, self.results()[name]["detail"])

    def runs(self):
        return len((self.state / "runs").read_text())

    def assert_nothing_runs(self):
        pids = (self.state / "pids").read_text().split()
        self.assertEqual(len(pids), 2)
        self.assertTrue(eventually(lambda: not any(map(is_running, pids))))

    def test_confirms_each_kind_of_symptom(self):
        self.add("error", "// symptom: cudaErrorInvalidValue\necho cudaErrorInvalidValue >&2; exit 1")
        self.add("signal", "// symptom: SIGSEGV\nkill -SEGV $$")
        self.add("data", "// symptom: wrong data\nexit 1")
        self.add("nested/bare", "exit 3")
        self.assertIn("4 of 4 as expected", self.verify(0, "--gpu-jobs=3"))
        self.assert_verdict("error", "confirmed", "cudaErrorInvalidValue")
        self.assert_verdict("signal", "confirmed", "SIGSEGV")
        self.assert_verdict("data", "confirmed", "wrong data")
        self.assert_verdict("bare", "confirmed", "exit code 3")

    def test_runs_both_programs_five_times(self):
        self.add("pair", COUNT + "; exit 1", COUNT)
        self.verify(0)
        self.assertEqual(self.runs(), 10)
        report = json.loads(self.report.read_text())
        self.assertEqual((report["version"], report["toolkit"], report["gpu"]["driver"]), (1, "13.0.88", "580.1"))

    def test_not_reproduced_is_expected_only_where_declared(self):
        self.add("remark", "// symptom: SIGSEGV\n// tolerated-by: implicitMapHost\nexit 0")
        self.verify(0)
        self.assert_verdict("remark", "not reproduced", "flags 0x8")
        self.add("bare", "exit 0")
        self.verify(1)
        self.assert_verdict("bare", "not reproduced", "both programs pass")

    def test_inconclusive(self):
        self.add("flaky", FLAKE)
        self.add("other", "// symptom: SIGSEGV\nexit 1")
        self.add("unfixed", "exit 1", "exit 1")
        self.add("broken", "exit 1", "typo")
        self.add("loud", "yes")
        self.verify(1)
        self.assert_verdict("flaky", "inconclusive", "3 of 5 runs failed")
        self.assert_verdict("other", "inconclusive", "wrong data, not SIGSEGV")
        self.assert_verdict("unfixed", "inconclusive", "fixed.cu does not always pass")
        self.assert_verdict("broken", "inconclusive", "does not compile: fixed.cu(1): error: a typo")
        self.assert_verdict("loud", "inconclusive", "printed over")

    def test_a_hung_program_is_killed_with_its_children(self):
        self.add("hang", HANG)
        self.verify(1, "--timeout=2")
        self.assert_verdict("hang", "inconclusive", "timed out")
        self.assert_nothing_runs()

    def test_an_interrupt_leaves_nothing_behind(self):
        for program, interrupt in ((HANG, signal.SIGINT), ("slow-to-compile", signal.SIGTERM)):
            with self.subTest(interrupt):
                self.add("hang", program)
                pids = self.state / "pids"
                pids.unlink(missing_ok=True)
                # A shell starts background jobs with SIGINT ignored.
                command = ["env", "--default-signal", *self.command, "--timeout=600"]
                with subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL) as harness:
                    started = eventually(pids.exists)
                    harness.send_signal(interrupt)
                self.assertTrue(started)
                self.assertEqual(harness.returncode, -interrupt)
                self.assert_nothing_runs()
                self.assertEqual(list(self.temp.iterdir()), [])
                self.assertFalse(self.report.exists())

    def test_without_a_gpu_nothing_runs_or_is_confirmed(self):
        (self.state / "probe").write_text("echo no device is detected; exit 1")
        self.add("pair", COUNT + "; exit 1")
        self.assertIn("no GPU: no device is detected", self.verify(2))
        self.assertFalse(self.report.exists())
        self.verify(0, "--compile-only")
        self.assert_verdict("pair", "compiled", "")
        self.assertFalse((self.state / "runs").exists())
        self.add("broken", "typo")
        self.verify(1, "--compile-only")

    def test_without_nvcc(self):
        self.add("pair", "exit 1")
        (self.state / "nvcc").unlink()
        self.assertIn("no nvcc", self.verify(2))

    def test_bad_input_is_named(self):
        self.assertIn("No such file", self.verify(2))
        self.fixtures.mkdir()
        self.assertIn("no fixture here", self.verify(2))
        self.add("a/pair", "// symptom: boom")
        self.assertIn("pair/bug.cu': 'boom' is no symptom", self.verify(2))
        self.add("a/pair", "exit 1")
        self.assertIn("at least 1", self.verify(2, "--runs=0"))
        self.assertIn("--wrong", self.verify(2, "--wrong"))
        self.add("b/pair", "exit 1")
        self.assertIn("two fixtures are named 'pair'", self.verify(2))
        (self.fixtures / "b/pair/fixed.cu").unlink()
        self.assertIn("pair/fixed.cu", self.verify(2))

    def test_nvcc_gets_the_flags_and_no_name_of_the_user(self):
        name = 'my $(pair), "one"'
        self.add(name, "// symptom: wrong data\n// flags: -lcuda\nexit 1")
        self.verify(0, "--nvcc-flag=-G")
        self.assert_verdict(name, "confirmed", "")
        commands = (self.state / "commands").read_text()
        self.assertEqual(commands.count("-arch=sm_77 -lcuda -G"), 2)
        self.assertNotIn("$(pair)", commands)

    def test_a_rule_stands_alone(self):
        self.fixtures.mkdir()
        (self.fixtures / "waits.cu").write_text("// rule: it waits\n// symptom: none\nexit 0\n")
        (self.fixtures / "unrelated.cu").write_text("typo\n")
        self.verify(0)
        self.assertEqual(list(self.results()), ["waits"])

    def test_sanitizer(self):
        self.add("pair", "exit 1")
        self.verify(0, "--sanitizer")
        self.assertEqual(self.results()["pair"]["sanitizer"], "Invalid __global__ read of size 4 bytes")

    def test_changed_runs_only_what_no_longer_holds(self):
        self.add("a", COUNT + "; exit 1")
        self.add("b", COUNT + "; exit 1")
        changes = [
            (2, lambda: None),
            (0, lambda: None),
            (1, lambda: self.add("a", COUNT + "; exit 1", "true")),
            (1, lambda: (self.fixtures / "b/extra.h").write_text("")),
            (2, lambda: self.set_gpu("590.0")),
        ]
        total = 0
        for reruns, change in changes:
            change()
            self.verify(0, "--changed", "--runs=1")
            total += reruns
            self.assertEqual(self.runs(), total)
            self.assertEqual(list(self.results()), ["a", "b"])

    def test_needs_only_the_c_library(self):
        libraries = subprocess.run(["ldd", HARNESS], capture_output=True, text=True, check=True).stdout
        for line in libraries.splitlines():
            self.assertRegex(line, r"vdso|ld-linux|lib(c|m|dl|rt|pthread)\.so")


if __name__ == "__main__":
    unittest.main()
