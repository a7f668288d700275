"""The wheel's commands. Each hands the process over to the program of its name."""

import os
import sys


def run(name: str) -> None:
    program = os.path.join(os.path.dirname(__file__), "bin", name)
    os.execv(program, [program, *sys.argv[1:]])


def command_line() -> None:
    run("cuda-tidy")


def clangd() -> None:
    run("cuda-tidy-clangd")


def verify() -> None:
    run("cuda-tidy-verify")
