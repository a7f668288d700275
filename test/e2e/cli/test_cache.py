"""The cache never changes a result."""

import os
import random
import unittest

from project import ProjectTest, bug, fixed

GUARDED = "#if ON\n" + bug() + "#endif\n"

LIBRARY = {
    "packet.h": "struct Packet { char tag; ELEMENT n; };\n#define PACKET 1\n",
    "box.h": "namespace lib { template <class T> struct Box { T t; }; int count(int); }\n",
    "mode.h": "#ifdef WIDE\ntypedef long Word;\n#else\ntypedef short Word;\n#endif\n",
    "wide.h": "#define WIDE\n",
}
# Each of these means something else if the library's headers are read first.
BEFORE_INCLUDES = [
    "#pragma pack(1)",
    '_Pragma("pack(2)")',
    "#define WIDE",
    "#define char long",
    "#define tag tag[8]",
    "#if 1\n#include <wide.h>\n#endif",
    "#ifndef PACKET\n#define WIDE\n#endif",
    "#pragma GCC poison tag",
    "Packet *early;",
    "lib::Box<int> box;",
    "namespace lib {} using namespace lib; int counted = count(1);",
    "namespace own {\n#include <mode.h>\n}",
    "int count, Box;",
]
# Its message holds the sizes of the library's types.
SIZES = """\
#undef char
void send(void *h) { void *d; cudaMalloc(&d, 1); cudaMemcpy(d, h, 100 * sizeof(Packet) + sizeof(Word), cudaMemcpyDefault); }
"""


class Cache(ProjectTest):
    def test_only_the_edited_file_is_parsed(self):
        self.write("a.cu", fixed("a"))
        self.write("b.cu", fixed("b"))
        self.expect([".", "--stats"], 0, says="2 parsed")
        self.expect([".", "--stats"], 0, says=["0 parsed", "analyses: 0 run"])
        self.write("b.cu", bug("b"))
        self.expect([".", "--stats"], 1, ["b.cu:1"], ["1 parsed", "headers: 0 built, 1 from"])

    def test_a_header_changed_within_its_size_and_time(self):
        self.write("a.cu", "#include <on.h>\n" + GUARDED)
        for flag, folder in [("-I", "own"), ("-isystem", "../library")]:
            for value in [0, 1]:
                os.utime(self.write(f"{folder}/on.h", f"#define ON {value}\n"), (1, 1))
                self.expect(["a.cu", "--", flag, folder], value)

    def test_a_new_header_hides_the_old_one(self):
        self.write("a.cu", "#include <on.h>\n" + GUARDED)
        self.write("first/other.h", "")
        self.write("../library/on.h", "#define ON 0\n")
        args = ["a.cu", "--", "-Ifirst", "-isystem", "../library"]
        self.expect(args, 0)
        self.write("first/on.h", "#define ON 1\n")
        self.expect(args, 1)

    def test_a_changed_flag_or_option(self):
        self.write("a.cu", GUARDED)
        self.expect(["a.cu", "--", "-DON=0"], 0)
        self.expect(["a.cu", "--", "-DON=1"], 1)
        self.expect(["a.cu", "--checks=-*,cuda-missing-*", "--", "-DON=1"], 0)

    def test_a_changed_model(self):
        self.write("a.cu", "float *take();\nvoid f() { cudaFree(take()); }\n")
        self.expect(["a.cu"], 0)
        self.write(".clang-tidy", "CheckOptions: {LibraryModels: my models/take.h}\n")
        self.expect(["a.cu"], 2, says="LibraryModels: there is no 'my models/take.h'")
        for body, code in [("new float", 1), ("nullptr", 0), ("no_such_name", 2)]:
            model = f"\ufeffnamespace cuda_tidy::models {{\r\nfloat *take() {{ return {body}; }}\r\n}}\r\n"
            self.write("my models/take.h", model)
            self.expect(["a.cu"], code)

    def test_headers_are_not_read_ahead_of_macros_that_matter(self):
        self.write("../library/on.h", "#pragma once\n#if WANTED\n#define ON 1\n#endif\n#define SEEN\n")
        self.write("a.cu", "#define WANTED 1\n#include <on.h>\n" + GUARDED)
        self.write("b.cu", "#ifndef SEEN\n" + bug() + "#endif\n#include <on.h>\n")
        self.expect(["a.cu", "--", "-isystem", "../library"], 1, ["a.cu:4"])
        self.expect(["b.cu", "--", "-isystem", "../library"], 1, ["b.cu:2"])

    def test_damaged_entries(self):
        self.write("a.cu", bug())
        self.expect(["a.cu"], 1)
        for entry in self.cache.glob("llvmcache-*"):
            data = bytearray(entry.read_bytes())
            data[len(data) // 2] ^= 1
            entry.write_bytes(data)
        self.expect(["a.cu", "--stats"], 1, ["a.cu:1"], ["1 parsed", "1 built"])

    def test_a_folder_that_cannot_be_written(self):
        self.write("a.cu", bug())
        self.cache = self.write("file", "") / "cache"
        self.expect(["a.cu"], 1, ["a.cu:1"])

    def test_no_cache_writes_nothing(self):
        self.write("a.cu", bug())
        self.expect(["a.cu", "--no-cache"], 1, ["a.cu:1"])
        self.assertFalse(self.cache.exists())

    def test_the_size_limit_spares_other_files(self):
        self.write("a.cu", bug())
        mine = self.write("../cache/notes.txt", "mine")
        self.expect(["a.cu", "--cache-size=1"], 1)
        self.assertLess(sum(f.stat().st_size for f in self.cache.iterdir()), 1 << 20)
        self.assertEqual(mine.read_text(), "mine")

    def test_runs_at_once_and_a_kill(self):
        self.write("a.cu", bug())
        with self.start("a.cu") as killed, self.start("a.cu") as other:
            self.expect(["--version"], 0)
            killed.kill()
            out = self.expect(["a.cu"], 1, ["a.cu:1"])
            self.assertEqual(other.communicate()[0], out)

    def test_cold_warm_and_no_cache_agree_on_any_preamble(self):
        for name, text in LIBRARY.items():
            self.write(f"../library/{name}", "#pragma once\n" + text)
        for seed, piece in enumerate(BEFORE_INCLUDES):
            choose = random.Random(seed)
            lines = [f"#include <{name}>" for name in ["packet.h", "box.h", "mode.h"]]
            lines.insert(choose.randrange(4), choose.choice(BEFORE_INCLUDES) if seed % 2 else "")
            text = "\n".join(["#include <cuda_runtime_api.h>", piece, *lines, SIZES])
            self.write("a.cpp", text)
            results = []
            for options in ["--no-cache"], [], []:
                with self.start(*options, "a.cpp", "--", "-DELEMENT=int", "-isystem", "../library") as process:
                    results.append((process.communicate(), process.returncode))
            self.assertNotEqual(results[0][1], 0, text)
            self.assertEqual(results[1:], results[:1] * 2, text)

    def test_braces_in_the_bodies_of_a_library(self):
        bodies = {
            "plain": "{ if (true) { /* } */ (void)'}'; (void)R\"(\"})\"; } }",
            "directive": "{\n#define LATER 1\n#if 0\n}\n#endif\n}\nstatic_assert(LATER);",
            "opening": "{ BEGIN } }",
            "closing": "{ { END }",
        }
        for name, body in bodies.items():
            with self.subTest(name):
                macros = "#define BEGIN {\n#define END }\n"
                self.write(f"../library/{name}.h", f"{macros}namespace n {{ inline void f() {body} int after; }}\n")
                self.write("a.cu", f"#include <{name}.h>\nint *p = &n::after;\n{bug()}")
                self.expect(["a.cu", "--", "-isystem", "../library"], 1, ["a.cu:3"])

    def test_ordinary_code_before_an_include_keeps_the_headers(self):
        self.write("own.h", "#pragma once\n#include <cstdint>\n#define OWN 1\nstruct A { uint8_t map, size; };\n")
        for name in "a", "b":
            self.write("a.cu", '#include "own.h"\n#include <map>\n' + fixed(name))
            self.expect(["a.cu", "--stats"], 0, says="headers: 0 built" if name == "b" else "1 built")


if __name__ == "__main__":
    unittest.main()
