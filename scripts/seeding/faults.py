"""The kinds of fault. One in host code is offered only where it must fail."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from seeding.facts import (
    ALLOCATORS,
    PATH,
    Space,
    bare,
    follows,
    is_usable,
    may_wait,
    pointer_in,
    space_of,
    stores,
    subscripts,
)
from seeding.kernel_faults import removed_barrier, removed_guard
from seeding.source import Call, Function, Source, Span

# The text of each span replaces what stood there. The first is the fault.
Edits = list[Span]

COPIES = {
    "cudaMemcpy": (0, 1),
    "cudaMemcpyAsync": (0, 1),
    "cudaMemcpy2D": (0, 2),
    "cudaMemcpy2DAsync": (0, 2),
}
FREES = ("free", "cudaFree", "cudaFreeHost")
WAITS = ("cudaDeviceSynchronize", "cudaStreamSynchronize", "cudaEventSynchronize")
UP, DOWN = "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost"


@dataclass
class Fault:
    kind: str
    source: Source
    edits: Edits

    @property
    def line(self) -> int:
        return self.source.line(self.edits[0].start)

    def text(self) -> str:
        """The file with the fault in it, and every line where it was."""
        text = self.source.text
        for edit in sorted(self.edits, key=lambda e: -e.start):
            breaks = "\n" * text.count("\n", edit.start, edit.end)
            text = text[: edit.start] + edit.text + breaks + text[edit.end :]
        return text


def replace(span: Span, text: str) -> Span:
    return Span(span.start, span.end, text)


def transfers(function: Function) -> Iterator[tuple[Span, str, str]]:
    """The kind, host side and device side of each copy between the two."""
    for call in function.calls:
        for kind in call.arguments[3:] if call.name in COPIES else ():
            to, origin = (call.arguments[i].text for i in COPIES[call.name])
            if kind.text == UP:
                yield kind, origin, to
            elif kind.text == DOWN:
                yield kind, to, origin


def twins(function: Function) -> list[tuple[str, str]]:
    """Host and device pointers with a copy between them: easy to mix up."""
    pairs = {
        (bare(host), bare(device))
        for _, host, device in transfers(function)
        if space_of(function, device) is Space.DEVICE
    }
    return sorted(p for p in pairs if all(re.fullmatch(r"[\w.]+", name) for name in p))


def followed(function: Function, call: Call, path: str) -> list[Span]:
    return [
        argument
        for index, argument in enumerate(call.arguments)
        if pointer_in(argument.text) == path and follows(function, call, index)
    ]


def renamed(argument: Span, old: str, new: str) -> Span:
    text = re.sub(
        rf"\b{re.escape(old)}\b", new, " ".join(argument.text.split()), count=1
    )
    return replace(argument, text)


def flipped_direction(function: Function) -> Iterator[Edits]:
    # Between pinned and device memory the wrong kind works.
    for kind, host, _ in transfers(function):
        if space_of(function, host) is Space.PAGEABLE:
            yield [replace(kind, DOWN if kind.text == UP else UP)]


def host_pointer_to_kernel(function: Function) -> Iterator[Edits]:
    for host, device in twins(function):
        if space_of(function, host) is not Space.PAGEABLE:
            continue
        for call in function.calls:
            if call.is_launch and is_usable(function, host, call.start):
                for argument in followed(function, call, device):
                    yield [renamed(argument, device, host)]


def device_pointer_on_host(function: Function) -> Iterator[Edits]:
    for host, device in twins(function):
        uses = [Span(m.start(), m.end(), m[0]) for m in subscripts(function, host)]
        for call in function.calls:
            uses += [] if call.is_launch else followed(function, call, host)
        for use in uses:
            if is_usable(function, device, use.start):
                yield [renamed(use, host, device)]


def frees(function: Function) -> Iterator[tuple[Call, Span, str, Space]]:
    for call in function.calls:
        if call.name in FREES and (statement := function.statement(call)):
            path = bare(call.arguments[0].text)
            if re.fullmatch(PATH, path) and (space := space_of(function, path)):
                yield call, statement, path, space


def early_free(function: Function) -> Iterator[Edits]:
    # The free is moved: a copy of it would also be a double free, easier to find.
    for free, statement, path, _ in frees(function):
        if "[" in path or function.source.is_conditional(free.start):
            continue
        if len(list(stores(function, path, 0))) > 1:
            continue
        for call in function.calls:
            operands = [pointer_in(a.text) for a in call.arguments[:2]]
            copies = call.name in COPIES and path in operands
            if call.start > free.start or not (
                copies or followed(function, call, path)
            ):
                continue
            if (use := function.statement(call)) and is_usable(
                function, path, use.start
            ):
                moved = Span(use.start, use.start, f"{free.name}({path}); ")
                yield [moved, replace(statement, ";")]


def wrong_free(function: Function) -> Iterator[Edits]:
    right = {Space.PAGEABLE: "free", Space.PINNED: "cudaFreeHost"}
    for call, statement, path, space in frees(function):
        if call.name == right.get(space, "cudaFree"):
            for wrong in FREES:
                if wrong != call.name:
                    yield [replace(statement, f"{wrong}({path});")]


def dropped_ampersand(function: Function) -> Iterator[Edits]:
    # Without a cast to hide it, the compiler finds this one.
    for call in function.calls:
        out = call.arguments[0]
        if call.name in ALLOCATORS and (cast := re.match(r"[^&]*void[^&]*&", out.text)):
            yield [Span(out.start + cast.end() - 1, out.start + cast.end(), "")]


def written_later(function: Function, call: Call) -> Iterator[str]:
    """The host-visible buffers that `call` writes after it has returned."""
    for index, argument in enumerate(call.arguments):
        path = pointer_in(argument.text)
        if call.is_launch:
            writes = follows(function, call, index, to_write=True)
        else:
            writes = call.name == "cudaMemcpyAsync" and index == 0
        if (
            path
            and writes
            and space_of(function, path) in (Space.PINNED, Space.MANAGED)
        ):
            yield path


def removed_wait(function: Function) -> Iterator[Edits]:
    for wait in function.calls:
        statement = function.statement(wait) if wait.name in WAITS else None
        if not statement:
            continue
        others = [
            c.start for c in function.calls if c != wait and may_wait(function, c)
        ]
        first = max((at for at in others if at < wait.start), default=function.start)
        last = min((at for at in others if at > wait.start), default=function.end)
        accesses = []
        for work in function.calls:
            if first < work.start < wait.start:
                for path in written_later(function, work):
                    accesses += [match.start() for match in subscripts(function, path)]
                    accesses += [
                        call.start
                        for call in function.calls
                        if not call.is_launch and followed(function, call, path)
                    ]
        if any(wait.start < at < last for at in accesses):
            yield [replace(statement, ";")]


Offers = dict[str, Callable[[Function], Iterator[Edits]]]

HOST_KINDS: Offers = {
    "flipped-direction": flipped_direction,
    "host-pointer-to-kernel": host_pointer_to_kernel,
    "device-pointer-on-host": device_pointer_on_host,
    "early-free": early_free,
    "wrong-free": wrong_free,
    "dropped-ampersand": dropped_ampersand,
    "removed-wait": removed_wait,
}
KERNEL_KINDS: Offers = {
    "removed-barrier": removed_barrier,
    "removed-guard": removed_guard,
}
KINDS = HOST_KINDS | KERNEL_KINDS


@cache
def may_run(function: Function) -> bool:
    """Other files cannot call a template or a static function that is unused here."""
    mentions = re.findall(rf"\b{function.name}\b", function.source.code)
    return len(mentions) > 1 or not re.search(r"\b(template|static)\b", function.head)


def faults_in(source: Source) -> Iterator[Fault]:
    for function in source.functions:
        if may_run(function):
            kinds = HOST_KINDS if function.is_host else KERNEL_KINDS
            for kind, offer in kinds.items():
                for edits in offer(function):
                    if not source.is_conditional(edits[0].start):
                        yield Fault(kind, source, edits)
