#include "run/Unit.h"
#include "cache/Record.h"
#include "llvm/Support/Process.h"

namespace cudatidy {

std::string Lowered::save() const {
  RecordWriter Out;
  Out.text(IR).texts(Files).texts(Defines).texts(Calls).number(HasMain);
  for (const ParseError &E : Errors)
    Out.text(E.Where.File)
        .number(E.Where.Line)
        .number(E.Where.Column)
        .number(E.Where.Offset)
        .text(E.Message)
        .number(E.IsMissingHeader);
  return Out.Bytes;
}

Lowered Lowered::load(llvm::StringRef Bytes) {
  RecordReader In(Bytes);
  Lowered Result;
  Result.IR = In.text();
  Result.Files = In.texts();
  Result.Defines = In.texts();
  Result.Calls = In.texts();
  Result.HasMain = In.number();
  while (!In.atEnd())
    Result.Errors.push_back({{In.text().str(), unsigned(In.number()),
                              unsigned(In.number()), unsigned(In.number())},
                             In.text().str(),
                             In.number() != 0});
  return Result;
}

std::string flagsKey(const ClangCommand &C) {
  RecordWriter Key;
  Key.texts(C.Arguments).number(C.GuessedCxxStandard);
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Key.text(llvm::sys::Process::GetEnv(Name).value_or(""));
  return digest(Key.Bytes);
}

} // namespace cudatidy
