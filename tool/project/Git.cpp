#include "project/Git.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace cudatidy {

using llvm::StringRef;

llvm::Expected<std::string> askGit(StringRef Folder,
                                   llvm::ArrayRef<StringRef> Words) {
  auto Git = llvm::sys::findProgramByName("git");
  if (!Git)
    return llvm::createStringError("git is not installed");
  llvm::SmallString<128> Output, Errors;
  std::error_code Failure =
      llvm::sys::fs::createTemporaryFile("cuda-tidy", "txt", Output);
  if (!Failure)
    Failure = llvm::sys::fs::createTemporaryFile("cuda-tidy", "txt", Errors);
  llvm::FileRemover RemoveOutput(Output), RemoveErrors(Errors);
  if (Failure)
    return llvm::createStringError("no temporary file: " + Failure.message());

  std::vector<StringRef> Command = {"git", "-C", Folder, "-c",
                                    "core.fsmonitor=false"};
  llvm::append_range(Command, Words);
  bool Failed = llvm::sys::ExecuteAndWait(*Git, Command, std::nullopt,
                                          {"", Output.str(), Errors.str()});
  auto Printed = llvm::MemoryBuffer::getFile(Failed ? Errors : Output);
  if (!Printed)
    return llvm::errorCodeToError(Printed.getError());
  StringRef Text = (*Printed)->getBuffer();
  if (Failed)
    return llvm::createStringError("git: " + Text.split('\n').first);
  return Text.str();
}

std::vector<std::string> splitGitFields(StringRef Output) {
  std::vector<std::string> Fields;
  for (StringRef Field : llvm::split(Output, '\0'))
    if (!Field.empty())
      Fields.push_back(Field.str());
  return Fields;
}

} // namespace cudatidy
