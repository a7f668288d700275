#!/usr/bin/env python3
"""Compares cuda-tidy with the model on random stream programs, and prints each
disagreement, reduced. CUDA_TIDY names the program.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from generate import correct_program, without_a_needed_wait
from model import is_correct, is_racy
from render import PRELUDE, render
from statements import Program, Step, walk

ORDERING_CHECKS = {"cuda-unsynchronized-host-access", "cuda-stream-race"}


def warnings(programs: list[Program]) -> list[set[str]]:
    """The checks that warn in each program. All go into one file."""
    lines = PRELUDE.splitlines()
    owners = [-1] * len(lines)
    for index, program in enumerate(programs):
        text = render(program, f"program{index}")
        lines += text
        owners += [index] * len(text)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "streams.cu").write_text("\n".join(lines) + "\n")
        tool = os.path.abspath(os.environ["CUDA_TIDY"])
        # The programs are about order alone: they release nothing, and fill nothing first.
        checks = "--checks=-cuda-resource-leak,-cuda-unwritten-memory"
        command = [tool, "--no-cache", "--format=json", checks, "streams.cu"]
        run = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, check=False
        )
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    found: list[set[str]] = [set() for _ in programs]
    for finding in json.loads(run.stdout)["findings"]:
        if finding["severity"] != "remark":
            owner = owners[finding["line"] - 1]
            if owner < 0:
                raise RuntimeError(f"a warning in a shared kernel: {finding}")
            found[owner].add(finding["check"])
    return found


def misjudged(programs: list[Program]) -> list[Program]:
    return [
        program
        for program, checks in zip(programs, warnings(programs))
        if (checks if is_correct(program) else not checks & ORDERING_CHECKS)
    ]


def simpler(program: Program) -> Iterator[Program]:
    if not program.size_in_view:
        yield replace(program, size_in_view=True)
    for item in walk(program.body):
        yield program.replacing(item)
    for item in walk(program.body):
        if isinstance(item, Step):
            if item.in_helper:
                yield program.replacing(item, replace(item, in_helper=False))
        elif item.form != "chunks":
            yield program.replacing(item, *item.body)


def reduced(programs: list[Program]) -> list[Program]:
    """Shrinks them side by side, so that a round takes one run."""
    done = []
    while programs:
        choices = [
            list(filter(is_correct if is_correct(p) else is_racy, simpler(p)))
            for p in programs
        ]
        wrong = set(misjudged([choice for group in choices for choice in group]))
        best = [next((c for c in group if c in wrong), None) for group in choices]
        done += [program for program, smaller in zip(programs, best) if not smaller]
        programs = [smaller for smaller in best if smaller]
    return done


def show(programs: list[Program]) -> str:
    return "\n".join(
        f"// {'False warning' if is_correct(program) else 'Missed race'}\n"
        + "\n".join(render(program, f"program{index}"))
        for index, program in enumerate(reduced(programs))
    )


def draw(seed: int, count: int) -> tuple[list[Program], list[Program]]:
    """Correct programs, and each of them without each of its needed waits."""
    random = Random(seed)
    correct = [correct_program(random) for _ in range(count)]
    return correct, [
        racy for program in correct for racy in without_a_needed_wait(program)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200, help="correct programs")
    parser.add_argument(
        "--show", type=int, default=3, help="disagreements of each sort"
    )
    options = parser.parse_args()
    correct, racy = draw(options.seed, options.count)
    false, missed = misjudged(correct), misjudged(racy)
    print(f"// {len(false)} of {len(correct)} correct programs get a warning")
    print(f"// {len(missed)} of {len(racy)} races get none")
    if shown := false[: options.show] + missed[: options.show]:
        print(PRELUDE + show(shown))
    return 1 if false or missed else 0


if __name__ == "__main__":
    sys.exit(main())
