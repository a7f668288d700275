"""Functions, calls and statements of a source file, read as text.

Nothing here comes from the analyser, so its blind spots are not shared.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL
)
DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)(?:\\\r?\n|[^\n])*", re.MULTILINE)
CALL = re.compile(r"\b(\w+)\s*(?:<[^<>;(){}]*>\s*)?(<<<[^;]*?>>>\s*)?\(")
KEYWORDS = {"if", "for", "while", "switch", "return", "catch", "else", "delete"}
NOT_CALLED = KEYWORDS | {"sizeof", "__launch_bounds__", "__align__", "__attribute__"}


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Call:
    name: str
    start: int
    end: int
    arguments: tuple[Span, ...]
    is_launch: bool


def blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def closing(code: str, opening: int) -> int:
    """The position of the bracket that matches the one at `opening`."""
    depth = 0
    for bracket in re.compile(r"[][(){}]").finditer(code, opening):
        depth += 1 if bracket[0] in "([{" else -1
        if depth == 0:
            return bracket.start()
    return len(code)


def calls_in(code: str, start: int, end: int) -> Iterator[Call]:
    for match in CALL.finditer(code, start, end):
        if match[1] in NOT_CALLED or match[1].endswith("_cast"):
            continue
        close = closing(code, match.end() - 1)
        arguments = []
        first = at = match.end()
        while at <= close:
            if at == close or code[at] == ",":
                text = code[first:at]
                last = first + len(text.rstrip())
                arguments.append(Span(last - len(text.strip()), last, text.strip()))
                first = at + 1
            elif code[at] in "([{":
                at = closing(code, at)
            at += 1
        yield Call(match[1], match.start(), close + 1, tuple(arguments), bool(match[2]))


@dataclass(eq=False)
class Function:
    source: "Source"
    name: str
    head: str
    parameters: list[str]
    start: int
    end: int

    @property
    def is_host(self) -> bool:
        return not re.search("__global__|__device__", self.head)

    @cached_property
    def body(self) -> str:
        return self.source.code[self.start : self.end]

    @cached_property
    def calls(self) -> list[Call]:
        return list(calls_in(self.source.code, self.start, self.end))

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        return re.compile(pattern).finditer(self.source.code, self.start, self.end)

    def statement(self, call: Call) -> Span | None:
        """The statement that is just `call`, or `call` in a checking macro."""
        code = self.source.code
        start = max(code.rfind(mark, 0, call.start) for mark in ";{}") + 1
        before = re.fullmatch(
            r"(\s*)(\w+\s*\(\s*|\w+\s*=\s*)?", code[start : call.start]
        )
        after = re.compile(r"\s*\)?\s*;").match(code, call.end)
        if not before or not after:
            return None
        start += len(before[1])
        return Span(start, after.end(), code[start : after.end()])

    def always_precedes(self, first: int, second: int) -> bool:
        """Whether `second` comes later in the block that holds `first`."""
        depth = 0
        for brace in re.findall("[{}]", self.source.code[first:second]):
            depth += 1 if brace == "{" else -1
            if depth < 0:
                return False
        return first < second


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Latin-1 gives back every byte as it was.
        self.text = path.read_bytes().decode("latin-1")
        code = NOT_CODE.sub(blank, self.text)
        self.conditional = list(conditional_ranges(code))
        self.code = DIRECTIVE.sub(blank, code)
        self.functions = list(self.read_functions())

    def line(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def is_conditional(self, position: int) -> bool:
        return any(position in stretch for stretch in self.conditional)

    def read_functions(self) -> Iterator[Function]:
        start = 0
        for mark in re.finditer("[;{}]", self.code):
            if mark.start() < start:
                continue
            head = self.code[start : mark.start()]
            named = next(calls_in(self.code, start, mark.start()), None)
            start = mark.end()
            if mark[0] == "{" and named:
                start = closing(self.code, mark.start())
                parameters = [
                    (re.findall(r"\w+", re.split(r"[=\[]", a.text)[0]) or [""])[-1]
                    for a in named.arguments
                ]
                yield Function(self, named.name, head, parameters, mark.start(), start)


def conditional_ranges(code: str) -> Iterator[range]:
    """The stretches under #if, but for an include guard."""
    guard = re.match(r"\s*#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\b", code)
    opened = []
    for directive in DIRECTIVE.finditer(code, guard.end() if guard else 0):
        if directive[1].startswith("if"):
            opened.append(directive.start())
        elif directive[1] == "endif" and opened:
            yield range(opened.pop(), directive.end())
