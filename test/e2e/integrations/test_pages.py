"""The reports that people read: Markdown, the page in a browser, and progress."""

import os
import pty
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

from project import BAD_FREE, CUDA_TIDY, EARLY_READ, RACE, ProjectTest

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
MARKUP = "``` </code><img src=x><script>document.title = 'run'</script> &lt;"
ODD_NAME = "<b>`a`&amp;.cu"
TWO_STREAMS = """__global__ void fill(int *p) { p[threadIdx.x] = 1; }
void both(int *to) {
  int *from;
  cudaStream_t compute, copy;
  cudaStreamCreate(&compute);
  cudaStreamCreate(&copy);
  cudaMalloc(&from, 128);
  fill<<<1, 32, 0, compute>>>(from);
  cudaMemcpyAsync(to, from, 128, cudaMemcpyDeviceToDevice, copy);
}
"""
TWO_THREADS = """__global__ void mirror(int *p) {
  __shared__ int tile[64];
  tile[threadIdx.x] = p[threadIdx.x];
  p[threadIdx.x] = tile[63 - threadIdx.x];
}
void start(int *p) { mirror<<<1, 64>>>(p); }
"""


class Document(HTMLParser):
    """The elements of a page as a browser prints it."""

    def __init__(self, text):
        super().__init__()
        self.builder = ElementTree.TreeBuilder()
        self.feed(text)
        self.root = self.builder.close()

    def handle_starttag(self, tag, attributes):
        self.builder.start(tag, dict(attributes))
        if tag in ("meta", "br", "img"):
            self.builder.end(tag)

    def handle_endtag(self, tag):
        self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)

    def texts(self, kind):
        return ["".join(e.itertext()) for e in self.root.iter() if kind in [e.tag, *e.get("class", "").split()]]


class Pages(ProjectTest):
    def write_markup(self):
        source = "\ufeff" + BAD_FREE.replace("\n", f" // {MARKUP}\r\n")
        (self.folder / ODD_NAME).write_bytes(source.encode() + b"// caf\xe9\r\n")

    def open_in_browser(self, code=1):
        if not BROWSER:
            self.skipTest("Chromium is not installed")
        page = self.outside / "report.html"
        page.write_text(self.call(CUDA_TIDY, "--format=html", ".", code=code).stdout)
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
        flags += ["--disable-background-networking", "--disable-component-update"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        profile = f"--user-data-dir={self.outside / 'browser'}"
        return Document(self.call(BROWSER, *flags, profile, "--dump-dom", page.as_uri()).stdout)

    def test_source_stays_text_in_the_page(self):
        self.write_markup()
        self.write("broken.cu", '#include "<i>gone.h"\n')
        page = self.open_in_browser(code=2)
        self.assertEqual(page.texts("title"), ["cuda-tidy report"])
        self.assertEqual(page.texts("h3"), [ODD_NAME])
        self.assertEqual(page.texts("flagged"), [f"1{BAD_FREE.strip()} // {MARKUP}"])
        self.assertEqual(page.texts("script") + page.texts("img") + page.texts("i"), [])
        self.assertRegex("\n".join(page.texts("p")), r"1 file not fully analysed(?s:.*)broken.cu:1 .*<i>gone.h")

    def test_each_race_has_a_picture(self):
        self.write("host.cu", EARLY_READ)
        self.write("streams.cu", TWO_STREAMS)
        page = self.open_in_browser()
        self.assertEqual(page.texts("actor"), ["stream 'compute'", "stream 'copy'", "stream 'stream'", "the host"])
        places = [work.rpartition(";")[2] for work in page.texts("work")]
        self.assertEqual(places, ["streams.cu:8", "streams.cu:9", "host.cu:21", "host.cu:22"])
        self.assertIn("the earlier work is queued here, and nothing orders the two", page.texts("note"))
        targets = [f"#{heading.get('id')}" for heading in page.root.iter("h3")]
        self.assertEqual([link.get("href") for link in page.root.iter("a")], targets)

    def test_a_race_in_a_kernel_shows_two_threads_between_barriers(self):
        self.write("a.cu", TWO_THREADS)
        page = self.open_in_browser()
        writer, reader = (int(re.fullmatch(r"thread (\d+)", actor)[1]) for actor in page.texts("actor"))
        self.assertEqual(writer, 63 - reader)
        self.assertEqual([work.rpartition(";")[2] for work in page.texts("work")], ["a.cu:3", "a.cu:4"])
        self.assertEqual(len(page.texts("barrier")), 2)

    def test_markdown(self):
        self.write_markup()
        self.write("host.cu", EARLY_READ)
        text = self.call(CUDA_TIDY, "--format=markdown", ".", code=1).stdout
        self.assertIn("2 warnings in 2 files", text)
        self.assertIn(f"### `` {ODD_NAME}:1 ``\n", text)
        self.assertIn(f"\n````cuda\n{BAD_FREE.strip()} // {MARKUP}\n````\n", text)
        self.assertRegex(text, rf"\*\*warning:\*\* .*\(`{RACE}`\)")
        self.assertIn("\n- `host.cu:21`: ", text)
        self.assertIn("remove the '\\&'", text)

    def test_markdown_fits_in_a_comment(self):
        self.write("a.cu", "".join(BAD_FREE.replace("release", f"f{n}") for n in range(500)))
        text = self.call(CUDA_TIDY, "--format=markdown", ".", code=1).stdout
        self.assertLess(len(text), 65536)
        self.assertIn(f"And {500 - text.count('###')} more", text)

    def test_progress_shows_only_on_a_terminal(self):
        self.write("a.cu", BAD_FREE)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command = [CUDA_TIDY, "--no-cache", "a.cu"]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=terminal, check=False)
        shown = b""
        while b"\n" not in shown:
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"\[1/1\] a.cu.*analysing\r\x1b\[Kcuda-tidy: 1 warning")
        self.assertNotIn("[1/1]", self.call(*command, code=1).stderr)
