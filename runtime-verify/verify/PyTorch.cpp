#include "verify/PyTorch.h"
#include "verify/Process.h"
#include "verify/Symptom.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudatidy::verify {

static constexpr StringLiteral Describe = R"(
import json, torch
from torch.utils import cpp_extension as built
print(json.dumps([torch.__version__, "-shared", "-Xcompiler=-fPIC", "-cudart=shared",
    f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}",
    *("-I" + folder for folder in built.include_paths()),
    *("-L" + folder for folder in built.library_paths()),
    "-lc10", "-lc10_cuda", "-ltorch_cpu", "-ltorch_cuda", "-ltorch"]))
)";

static constexpr StringLiteral Load = R"(
import runpy, sys, traceback, torch
library, script, mark = sys.argv[1:]
def namespaces():
    return {name.split("::")[0] for name in torch._C._dispatch_get_all_op_names()}
before = namespaces()
try:
    torch.ops.load_library(library)
    (own,) = namespaces() - before
    check = runpy.run_path(script)["check"]
except Exception:
    traceback.print_exc()
    sys.exit(2)
try:
    is_right = check(getattr(torch.ops, own))
except RuntimeError as error:
    print(mark, error, flush=True)
    is_right = False
sys.exit(0 if is_right else 1)
)";

Expected<PyTorch> PyTorch::find(StringRef Python) {
  auto Found = sys::findProgramByName(Python);
  if (!Found)
    return createStringError(
        "no " + Python + " for the fixtures with a check.py: give --python");
  Exit End =
      runProcess({*Found, "-c", Describe.str()}, std::chrono::minutes(2));
  // Warnings may come first.
  StringRef Last = StringRef(End.Output).trim();
  Last = Last.substr(Last.rfind('\n') + 1);
  auto Words = expectedToOptional(json::parse<std::vector<std::string>>(Last));
  if (!End.succeeded() || !Words || Words->empty())
    return createStringError("no PyTorch in " + *Found +
                             " (give --python): " + Last);
  return PyTorch{*Found, Words->front(), {Words->begin() + 1, Words->end()}};
}

std::vector<std::string> PyTorch::command(const std::string &Library,
                                          const std::string &Script) const {
  return {Python, "-c", Load.str(), Library, Script, ExceptionMark.str()};
}

} // namespace cudatidy::verify
