"""What a call does with a pointer, also through the project's own wrappers."""

from enum import Enum, auto
from functools import cache

from seeding.facts import pointer_in, spellings, subscripts
from seeding.faults import COPIES, DOWN, UP
from seeding.project import Project
from seeding.source import Call, Function


class Demand(Enum):
    KERNEL_FOLLOWS = auto()
    HOST_FOLLOWS = auto()
    DEVICE_SIDE = auto()
    HOST_SIDE = auto()
    FREE = "free"
    CUDA_FREE = "cudaFree"
    CUDA_FREE_HOST = "cudaFreeHost"


FREES = {Demand.FREE, Demand.CUDA_FREE, Demand.CUDA_FREE_HOST}
DEVICE_USES = {Demand.KERNEL_FOLLOWS, Demand.DEVICE_SIDE}


def copy_demands(project: Project, call: Call, index: int) -> set[Demand]:
    to, origin = COPIES[project.name(call)]
    kinds = {project.unaliased(a.text) for a in call.arguments} & {UP, DOWN}
    if not kinds or index not in (to, origin):
        return set()
    is_device = (index == to) == (UP in kinds)
    return {Demand.DEVICE_SIDE if is_device else Demand.HOST_SIDE}


@cache
def parameter_demands(
    project: Project, function: Function, name: str, depth: int
) -> set[Demand]:
    if not name or any(function.find(rf"{spellings(name)}\s*=(?!=)")):
        return set()
    found = set()
    if any(subscripts(function, name)):
        found.add(Demand.HOST_FOLLOWS if function.is_host else Demand.KERNEL_FOLLOWS)
    for call in function.calls if function.is_host else ():
        for index, argument in enumerate(call.arguments):
            if pointer_in(argument.text) == name:
                found |= demands(project, call, index, depth + 1)
    # A function that treats it as either side's goes by a mode.
    on_host = found & {Demand.HOST_FOLLOWS, Demand.HOST_SIDE}
    return set() if on_host and found & DEVICE_USES else found


@cache
def demands(project: Project, call: Call, index: int, depth: int = 0) -> set[Demand]:
    """What every overload of the callee does with argument `index`."""
    name = project.name(call)
    if name in COPIES:
        return copy_demands(project, call, index)
    if frees := {free for free in FREES if free.value == name}:
        return frees
    each = [
        parameter_demands(project, callee, callee.parameters[index], depth)
        for callee in (project.callees(call) if depth < 4 else ())
    ]
    return set.intersection(*each) if each else set()
