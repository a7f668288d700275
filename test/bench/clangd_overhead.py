#!/usr/bin/env python3
"""Measures what the checks add to the time from an edit to its diagnostics.

Each file is open in two cuda-tidy-clangd, one with our checks off, and the same
edits go to them in turn. clangd's pause for more typing is not counted.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e/integrations"))
from lsp import Editor
from project import CLANGD, ROOT


def start(folder, config_home, settings):
    (config_home / "clangd").mkdir(parents=True)
    (config_home / "clangd/config.yaml").write_text(settings)
    command = [CLANGD, "--background-index=false"]
    return Editor(command, folder, {**os.environ, "XDG_CONFIG_HOME": str(config_home)})


def processor_time(editor):
    threads = Path(f"/proc/{editor.server.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def measure(path, edits, clock):
    """Returns the median seconds with the checks off and on."""
    common = "Index: {StandardLibrary: No}\n"
    off = common + "Diagnostics: {ClangTidy: {Remove: 'cuda-*'}}\n"
    text = path.read_text(errors="replace")
    with tempfile.TemporaryDirectory() as homes:
        times = {
            start(path.parent, Path(homes, "off"), off): [],
            start(path.parent, Path(homes, "on"), common): [],
        }
        for editor in times:
            errors = [d["message"] for d in editor.open(path) if d["severity"] == 1]
            if errors:
                print(f"{path} does not parse: {errors[0]}", file=sys.stderr)
        for number in range(edits):
            for editor, taken in times.items():
                begin = clock(editor)
                editor.edit(path, f"{text}\nint edit{number};\n")
                taken.append(clock(editor) - begin)
                # clangd indexes the file after it has answered.
                editor.request("sync")
        for editor in times:
            editor.close()
    return [statistics.median(taken) for taken in times.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[ROOT / "examples/early_read.cu"])
    parser.add_argument("--edits", type=int, default=30)
    parser.add_argument("--cpu", action="store_true", help="count processor time, on a busy machine")
    options = parser.parse_args()
    clock = processor_time if options.cpu else lambda _: time.perf_counter()

    def row(name, off, on):
        print(f"| {name} | {off * 1000:.1f} | {on * 1000:.1f} | {on / off - 1:+.1%} |", flush=True)

    print("| File | Checks off, ms | Checks on, ms | Added |\n|---|---|---|---|")
    results = []
    for path in options.files:
        results.append(measure(path.resolve(), options.edits, clock))
        row(path.name, *results[-1])
    row("all", *map(sum, zip(*results)))


if __name__ == "__main__":
    main()
