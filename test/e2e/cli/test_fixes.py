"""--fix and --diff."""

import os
import random
import subprocess
import unittest

from project import ProjectTest, bug, fixed

HEAD = """\
__global__ void fill(int *p) { p[threadIdx.x] = 7; }
#define PARALLEL _Pragma("omp parallel for")
#define LAUNCH_AND_READ fill<<<1, 32>>>(h); sum = h[0]
struct Queue { cudaStream_t s; int count; };
void retire(cudaStream_t old) { cudaStreamDestroy(old); }
void check(cudaError_t status) { if (status) puts("failed"); }
"""
FUNCTION = """\
int f%d(int n) {
  int *h, sum = 0;
  cudaMallocHost(&h, 128);
  cudaStream_t s, other;
  cudaStreamCreate(&s);
  cudaStreamCreate(&other);
  Queue q = {s};
%s
  return sum;
}
"""
LAUNCH = "fill<<<1, 32, 0, s>>>(h);\n"
LOOP = "for (int i = 0; i < 32; ++i) sum += h[i];"

# @ marks where the wait belongs.
CERTAIN = {
    "next statement": LAUNCH + "n++; @sum = h[0];",
    "after a label": LAUNCH + "if (n) goto done;\nsum = 1;\ndone: @sum += h[0];",
    "after a case": "switch (n) { case 1:\n" + LAUNCH + "case 2: @sum = h[0]; }",
    "unbraced body": LAUNCH + "n++; @if (n) sum = h[0];",
    "harmless call": LAUNCH + "check(cudaGetLastError()); q.count++; @sum = h[0];",
    "destroyed later": LAUNCH + "n++; @sum = h[0]; cudaStreamDestroy(s);",
    "after #endif": LAUNCH + "#if 1\nn++;\n#endif\n/* read */ @sum = h[0];",
}
UNCERTAIN = {
    "OpenMP pragma": LAUNCH + "#pragma omp parallel for\n" + LOOP,
    "unroll pragma": LAUNCH + "#pragma unroll\n" + LOOP,
    "conditional pragma": LAUNCH + "#ifdef _OPENMP\n#pragma omp simd\n#endif\n" + LOOP,
    "pragma in a macro": LAUNCH + "PARALLEL\n" + LOOP,
    "after NOLINTNEXTLINE": LAUNCH + "// NOLINTNEXTLINE(misc-*)\nsum = h[0];",
    "both in one macro": "LAUNCH_AND_READ;",
    "jump into a block": LAUNCH + "if (n) goto in;\n{ n++; in: sum = h[0]; }",
    "destroyed": LAUNCH + "cudaStreamDestroy(s); sum = h[0];",
    "destroyed by another name": LAUNCH + "cudaStreamDestroy(q.s); sum = h[0];",
    "destroyed in a callee": LAUNCH + "retire(s); sum = h[0];",
    "created again": LAUNCH + "cudaStreamCreate(&s); sum = h[0];",
    "assigned through a pointer": "cudaStream_t *p = &s;\n" + LAUNCH + "*p = other; sum = h[0];",
    "member assigned": "fill<<<1, 32, 0, q.s>>>(h); q.s = other; sum = h[0];",
    "object assigned": "fill<<<1, 32, 0, q.s>>>(h); q = Queue{other}; sum = h[0];",
    "hidden": "{\n" + LAUNCH + "cudaStream_t s = other; sum = h[0]; }",
    "out of scope": "{ cudaStream_t t = s; fill<<<1, 32, 0, t>>>(h); } sum = h[0];",
    "created in a branch": "cudaStream_t t; if (n) { cudaStreamCreate(&t); fill<<<1, 32, 0, t>>>(h); } sum = h[0];",
}


def program(bodies, wait=""):
    return HEAD + "".join(FUNCTION % each for each in enumerate(bodies)).replace("@", wait)


class Places(ProjectTest):
    def test_a_wait_goes_where_every_path_passes(self):
        path = self.write("a.cu", program(CERTAIN.values()))
        self.expect(["--fix", "a.cu"], 1, says=f"{len(CERTAIN)} fixed")
        self.assertEqual(path.read_text(), program(CERTAIN.values(), "cudaStreamSynchronize(s); "))

    def test_no_fix_is_offered_where_it_is_not_certain(self):
        for kind, body in UNCERTAIN.items():
            with self.subTest(kind):
                self.write("a.cu", program([body]))
                self.assertIn('"fix": []', self.expect(["--format=json", "a.cu"], 1))


class Applying(ProjectTest):
    def test_a_fix_that_leaves_its_finding_is_taken_back(self):
        twice = LAUNCH + "fill<<<1, 32, 0, other>>>(h); sum = h[0];"
        text = program([twice])
        path = self.write("a.cu", text + bug("g"))
        self.expect(["--fix", "a.cu"], 1, says=["does not remove the finding", "1 fixed"])
        self.assertEqual(path.read_text(), text + fixed("g"))

    def test_a_fix_that_does_not_compile_is_taken_back(self):
        text = program(["int cudaStreamSynchronize;\n" + LAUNCH + "sum = h[0];"])
        path = self.write("a.cu", text + bug("g"))
        self.expect(["--fix", "a.cu"], 1, says=["does not compile", "1 fixed"])
        self.assertEqual(path.read_text(), text + fixed("g"))

    def test_it_says_why_there_is_none(self):
        self.write("a.cu", program([UNCERTAIN["destroyed"]]))
        self.expect(["--fix", "a.cu"], 1, says=["no fix is certain", "0 fixed"])

    def test_links_and_the_owner_stay(self):
        path = self.write("real.cu", bug())
        os.link(path, self.root / "hard")
        (self.root / "soft.cu").symlink_to(path)
        if os.geteuid() == 0:
            os.chown(path, 1, 1)
        before = path.stat()
        self.expect(["--fix", "soft.cu"], 1)
        self.assertEqual((self.root / "hard").read_text(), fixed())
        self.assertTrue((self.root / "soft.cu").is_symlink())
        self.assertEqual((path.stat().st_uid, path.stat().st_gid), (before.st_uid, before.st_gid))

    def test_the_diff_writes_nothing_and_does_what_the_fix_does(self):
        for seed in range(6):
            choose = random.Random(seed)
            lines = [choose.choice([bug(f"f{n}"), *["//\n"] * seed]) for n in range(20)] + [bug("last")]
            text = "".join(lines).replace("\n", choose.choice(["\n", "\r\n"]))
            text = choose.choice([text, text.rstrip()]).encode()
            path = self.write("a b.cu", text)
            with self.start("--diff", "a b.cu") as process:
                diff = process.stdout.buffer.read()
            self.assertEqual(path.read_bytes(), text)
            subprocess.run(["git", "apply", "--whitespace=nowarn"], input=diff, cwd=self.root, check=True)
            self.assertEqual(path.read_bytes(), text.replace(b"Free(&d)", b"Free(d)"))


if __name__ == "__main__":
    unittest.main()
