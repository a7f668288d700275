#include "ir/File.h"
#include "ir/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy::ir {

static constexpr llvm::StringLiteral Magic = "cuda-tidy-ir ";
// Raise it when the text or the meaning of an instruction changes.
static constexpr llvm::StringLiteral Version = "3";

static std::string checksum(llvm::StringRef Text) {
  return llvm::utohexstr(llvm::xxh3_64bits(Text), /*LowerCase=*/true, 16);
}

std::string save(const Module &M, llvm::StringRef Root) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  print(M, Out, Root);
  return (Magic + Version + " " + checksum(Text) + "\n" + Text).str();
}

llvm::Expected<Module> load(llvm::StringRef Bytes, llvm::StringRef Root) {
  auto [Header, Text] = Bytes.split('\n');
  if (!Header.consume_front(Magic))
    return llvm::createStringError("not a cuda-tidy IR file");
  auto [Found, Sum] = Header.split(' ');
  if (Found != Version)
    return llvm::createStringError(
        "written by another version of cuda-tidy (IR version " +
        Found.take_front(16) + ", not " + Version +
        "); lower the source again");
  if (Sum != checksum(Text))
    return llvm::createStringError(
        "damaged: its checksum does not match; lower the source again");
  return parse(Text, Root);
}

} // namespace cudatidy::ir
