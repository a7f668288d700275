#include "cli/IRFiles.h"
#include "files/Paths.h"
#include "files/Text.h"
#include "ir/File.h"
#include "ir/Text.h"
#include "clang/Basic/MakeSupport.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

using llvm::StringRef;

bool isIRFile(StringRef File) { return File.ends_with(".ctir"); }

static std::string sourceRoot(const Arguments &A) {
  return realPath(A.SourceRoot.empty() ? "." : A.SourceRoot);
}

llvm::Expected<Program> readIRFiles(const Arguments &A) {
  if (!llvm::all_of(A.Inputs, isIRFile))
    return llvm::createStringError("name either sources or .ctir files");
  if (A.Fix || A.Diff)
    return llvm::createStringError("a fix needs the sources, which may have "
                                   "changed since the IR was made");
  Program P;
  P.Root = sourceRoot(A);
  for (const std::string &File :
       std::set<std::string>(A.Inputs.begin(), A.Inputs.end())) {
    auto Buffer = llvm::MemoryBuffer::getFile(File);
    llvm::Expected<ir::Module> M =
        Buffer ? ir::load((*Buffer)->getBuffer(), P.Root)
               : llvm::errorCodeToError(Buffer.getError());
    if (!M) {
      P.Failures.push_back({{absolutePath(File)}, toString(M.takeError())});
      P.Incomplete.insert(File);
      continue;
    }
    Unit &U = P.Units.emplace_back();
    U.How.Clang.File = M->Source;
    U.Result.IR = (*Buffer)->getBuffer();
  }
  return P;
}

llvm::Error emitIR(const Program &P, const Arguments &A) {
  ir::Module M;
  M.Source = realPath(A.Inputs.front());
  std::vector<std::string> Read = {M.Source};
  if (!P.Units.empty()) {
    const Unit &U = P.Units.front();
    if (llvm::Error E = ir::load(U.Result.IR, "").moveInto(M))
      return E;
    M.Output = U.How.Output;
    Read = U.Result.Files;
  }
  if (!A.Depfile.empty()) {
    llvm::SmallString<1024> Rule;
    clang::quoteMakeTarget(A.EmitIR, Rule);
    Rule += ":";
    for (const std::string &File : Read) {
      Rule += " \\\n  ";
      clang::quoteMakeTarget(File, Rule);
    }
    Rule += "\n";
    if (llvm::Error E = writeFile(A.Depfile, Rule))
      return E;
  }
  return writeFile(A.EmitIR, ir::save(M, sourceRoot(A)));
}

llvm::Error dumpIR(const Program &P, llvm::raw_ostream &OS) {
  for (const Unit &U : P.Units) {
    llvm::Expected<ir::Module> M = ir::load(U.Result.IR, P.Root);
    if (!M)
      return M.takeError();
    ir::print(*M, OS, realPath("."));
  }
  return llvm::Error::success();
}

} // namespace cudatidy
