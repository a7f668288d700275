"""Faults inside kernels. Some deletions do no harm, so each miss must be read."""

from collections.abc import Iterator

from seeding.source import Function, Span

BARRIER = r"(__syncthreads\s*\(\s*\)|cg::sync\s*\(\s*(cta|block)\s*\)|\b(cta|block)\.sync\s*\(\s*\))\s*;"
THREAD_INDEX = r"\b(\w+)\s*=[^;,]*\bblockIdx\.x\b[^;,]*\bthreadIdx\.x\b|\b(\w+)\s*=[^;,]*\bthreadIdx\.x\b[^;,]*\bblockIdx\.x\b"


def removed_barrier(function: Function) -> Iterator[list[Span]]:
    for barrier in function.find(BARRIER):
        yield [Span(barrier.start(), barrier.end(), ";")]


def removed_guard(function: Function) -> Iterator[list[Span]]:
    """Lets through the threads whose index in the grid is past the data."""
    for name in sorted({m[1] or m[2] for m in function.find(THREAD_INDEX)}):
        for guard in function.find(rf"\bif\s*\(\s*({name}\s*(<|>=)\s*\w+)\s*\)"):
            passes = "true" if guard[2] == "<" else "false"
            yield [Span(guard.start(1), guard.end(1), passes)]
