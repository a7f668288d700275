"""A user's project in a temporary folder, and the programs under test."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("CUDA_TIDY_BUILD", ROOT / "build"))
LLVM_BIN = Path(os.environ.get("CUDA_TIDY_LLVM_BIN", "/usr/lib/llvm-22/bin"))
CMAKE = Path(os.environ.get("CUDA_TIDY_CMAKE", "cmake"))
CUDA_TIDY = BUILD / "bin/cuda-tidy"
CLANGD = BUILD / "bin/cuda-tidy-clangd"
PLUGIN = BUILD / "lib/cuda-tidy-plugin.so"

RACE = "cuda-unsynchronized-host-access"
EARLY_READ = (ROOT / "examples/early_read.cu").read_text()
WAITED_READ = EARLY_READ.replace("  printf", "  cudaStreamSynchronize(stream);\n  printf")

INDIRECTION = "cuda-pointer-indirection"
BAD_FREE = "void release(float *d) { cudaFree(&d); }\n"
GOOD_FREE = BAD_FREE.replace("&", "")

REMARK = "int main() { float *h; cudaHostAlloc(&h, 4, cudaHostAllocMapped); }\n"


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.outside = Path(temporary.name).resolve()
        self.folder = self.outside / "my project"
        self.folder.mkdir()
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "GITHUB_"))}
        self.env.update(
            XDG_CACHE_HOME=str(self.outside / "cache"),
            CUDA_TIDY_CACHE_DIR=str(self.outside / "cache/cuda-tidy"),
            XDG_CONFIG_HOME=str(self.outside / "config"),
            PRE_COMMIT_HOME=str(self.outside / "pre-commit"),
            GIT_CONFIG_GLOBAL=os.devnull,
        )

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name):
        return (self.folder / name).read_text()

    def write_database(self, commands, folder="build"):
        """commands maps each file to its compiler and flags."""
        entries = [
            {
                "directory": str(self.folder / folder),
                "file": str(self.folder / name),
                "arguments": [*command.split(), "-c", str(self.folder / name)],
            }
            for name, command in commands.items()
        ]
        self.write(f"{folder}/compile_commands.json", json.dumps(entries))

    def call(self, *command, code=0, cwd=None):
        """Checks the exit code, and adds both streams together as `text`."""
        result = subprocess.run(
            [str(word) for word in command],
            cwd=cwd or self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        result.text = result.stdout + result.stderr
        self.assertEqual(result.returncode, code, f"{command}\n{result.text}")
        return result

    def git(self, *arguments, **options):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return self.call("git", *identity, *arguments, **options)

    def install(self):
        """Installs the build, moves the tree, and returns where it is."""
        self.call(CMAKE, "--install", BUILD, "--prefix", self.outside / "first")
        return (self.outside / "first").rename(self.outside / "moved prefix")

    def publish(self):
        """Commits this checkout's files to a new repository, and returns it."""
        repository = self.outside / "cuda-tidy.git"
        self.git("init", "-q", "--bare", repository)
        tree = ["--git-dir", repository, "--work-tree", ROOT]
        self.git(*tree, "add", "--all", cwd=ROOT)
        self.git(*tree, "commit", "-qm", "Snapshot", cwd=ROOT)
        self.git("--git-dir", repository, "tag", "v1")
        return repository

    def use_hook(self, *args):
        hook = {"id": "cuda-tidy", "args": args}
        hooks = {"repo": f"file://{self.publish()}", "rev": "v1", "hooks": [hook]}
        self.write(".pre-commit-config.yaml", json.dumps({"repos": [hooks]}))
        self.git("init", "-q")
        self.call("pre-commit", "install")

    def commit(self, code=0):
        self.git("add", "--all")
        return self.git("commit", "-m", "Change", code=code).text
