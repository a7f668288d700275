"""What the text shows of a pointer's memory and of what a callee does with it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from pathlib import Path

from seeding.source import KEYWORDS, Call, Function, Source


class Space(Enum):
    PAGEABLE = auto()
    PINNED = auto()
    MANAGED = auto()
    DEVICE = auto()


ALLOCATORS = {
    "cudaMalloc": Space.DEVICE,
    "cudaMallocPitch": Space.DEVICE,
    "cudaMallocAsync": Space.DEVICE,
    "cudaMallocManaged": Space.MANAGED,
    "cudaMallocHost": Space.PINNED,
    "cudaHostAlloc": Space.PINNED,
}
CAST = re.compile(r"\(\s*[\w:<>\s]+[*\s]*\*\s*\)|\w+_cast\s*<[^()]*>")
PATH = r"[A-Za-z_]\w*(?:(?:\.|->)\w+|\[[^][]*\])*"
NEVER_WAITS = re.compile(
    "cuda(EventRecord|EventElapsedTime|GetLastError|PeekAtLastError|GetErrorString"
    "|StreamWaitEvent|MemsetAsync|MemPrefetchAsync|Profiler.*|[GS]etDevice"
    "|Malloc|MallocHost|MallocManaged|(Event|Stream)(Create.*|Destroy))"
)
SUFFIXES = {".cu", ".cuh", ".h", ".hpp", ".cpp"}

read = cache(Source)


@cache
def bare(expression: str) -> str:
    """Without casts, blanks and outer brackets."""
    text = re.sub(r"\s", "", CAST.sub("", expression))
    while re.fullmatch(r"\([^()]*\)", text):
        text = text[1:-1]
    return text


@cache
def pointer_in(expression: str) -> str | None:
    """The `p` of `p`, `p + i`, `&p[i]` or `p.data()`."""
    forms = rf"({PATH})\.data\(\)|({PATH})(?:\+.*)?|&({PATH})\[[^][]*\]"
    match = re.fullmatch(forms, bare(expression))
    return match[1] or match[2] or match[3] if match else None


def spellings(path: str) -> str:
    """A pattern for `path` with any subscripts."""
    parts = re.split(r"\[[^][]*\]", path)
    return r"(?<![\w.>])" + r"\[[^][]*\]".join(map(re.escape, parts)) + r"(?!\w)"


def root(path: str) -> str:
    return re.split(r"\W", path)[0]


@cache
def declaration(function: Function, name: str) -> re.Match[str] | None:
    """Groups: the type, the stars, and the sign after the name."""
    words = "|".join(KEYWORDS)
    pattern = (
        rf"[;{{}}]\s*(?!(?:{words})\b)((?:\w+\s+)*[\w:]+(?:<[^;(){{}}]*>)?)(?=[\s*&])"
        rf"(?:[^;(){{}}]*,)?\s*([*&][*&\s]*)?\b{name}\s*([=;,\[({{])"
    )
    # Compiling the pattern costs more than this search.
    if name not in function.body:
        return None
    return next(function.find(pattern), None)


def is_local(function: Function, name: str) -> bool:
    return name in function.parameters or bool(declaration(function, name))


def stores(
    function: Function, path: str, depth: int
) -> Iterator[tuple[int, Space | None]]:
    """Where `function` sets the pointer `path`, and to what."""
    name = spellings(path)
    declared = declaration(function, root(path))
    for match in function.find(rf"(\*\s*)?{name}\s*=(?!=)\s*([^;,]*)"):
        value = bare(match[2])
        declares = declared and match.start() < declared.end()
        if value in ("0", "NULL", "nullptr") or (match[1] and not declares):
            continue
        if re.match(r"(malloc|calloc)\(", value) or re.match(r"new\s+\w", match[2]):
            yield match.start(), Space.PAGEABLE
        else:
            yield match.start(), space_of(function, match[2], depth + 1)
    for call in function.calls:
        for argument in call.arguments:
            if re.fullmatch(rf"&\(?{name}\)?", bare(argument.text)):
                yield call.start, ALLOCATORS.get(call.name)
            elif call.name == "swap" and bare(argument.text) == path:
                yield call.start, None


def origins(function: Function, expression: str, depth: int) -> Iterator[Space | None]:
    path = pointer_in(expression)
    if not path:
        scalar = re.fullmatch(r"&(\w+)", bare(expression))
        declared = declaration(function, scalar[1]) if scalar else None
        yield Space.PAGEABLE if declared and "&" not in (declared[2] or "") else None
        return
    declared = declaration(function, path) if path.isidentifier() else None
    if declared and (
        declared[3] == "[" or re.fullmatch(r"(std::)?vector<[^,]*>", declared[1])
    ):
        yield None if "&" in (declared[2] or "") else Space.PAGEABLE
        return
    functions = function.source.functions
    scope = [function]
    if not is_local(function, root(path)):
        scope = [f for f in functions if not is_local(f, root(path))]
    for setter in scope:
        yield from (space for _, space in stores(setter, path, depth))
    if path in function.parameters:
        index = function.parameters.index(path)
        for caller in functions:
            for call in caller.calls:
                if call.name == function.name and index < len(call.arguments):
                    yield space_of(caller, call.arguments[index].text, depth + 1)


@cache
def space_of(function: Function, expression: str, depth: int = 0) -> Space | None:
    """The space on which every origin in the file agrees."""
    spaces = set(origins(function, expression, depth)) if depth < 4 else set()
    if Space.PAGEABLE in spaces and "HostRegister" in function.source.code:
        return None
    return spaces.pop() if len(spaces) == 1 else None


def is_usable(function: Function, path: str, position: int) -> bool:
    """Whether `path` is in scope at `position`, and set by then."""
    declared = declaration(function, root(path))
    if declared and not function.always_precedes(declared.end(), position):
        return False
    return all(at < position for at, _ in stores(function, path, 0))


@cache
def functions_in(folder: Path) -> list[Function]:
    files = sorted(f for f in folder.iterdir() if f.suffix in SUFFIXES and f.is_file())
    return [function for file in files for function in read(file).functions]


def callees(caller: Function, call: Call) -> list[Function]:
    for candidates in (
        caller.source.functions,
        functions_in(caller.source.path.parent),
    ):
        if found := [f for f in candidates if f.name == call.name]:
            return found
    return []


def companions(source: Source) -> list[Path]:
    """The source files beside `source` that define a function which it calls."""
    files = {
        callee.source.path
        for caller in source.functions
        for call in caller.calls
        for callee in callees(caller, call)
    }
    return sorted(f for f in files - {source.path} if f.suffix in (".cu", ".cpp"))


def subscripts(function: Function, path: str) -> Iterator[re.Match[str]]:
    """The `path` of each `path[i]` or `*path` that reads or writes an element."""
    declared = declaration(function, root(path))
    code = function.source.code
    for match in function.find(spellings(path)):
        before = code[max(0, match.start() - 40) : match.start()]
        if re.search(r"((?<!&)&|sizeof)[\s(*]*$", before):
            continue
        if code[match.end()] != "[" and not re.search(r"[=;{(,]\s*\*$", before):
            continue
        if not declared or match.start() >= declared.end():
            yield match


def follows(caller: Function, call: Call, index: int, to_write: bool = False) -> bool:
    """Whether the callee, in each overload, goes through that argument."""
    if call.name in ("memset", "memcpy", "memcmp"):
        return index == 0 or (index == 1 and call.name != "memset" and not to_write)

    def does(callee: Function) -> bool:
        if index >= len(callee.parameters) or callee.is_host == call.is_launch:
            return False
        name = callee.parameters[index]
        if to_write:
            element = rf"(?:{spellings(name)}\[[^;=]*\]|[;{{]\s*\*{name})"
            return any(callee.find(rf"{element}\s*[-+*]?=(?!=)|atomic\w+\(&?{name}\b"))
        return any(subscripts(callee, name)) or any(
            callee.find(rf"{spellings(name)}->|atomic\w+\(&?{name}\b")
        )

    found = callees(caller, call)
    return bool(found) and all(map(does, found))


def may_wait(caller: Function, call: Call, depth: int = 0) -> bool:
    if call.is_launch or NEVER_WAITS.fullmatch(call.name):
        return False
    if call.name == "cudaMemcpyAsync" and len(call.arguments) > 2:
        spaces = {space_of(caller, a.text) for a in call.arguments[:2]}
        return spaces != {Space.DEVICE, Space.PINNED}
    if re.match("cu|npp|nccl", call.name) or depth > 4:
        return True
    if caller.source.code.endswith("thrust::", 0, call.start):
        return True
    return any(
        may_wait(callee, inner, depth + 1)
        for callee in callees(caller, call)
        for inner in callee.calls
    )
