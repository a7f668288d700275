#include "files/Text.h"
#include "files/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <unistd.h>

namespace cudatidy {

namespace fs = llvm::sys::fs;

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  // LLVM's parser recurses once for each open bracket.
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > MaxDepth)
      return llvm::createStringError("it nests more than " +
                                     llvm::Twine(MaxDepth) + " levels deep");
  }
  return llvm::json::parse(Text);
}

/// For what a new file cannot stand in for: a pipe, a device, or a file with
/// other names or another owner. A full disk is found before a byte is changed.
static std::error_code writeInPlace(llvm::StringRef Path,
                                    llvm::StringRef Text) {
  int File = -1;
  if (std::error_code Failure =
          fs::openFileForWrite(Path, File, fs::CD_OpenAlways))
    return Failure;
  llvm::raw_fd_ostream Out(File, /*shouldClose=*/true);
  bool IsRegular = fs::is_regular_file(Path);
  if (IsRegular && !Text.empty())
    if (int Failure = posix_fallocate(File, 0, off_t(Text.size())))
      return {Failure, std::generic_category()};
  Out << Text;
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure || !IsRegular ? Failure : fs::resize_file(File, Text.size());
}

llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text) {
  fs::file_status Old;
  bool Exists = Path != "-" && !fs::status(Path, Old);
  std::string Target = Exists ? realPath(Path) : Path.str();
  bool IsReplaceable =
      Exists ? fs::is_regular_file(Old) && Old.getLinkCount() == 1 &&
                   Old.getUser() == geteuid() && Old.getGroup() == getegid() &&
                   fs::can_write(Target) &&
                   fs::can_write(llvm::sys::path::parent_path(Target))
             : !fs::is_symlink_file(Path);
  if (!IsReplaceable) {
    std::error_code Failure = writeInPlace(Path, Text);
    return Failure ? llvm::createFileError(Path, Failure)
                   : llvm::Error::success();
  }
  llvm::Error Fault = llvm::writeToOutput(Target, [&](llvm::raw_ostream &OS) {
    OS << Text;
    return llvm::Error::success();
  });
  if (Fault || !Exists)
    return Fault;
  return llvm::errorCodeToError(fs::setPermissions(Target, Old.permissions()));
}

} // namespace cudatidy
