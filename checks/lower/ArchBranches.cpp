#include "lower/ArchBranches.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::lower {

// The text is lexed again, since a precompiled header keeps no conditionals.
const std::vector<ArchBranches::Stretch> &ArchBranches::inFile(FileID File) {
  auto [It, IsNew] = Files.try_emplace(File);
  std::vector<Stretch> &Found = It->second;
  const SourceManager &Sources = Context.getSourceManager();
  if (!IsNew || IsForDevice || File.isInvalid() ||
      Sources.isInSystemHeader(Sources.getLocForStartOfFile(File)))
    return Found;
  std::optional<llvm::MemoryBufferRef> Buffer = Sources.getBufferOrNone(File);
  if (!Buffer || !Buffer->getBuffer().contains("__CUDA_ARCH__"))
    return Found;

  struct Open {
    unsigned Begin;
    size_t FirstToken;
    bool TestsArch = false;
  };
  llvm::SmallVector<Open> Stack;
  std::vector<StringRef> Tokens;
  Lexer Raw(File, *Buffer, Sources, Context.getLangOpts());
  bool AfterHash = false, InTest = false;
  for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);) {
    StringRef Word = T.is(tok::raw_identifier) ? T.getRawIdentifier() : "";
    unsigned Offset = Sources.getFileOffset(T.getLocation());
    Tokens.push_back(Buffer->getBuffer().substr(Offset, T.getLength()));
    InTest &= !T.isAtStartOfLine();
    if (AfterHash && Word.starts_with("if"))
      Stack.push_back({Offset, Tokens.size()});
    if (AfterHash && !Stack.empty())
      InTest = Word.starts_with("if") || Word.starts_with("elif");
    if (InTest && Word == "__CUDA_ARCH__")
      Stack.back().TestsArch = true;
    if (AfterHash && Word == "endif" && !Stack.empty())
      if (Open Closed = Stack.pop_back_val(); Closed.TestsArch)
        Found.push_back({File, Closed.Begin, Offset,
                         ArrayRef(Tokens).drop_front(Closed.FirstToken).vec()});
    AfterHash = T.is(tok::hash) && T.isAtStartOfLine();
  }
  return Found;
}

bool ArchBranches::anywhere() {
  const SourceManager &Sources = Context.getSourceManager();
  for (unsigned Index = 1; Index < Sources.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
        Entry.isFile())
      inFile(Sources.getFileID(
          SourceLocation::getFromRawEncoding(Entry.getOffset())));
  return llvm::any_of(Files,
                      [](const auto &File) { return !File.second.empty(); });
}

const ArchBranches::Stretch *ArchBranches::around(SourceLocation Where) {
  const SourceManager &Sources = Context.getSourceManager();
  if (Where.isInvalid())
    return nullptr;
  while (true) {
    auto [File, Offset] = Sources.getDecomposedSpellingLoc(Where);
    for (const Stretch &S : inFile(File))
      if (S.Begin <= Offset && Offset < S.End)
        return &S;
    if (Where.isFileID())
      return nullptr;
    Where = Sources.getImmediateExpansionRange(Where).getBegin();
  }
}

llvm::SmallVector<const ArchBranches::Stretch *>
ArchBranches::between(SourceLocation From, SourceLocation To) {
  llvm::SmallVector<const Stretch *> Result;
  if (From.isInvalid() || To.isInvalid())
    return Result;
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Begin] = Sources.getDecomposedExpansionLoc(From);
  unsigned End = Sources.getDecomposedExpansionLoc(To).second;
  for (const Stretch &S : inFile(File))
    if (Begin < S.Begin && S.Begin < End)
      Result.push_back(&S);
  return Result;
}

} // namespace cudatidy::lower
