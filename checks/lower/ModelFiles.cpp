#include "lower/ModelFiles.h"
#include "lower/ModelOutline.h"
#include "models/Headers.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::lower {

std::string plainName(const NamedDecl *D) {
  std::string Name = D->getIdentifier() ? D->getName().str() : "";
  for (const DeclContext *In = D->getDeclContext(); In; In = In->getParent())
    if (const auto *Outer = dyn_cast<NamedDecl>(In);
        Outer && Outer->getIdentifier() && !In->isInlineNamespace())
      Name.insert(0, (Outer->getName() + "::").str());
  return Name;
}

/// The name under which a header would declare the model of D.
static std::string outlineName(const NamedDecl *D) {
  while (const auto *Class = dyn_cast<RecordDecl>(D->getDeclContext()))
    D = Class;
  bool IsOperator =
      D->getDeclName().getNameKind() == DeclarationName::CXXOperatorName;
  return plainName(D) + (IsOperator ? "operator" : "");
}

static const llvm::StringMap<SmallVector<StringRef, 1>> &builtInsByName() {
  static const auto Index = [] {
    llvm::StringMap<SmallVector<StringRef, 1>> Headers;
    for (const models::Header &H : models::builtInHeaders())
      for (const std::string &Name : modelledNames({H.Text, {}}))
        Headers[Name].push_back(H.Name);
    return Headers;
  }();
  return Index;
}

ModelFiles::ModelFiles(Synthesis &Make, ArrayRef<std::string> UserHeaders)
    : Make(Make), Sources(Make.context().getSourceManager()) {
  for (const std::string &Path : UserHeaders) {
    // The option's reader has reported a file that is missing.
    OptionalFileEntryRef Entry =
        Sources.getFileManager().getOptionalFileRef(Path);
    if (!Entry)
      continue;
    FileID File =
        Sources.createFileID(*Entry, endOfMainFile(), SrcMgr::C_System);
    for (const std::string &Name :
         modelledNames({Sources.getBufferData(File), {}}))
      UserFilesByName[Name].push_back(File);
  }
}

SourceLocation ModelFiles::endOfMainFile() const {
  return Sources.getLocForEndOfFile(Sources.getMainFileID());
}

bool ModelFiles::contains(SourceLocation Where) const {
  return llvm::any_of(Parsed, [&](SourceRange File) {
    return File.getBegin() <= Where && Where <= File.getEnd();
  });
}

bool ModelFiles::isModelledByUser(const NamedDecl *D) const {
  // An operator's name does not say which class it is for.
  return !UserFilesByName.empty() &&
         (D->getIdentifier() || D->isCXXClassMember()) &&
         UserFilesByName.contains(outlineName(D));
}

void ModelFiles::load(FileID File, bool ShowsErrors) {
  SourceLocation Start = Sources.getLocForStartOfFile(File);
  if (contains(Start))
    return;
  Parsed.emplace_back(Start, Sources.getLocForEndOfFile(File));
  ModelText Text(Sources.getBufferData(File), Start);
  for (StringRef Included : Text.Includes)
    loadBuiltIn(Included);
  Make.parse(Text.Tokens, ShowsErrors);
}

void ModelFiles::loadBuiltIn(StringRef Name) {
  if (!LoadedBuiltIns.insert(Name).second)
    return;
  for (const models::Header &H : models::builtInHeaders())
    if (H.Name == Name)
      load(Sources.createFileID(llvm::MemoryBufferRef(H.Text, H.Name),
                                SrcMgr::C_System, 0, 0, endOfMainFile()),
           /*ShowsErrors=*/false);
}

bool ModelFiles::loadFor(const NamedDecl *D) {
  if (!Make.context().getLangOpts().CPlusPlus11)
    return false;
  std::string Name = outlineName(D);
  SmallVector<StringRef, 1> BuiltIn = builtInsByName().lookup(Name);
  SmallVector<FileID, 1> Users = UserFilesByName.lookup(Name);
  for (StringRef Header : BuiltIn)
    loadBuiltIn(Header);
  for (FileID File : Users)
    load(File, /*ShowsErrors=*/true);
  return !BuiltIn.empty() || !Users.empty();
}

} // namespace cudatidy::lower
