"""What the text of a whole project shows of its members, globals and struct fields.

A field is known by its name, and only where everything of that name agrees.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from seeding.facts import ALLOCATORS, PATH, Space, bare, declaration, is_local, root
from seeding.project import Project
from seeding.source import Call, Function, Span, calls_in

SPACED_PATH = r"[A-Za-z_]\w*(?:\s*(?:\.|->)\s*\w+|\[[^][]*\])*"
ASSIGNMENT = rf"(?<=[;{{}})])\s*(?:[\w:]+\s*\*\s*)?({SPACED_PATH})\s*=(?!=)\s*([^;]*);"
POINTER = re.compile(rf"({PATH}?)(\.data\(\))?(?:(?:\+|-(?!>)).*)?")
CONTAINER = re.compile(r"\b(\w+)\s*<[^;(){}]*>\s+(\w+(?:\s*,\s*\w+)*)\s*[;={]")

NULLS = ("0", "NULL", "nullptr")

# Every space that a value may have. None is one that the text does not show.
Spaces = set[Space | None]


@dataclass(frozen=True)
class Store:
    """A place where a pointer is set: to `value`, or else by an allocator."""

    function: Function
    path: str
    position: int
    statement: Span | None
    value: Span | None = None
    allocated: Space | None = None


@cache
def last_name(path: str) -> str:
    return re.split(r"\W", re.sub(r"\[[^][]*\]", "", path))[-1]


@cache
def path_in(expression: str) -> str | None:
    """The `p` of `p`, `p + i` or `p.data() + i`."""
    match = POINTER.fullmatch(bare(expression))
    return match[1] if match else None


@cache
def is_field(function: Function, path: str) -> bool:
    return last_name(path) != root(path) or not is_local(function, root(path))


def class_of(function: Function) -> str | None:
    """The class of a method that is defined outside it."""
    match = re.search(rf"(\w+)::~?{function.name}\b", function.head)
    return match[1] if match else None


def only(spaces: Spaces) -> Space | None:
    return next(iter(spaces)) if len(spaces) == 1 else None


def receiver(function: Function, call: Call) -> re.Match[str] | None:
    """The `a.b` of the call `a.b.method()`."""
    start = max(function.start, call.start - 100)
    pattern = re.compile(rf"(?<![\w.>])({PATH})\.$")
    return pattern.search(function.source.code, start, call.start)


class Fields:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.stores: dict[str, list[Store]] = defaultdict(list)
        self.results: dict[Function, Spaces] = {}
        self.known: dict[tuple[Function, str], Space | None] = {}
        for function in project.functions:
            for store in self.stores_in(function):
                self.stores[last_name(store.path)].append(store)

    def allocates(self, call: Call, index: int, depth: int = 0) -> Space | None:
        """The memory that a call, or a wrapper of one, stores through an argument."""
        if space := ALLOCATORS.get(self.project.name(call)):
            return space if index == 0 else None
        spaces: Spaces = set()
        for callee in self.project.callees(call) if depth < 3 else ():
            for inner in callee.calls:
                for at, argument in enumerate(inner.arguments):
                    if bare(argument.text) == callee.parameters[index]:
                        spaces.add(self.allocates(inner, at, depth + 1))
        return only(spaces - {None})

    def stores_in(self, function: Function) -> Iterator[Store]:
        code = function.source.code
        for match in function.find(ASSIGNMENT):
            if bare(match[2]) not in NULLS:
                before = code[: match.start(1)].rstrip()
                whole = Span(match.start(1), match.end(), "")
                statement = whole if before[-1] in ";{}" else None
                value = Span(match.start(2), match.end(2), match[2])
                yield Store(function, bare(match[1]), whole.start, statement, value)
        for call in function.calls:
            for index, argument in enumerate(call.arguments):
                if out := re.fullmatch(rf"&\(?({PATH})\)?", bare(argument.text)):
                    space = self.allocates(call, index)
                    statement = function.statement(call)
                    yield Store(function, out[1], call.start, statement, None, space)

    def stores_to(self, function: Function, path: str) -> list[Store]:
        stores = [
            store
            for store in self.stores.get(last_name(path), [])
            if store.path.endswith("]") == path.endswith("]")
        ]
        if not is_field(function, path):
            return [s for s in stores if s.function is function and s.path == path]
        stores = [s for s in stores if is_field(s.function, s.path)]
        # Two classes may each have a member of one name.
        if path.isidentifier() and (owner := class_of(function)):
            return [s for s in stores if class_of(s.function) in (owner, None)]
        # Two globals of one struct type may hold different memory in one field.
        if last_name(path) != root(path) and all(
            not is_local(f, root(p)) and last_name(p) != root(p)
            for f, p in [(function, path), *((s.function, s.path) for s in stores)]
        ):
            return [s for s in stores if root(s.path) == root(path)]
        return stores

    def returned(self, function: Function) -> Spaces:
        if function not in self.results:
            self.results[function] = {None}  # what a recursive call gets
            self.results[function] = {
                space
                for match in function.find(r"\breturn\b\s*([^;]*);")
                if bare(match[1]) not in NULLS
                for space in self.spaces(function, match[1], set())
            } or {None}
        return self.results[function]

    def stored(self, store: Store, seen: set[Store]) -> Spaces:
        if not store.value:
            return {store.allocated}
        function, value = store.function, store.value.text
        # A local that serves two swaps holds what was last put into it.
        if (path := path_in(value)) and not is_field(function, path):
            earlier = [
                s for s in self.stores_to(function, path) if s.position < store.position
            ]
            if (
                earlier
                and earlier[-1].statement
                and function.always_precedes(earlier[-1].position, store.position)
            ):
                return self.stored(earlier[-1], seen)
        return self.spaces(function, value, seen)

    def spaces(self, function: Function, expression: str, seen: set[Store]) -> Spaces:
        text = bare(expression)
        if re.match(r"(m|c|re)alloc\(", text) or re.match(r"new\s+\w", expression):
            return {Space.PAGEABLE}
        if pointer := POINTER.fullmatch(text):
            path = pointer[1]
            if pointer[2]:
                return {self.container_space(function, path)}
            stores = self.stores_to(function, path)
            if not stores or path in function.parameters:
                return {None}
            fresh = [store for store in stores if store not in seen]
            seen.update(fresh)
            return {space for store in fresh for space in self.stored(store, seen)}
        call = next(calls_in(text, 0, len(text)), None)
        if (
            call
            and call.end == len(text)
            and re.fullmatch(r"[\w:]*", text[: call.start])
        ):
            callees = self.project.callees(call)
            return {space for f in callees for space in self.returned(f)} or {None}
        return {None}

    def space_of(self, function: Function, expression: str) -> Space | None:
        key = function, bare(expression)
        if key not in self.known:
            space = only(self.spaces(function, expression, set()))
            pinning = rf"HostRegister[^;]*\b{last_name(path_in(expression) or '')}\b"
            is_pinned = space is Space.PAGEABLE and self.project.has(
                "HostRegister", pinning
            )
            self.known[key] = None if is_pinned else space
        return self.known[key]

    @cached_property
    def owners(self) -> dict[str, set[str]]:
        """The classes whose data() is device memory, and their allocating methods."""
        owners = {}
        for method in self.project.by_name.get("data", []):
            code = method.source.code[: method.start]
            classes = re.findall(r"\b(?:class|struct)\s+(\w+)\s*[:{]", code)
            field = next(method.find(r"\breturn\s+(\w+)\s*;"), None)
            stores = self.stores_to(method, field[1]) if field else []
            stores = [s for s in stores if s.function.source is method.source]
            spaces = {store.allocated for store in stores}
            if classes and spaces - {Space.MANAGED} == {Space.DEVICE}:
                owners[classes[-1]] = {store.function.name for store in stores}
        return owners

    @cached_property
    def containers(self) -> dict[str, set[str]]:
        """The class templates that members or globals of each name have."""
        types = defaultdict(set)
        for source in self.project.sources:
            for match in CONTAINER.finditer(source.code):
                if not any(f.start < match.start() < f.end for f in source.functions):
                    for name in re.findall(r"\w+", match[2]):
                        types[name].add(match[1])
        return types

    @cached_property
    def managed_statements(self) -> str:
        statements = (s for file in self.project.sources for s in file.code.split(";"))
        return ";".join(s for s in statements if "managed" in s.lower())

    def container_space(self, function: Function, path: str) -> Space | None:
        if not is_field(function, path):
            declared = declaration(function, path) if path.isidentifier() else None
            is_vector = declared and re.fullmatch(r"(std::)?vector<[^,]*>", declared[1])
            return Space.PAGEABLE if is_vector else None
        name = last_name(path)
        types = self.containers.get(name, set()) if path.endswith(name) else set()
        if types == {"vector"}:
            return Space.PAGEABLE
        # An owner may be told by a flag to hold managed memory instead.
        is_managed = re.search(rf"\b{name}\b", self.managed_statements)
        is_owner = types and types <= set(self.owners)
        return Space.DEVICE if is_owner and not is_managed else None

    @cached_property
    def allocations(self) -> list[Store]:
        """The places that give a field fresh device memory."""
        found = []
        for store in (s for stores in self.stores.values() for s in stores):
            is_alias = store.value and path_in(store.value.text)
            is_fresh = is_field(store.function, store.path) and not is_alias
            if is_fresh and self.stored(store, set()) == {Space.DEVICE}:
                found.append(store)
        methods = {name for names in self.owners.values() for name in names}
        for function in self.project.functions:
            for call in function.calls:
                owner = receiver(function, call) if call.name in methods else None
                if owner and self.container_space(function, owner[1]) is Space.DEVICE:
                    moved = Call(call.name, owner.start(), call.end, (), False)
                    statement = function.statement(moved)
                    found.append(Store(function, owner[1], owner.start(), statement))
        return found
