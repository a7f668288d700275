"""Faults in a member, global or struct field that one function allocates and
another uses. Each is offered only where the program must fail once both have run.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from seeding.demands import DEVICE_USES, FREES, Demand, demands
from seeding.facts import Space, bare, is_usable, subscripts
from seeding.faults import Edits, Fault, may_run, replace
from seeding.fields import Fields, Store, is_field, last_name, path_in, receiver
from seeding.project import COMPILED, Project
from seeding.source import Call, Function, Span

Offer = Iterator[tuple[Function, Edits]]


@dataclass(frozen=True)
class Use:
    """A pointer, or a container's data(), as an argument that a call acts on."""

    function: Function
    call: Call
    argument: Span
    path: str
    demands: frozenset[Demand]
    space: Space | None

    @property
    def pointer(self) -> str:
        return self.path + ".data()" * (".data()" in bare(self.argument.text))


@dataclass(frozen=True)
class Twins:
    """The two sides of a copy, as pointers. They are easy to mix up."""

    function: Function
    host: str
    device: str


@cache
def parent(path: str) -> str:
    """The `a->` of `a->b`."""
    return path.removesuffix(".data()").removesuffix(last_name(path_in(path) or ""))


class Evidence:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.fields = Fields(project)
        self.uses = [use for f in project.functions for use in self.uses_in(f)]
        self.uses_of: dict[str, list[Use]] = defaultdict(list)
        self.allocations_of: dict[str, list[Store]] = defaultdict(list)
        for use in self.uses:
            if is_field(use.function, use.path):
                self.uses_of[last_name(use.path)].append(use)
        for store in self.fields.allocations:
            self.allocations_of[last_name(store.path)].append(store)
        self.twins = list(self.read_twins())
        self.twins_of: dict[Function, list[tuple[str, str]]] = {}
        self.needed = list(self.needed_allocations())

    def uses_in(self, function: Function) -> Iterator[Use]:
        for call in function.calls if function.is_host else ():
            for index, argument in enumerate(call.arguments):
                path = path_in(argument.text)
                if path and (found := demands(self.project, call, index)):
                    space = self.fields.space_of(function, argument.text)
                    yield Use(function, call, argument, path, frozenset(found), space)

    def comes_from_elsewhere(self, function: Function, pointer: str) -> bool:
        """Whether `pointer` is a device field that only other functions allocate."""
        path = path_in(pointer)
        stores = self.allocations_of.get(last_name(path), []) if path else []
        return (
            bool(path and stores and is_field(function, path))
            and all(store.function is not function for store in stores)
            and self.fields.space_of(function, pointer) is Space.DEVICE
        )

    def copies(self) -> Iterator[tuple[Use, Use | None]]:
        """The pageable side of each copy, and its other side if that is an argument."""
        device = {u.call: u for u in self.uses if Demand.DEVICE_SIDE in u.demands}
        for use in self.uses:
            if Demand.HOST_SIDE in use.demands and use.space is Space.PAGEABLE:
                other = device.get(use.call)
                yield use, other if other and other.function is use.function else None

    def read_twins(self) -> Iterator[Twins]:
        for host, device in self.copies():
            if device:
                yield Twins(host.function, host.pointer, device.pointer)
            elif owner := receiver(host.function, host.call):
                yield Twins(host.function, host.pointer, f"{owner[1]}.data()")

    def twins_in(self, function: Function) -> list[tuple[str, str]]:
        if function not in self.twins_of:
            self.twins_of[function] = self.read_twins_in(function)
        return self.twins_of[function]

    def read_twins_in(self, function: Function) -> list[tuple[str, str]]:
        """Those of a copy here, and the sibling fields that any copy pairs."""
        pairs = set()
        for twins in self.twins:
            prefix = parent(twins.host)
            if twins.function is function:
                pairs.add((twins.host, twins.device))
            elif prefix == parent(twins.device) and (
                prefix or twins.function.source is function.source
            ):
                host, device = twins.host[len(prefix) :], twins.device[len(prefix) :]
                name = host.removesuffix(".data()")
                lead = r"\w+(?:\.|->)" if prefix else ""
                if name in function.body or device in function.body:
                    either = f"{re.escape(name)}|{re.escape(device)}"
                    for match in function.find(
                        rf"(?<![\w.>])({lead})(?:{either})(?!\w)"
                    ):
                        if is_field(function, match[1] + name):
                            pairs.add((match[1] + host, match[1] + device))
        return sorted(
            (host, device)
            for host, device in pairs
            if self.comes_from_elsewhere(function, device)
            and self.fields.space_of(function, host) is Space.PAGEABLE
        )

    def is_mirrored(self, store: Store) -> bool:
        """Whether its struct is then copied to a symbol, whose field a kernel uses."""
        return any(
            re.search(
                rf"\b{bare(call.arguments[0].text)}\.{last_name(store.path)}\b",
                kernel.body,
            )
            for call in store.function.calls
            if self.project.name(call) == "cudaMemcpyToSymbol"
            and call.start > store.position
            and bare(call.arguments[0].text).isidentifier()
            and bare(call.arguments[1].text) + "." == "&" + parent(store.path)
            for kernel in self.project.functions
            if not kernel.is_host
        )

    def is_reallocation(self, store: Store) -> bool:
        return any(
            use.function is store.function and use.demands == {Demand.CUDA_FREE}
            for use in self.uses_of[last_name(store.path)]
        )

    def needed_allocations(self) -> Iterator[tuple[Store, Span]]:
        """Those whose memory another function hands to a kernel or a copy."""
        for name, stores in self.allocations_of.items():
            uses = [
                use
                for use in self.uses_of[name]
                if use.demands & DEVICE_USES
                and use.space is Space.DEVICE
                and may_run(use.function)
                and not use.function.source.is_conditional(use.call.start)
            ]
            firsts = [store for store in stores if not self.is_reallocation(store)]
            for store in firsts:
                source = store.function.source
                rivals = [s.function.source for s in firsts if s is not store]
                # Of several allocations, a use is taken to see the one in its file.
                is_used = self.is_mirrored(store) or any(
                    use.function is not store.function
                    and (not rivals or use.function.source is source)
                    for use in uses
                )
                if (
                    store.statement
                    and "[" not in store.path
                    and is_used
                    and source not in rivals
                ):
                    yield store, store.statement


def swapped(argument: Span, old: str, new: str) -> Span:
    return replace(argument, bare(argument.text).replace(old, new, 1))


def host_field_to_kernel(evidence: Evidence) -> Offer:
    for use in evidence.uses:
        if Demand.KERNEL_FOLLOWS in use.demands and use.space is Space.DEVICE:
            for host, device in evidence.twins_in(use.function):
                path = host.removesuffix(".data()")
                if device == use.pointer and is_usable(
                    use.function, path, use.call.start
                ):
                    yield use.function, [swapped(use.argument, device, host)]


def device_field_on_host(evidence: Evidence) -> Offer:
    for function in evidence.project.functions:
        for host, device in evidence.twins_in(function) if function.is_host else ():
            for match in subscripts(function, host.removesuffix(".data()")):
                yield function, [Span(match.start(), match.end(), device)]
    for use in evidence.uses:
        if Demand.HOST_FOLLOWS in use.demands and use.space is Space.PAGEABLE:
            for host, device in evidence.twins_in(use.function):
                if host == use.pointer:
                    yield use.function, [swapped(use.argument, host, device)]


def swapped_copy(evidence: Evidence) -> Offer:
    for host, device in evidence.copies():
        if device and evidence.comes_from_elsewhere(device.function, device.pointer):
            first, second = host.argument, device.argument
            edits = [
                replace(first, bare(second.text)),
                replace(second, bare(first.text)),
            ]
            yield host.function, edits


def field_wrong_free(evidence: Evidence) -> Offer:
    for use in evidence.uses:
        is_free = use.demands == {Demand.CUDA_FREE}
        if is_free and evidence.comes_from_elsewhere(use.function, use.pointer):
            whole = Span(use.call.start, use.call.end, "")
            for wrong in sorted(str(free.value) for free in FREES - use.demands):
                call = f"{wrong}({use.pointer})"
                statement = use.function.statement(use.call)
                edit = (
                    replace(statement, f"{call};")
                    if statement
                    else replace(whole, call)
                )
                yield use.function, [edit]


def pointer_of(store: Store) -> str:
    return store.path if store.value or store.allocated else f"{store.path}.data()"


def field_early_free(evidence: Evidence) -> Offer:
    for store, statement in evidence.needed:
        free = f" cudaFree({pointer_of(store)});"
        yield store.function, [Span(statement.end, statement.end, free)]


def host_allocator(evidence: Evidence) -> Offer:
    for store, statement in evidence.needed:
        if pointer_of(store) == store.path:
            memory = f"(__typeof__({store.path}))calloc(1, 1 << 28)"
            yield store.function, [replace(statement, f"{store.path} = {memory};")]


def dropped_allocation(evidence: Evidence) -> Offer:
    for store, statement in evidence.needed:
        name = last_name(store.path)
        if pointer_of(store) == store.path:
            is_alone = len(evidence.fields.stores_to(store.function, store.path)) == 1
        else:
            # A container that is passed whole, or constructed, may be filled there.
            passed = rf"[(,:&=]\s*[\w.>-]*\b{name}\s*[(,);]"
            is_alone = len(evidence.allocations_of[name]) == 1
            is_alone = is_alone and not evidence.project.has(name, passed)
        if is_alone:
            yield store.function, [replace(statement, ";")]


FIELD_KINDS: dict[str, Callable[[Evidence], Offer]] = {
    "host-field-to-kernel": host_field_to_kernel,
    "device-field-on-host": device_field_on_host,
    "swapped-copy": swapped_copy,
    "field-wrong-free": field_wrong_free,
    "field-early-free": field_early_free,
    "host-allocator": host_allocator,
    "dropped-allocation": dropped_allocation,
}


def field_faults(project: Project) -> Iterator[Fault]:
    """Headers take none, since a change in one has many files parsed again."""
    evidence = Evidence(project)
    for kind, offer in FIELD_KINDS.items():
        for function, edits in offer(evidence):
            source = function.source
            is_live = may_run(function) and not source.is_conditional(edits[0].start)
            if source.path.suffix in COMPILED and is_live:
                yield Fault(kind, source, edits)
