"""The manual's links resolve, it names every option, and its examples work."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TOOL = os.environ["CUDA_TIDY"]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """Those that GitHub makes of the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub("`[^`\n]*`", "", prose(page))):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def example(page, word):
    blocks = BLOCK.findall((ROOT / "docs" / page).read_text("utf-8"))
    return next(text for _, text in blocks if word in text)


class Links(unittest.TestCase):
    def test_each_link_resolves(self):
        broken = [
            f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
            for page in PAGES
            for target, anchor in links(page)
            if not target.exists() or (anchor and anchor not in anchors(target))
        ]
        self.assertEqual(broken, [])

    def test_each_page_is_reached_from_the_readme(self):
        reached = [PAGES[0]]
        for page in reached:
            reached += {target for target, _ in links(page)} & set(PAGES) - set(reached)
        self.assertCountEqual(reached, PAGES)

    def test_each_source_that_is_named_exists(self):
        pattern = r"`((?:checks|tool|test|scripts|runtime-verify)/[\w./-]*)[` ]"
        named = {path for page in PAGES for path in re.findall(pattern, prose(page))}
        self.assertIn("checks/ir/Limits.h", named)
        self.assertEqual([path for path in named if not (ROOT / path).exists()], [])

    def test_each_option_is_described(self):
        usage = subprocess.check_output([TOOL, "--help"], text=True)
        options = set(re.findall(r"--[a-z][a-z-]+", usage))
        self.assertIn("--fix", options)
        described = re.findall(r"--[a-z][a-z-]+", prose(ROOT / "docs/command-line.md"))
        self.assertEqual(options - set(described), set())


ROWS = """\
int acmeAlloc(float **, size_t), acmeFree(float *), acmeFinish(cudaStream_t);
int acmeSscale(const float *, float *, int, cudaStream_t);
float use(float *in, cudaStream_t stream) {
  float *lost, *kept, *pinned;
  acmeAlloc(&lost, 4); // cuda-resource-leak
  acmeAlloc(&kept, 4);
  cudaMallocHost(&pinned, 4);
  acmeSscale(in, pinned, 1, stream);
  float sum = *pinned; // cuda-unsynchronized-host-access
  acmeSscale(in, pinned, 1, stream);
  acmeFinish(stream);
  sum += *pinned;
  sum += *kept; // cuda-device-pointer-on-host
  acmeFree(kept);
  cudaFreeHost(pinned);
  return sum;
}
"""

SHORT_ROWS = """\
namespace acme { void *gpuAlloc(size_t); void gpuFree(void *); }
void use() {
  void *block = acme::gpuAlloc(4);
  acme::gpuFree(block);
  cudaMemset(block, 0, 4); // cuda-use-after-free
}
"""

MODEL = """\
namespace acme {
template <class T> struct Array {
  Array(size_t);
  ~Array();
  T *data();
  void scale(float, cudaStream_t);
  void *hidden[2];
};
void finish(cudaStream_t);
}
float use(cudaStream_t stream) {
  acme::Array<float> array(8);
  array.scale(2, stream);
  acme::finish(stream);
  float first = array.data()[0];
  array.scale(2, stream);
  return first + array.data()[0]; // cuda-unsynchronized-host-access
}
"""


class Examples(unittest.TestCase):
    def check(self, option, program):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            (root / ".clang-tidy").write_text(example("libraries.md", option))
            (root / "tools").mkdir()
            model = example("libraries.md", "cuda_tidy::models")
            (root / "tools/acme-model.h").write_text(model)
            (root / "tools/other-model.h").touch()
            (root / "use.cu").write_text(program)
            command = [TOOL, "--no-cache", "use.cu"]
            run = subprocess.run(
                command, cwd=root, capture_output=True, text=True, check=False
            )
        expected = [
            (str(number), line.partition("// ")[2])
            for number, line in enumerate(program.splitlines(), 1)
            if "// " in line
        ]
        found = re.findall(r"use.cu:(\d+):\d+: warning: .*\[(.*)\]", run.stdout)
        self.assertEqual((run.returncode, found), (1, expected), run.stderr)

    def test_rows(self):
        self.check("LibraryRows", ROWS)

    def test_rows_in_one_line(self):
        self.check("LibraryFunctions", SHORT_ROWS)

    def test_a_model(self):
        self.check("LibraryModels", MODEL)


if __name__ == "__main__":
    unittest.main()
