#include "parse/DeviceSide.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {
namespace {

class ArchDefiner : public PPCallbacks {
public:
  explicit ArchDefiner(Preprocessor &PP) : PP(PP) {}

  void FileChanged(SourceLocation Where, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    IdentifierInfo *Name = PP.getIdentifierInfo("__CUDA_ARCH__");
    const MacroInfo *List =
        PP.getMacroInfo(PP.getIdentifierInfo("__CUDA_TIDY_ARCH_LIST__"));
    bool IsWanted = !SrcMgr::isSystem(Kind) && List && !List->tokens_empty();
    if (IsWanted == Name->hasMacroDefinition())
      return;
    if (!IsWanted)
      return PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                               UndefMacroDirective(Where));
    MacroInfo *Newest = PP.AllocateMacroInfo(Where);
    Newest->setTokens(List->tokens().back(), PP.getPreprocessorAllocator());
    PP.appendDefMacroDirective(Name, Newest);
  }

private:
  Preprocessor &PP;
};

} // namespace

void defineArchInProject(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<ArchDefiner>(PP));
}

} // namespace cudatidy
