"""The files of a whole project, read as text, and its functions by name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from seeding.source import DIRECTIVE, NOT_CODE, Call, Function, Source, blank

COMPILED = {".cu", ".c", ".cc", ".cpp", ".cxx"}
HEADERS = {".cuh", ".h", ".hpp"}
ALIAS = re.compile(
    r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(cuda\w+)[ \t\r]*$", re.MULTILINE
)


def doubtful_ranges(source: Source, macros: set[str]) -> Iterator[range]:
    """The stretches under #if that `macros` do not show to be compiled."""
    opened: list[int | None] = []
    for directive in DIRECTIVE.finditer(NOT_CODE.sub(blank, source.text)):
        if directive[1].startswith("if"):
            test = re.fullmatch(r"\s*#\s*if(def|\s+defined)\W+(\w+)\W*", directive[0])
            opened.append(None if test and test[2] in macros else directive.start())
        elif directive[1].startswith("el") and opened and opened[-1] is None:
            opened[-1] = directive.start()
        elif directive[1] == "endif" and opened and (start := opened.pop()) is not None:
            yield range(start, directive.end())


class Project:
    def __init__(self, paths: list[Path], flags: list[str]) -> None:
        files = {file for path in paths for file in (path, *path.rglob("*"))}
        self.sources = [
            Source(file)
            for file in sorted(files)
            if file.suffix in COMPILED | HEADERS and file.resolve() == file
            if file.is_file()
        ]
        macros = {flag[2:].split("=")[0] for flag in flags if flag.startswith("-D")}
        self.aliases: dict[str, str] = {}
        self.by_name: dict[str, list[Function]] = defaultdict(list)
        self.functions = [f for source in self.sources for f in source.functions]
        self.searched: dict[str, bool] = {}
        for source in self.sources:
            self.aliases.update(ALIAS.findall(source.text))
            if source.path.suffix in COMPILED:
                source.conditional = list(doubtful_ranges(source, macros))
        for function in self.functions:
            self.by_name[function.name].append(function)

    def unaliased(self, word: str) -> str:
        """`cudaMalloc` for `gpuMalloc`, where a macro says so."""
        return self.aliases.get(word, word)

    def name(self, call: Call) -> str:
        return self.unaliased(call.name)

    def callees(self, call: Call) -> list[Function]:
        return [
            function
            for function in self.by_name.get(call.name, [])
            if len(function.parameters) == len(call.arguments)
            and function.is_host != call.is_launch
        ]

    def has(self, word: str, pattern: str) -> bool:
        """Whether the code has `pattern`, of which `word` is a part."""
        if pattern not in self.searched:
            codes = (source.code for source in self.sources if word in source.code)
            self.searched[pattern] = any(re.search(pattern, code) for code in codes)
        return self.searched[pattern]
