#include "parse/Attributes.h"
#include "dialect/Tokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

static constexpr llvm::StringLiteral Host = "__attribute__((host))",
                                     Device = "__attribute__((device))",
                                     Global = "__attribute__((global))";

static std::pair<std::string, unsigned> placeOf(SourceLocation Where,
                                                const SourceManager &Sources) {
  Where = Sources.getExpansionLoc(Where);
  return {Sources.getFilename(Where).str(), Sources.getFileOffset(Where)};
}

template <class Kind> static bool isWritten(const FunctionDecl &Function) {
  const auto *Found = Function.getAttr<Kind>();
  return Found && !Found->isImplicit() && !Found->isInherited();
}

static std::vector<const char *> attributesOf(const FunctionDecl &Function) {
  std::vector<const char *> Names;
  if (isWritten<CUDAHostAttr>(Function))
    Names.push_back(Host.data());
  if (isWritten<CUDADeviceAttr>(Function))
    Names.push_back(Device.data());
  if (isWritten<CUDAGlobalAttr>(Function))
    Names.push_back(Global.data());
  return Names;
}

static void findIn(const DeclContext &Scope, MissingAttributes &Found) {
  ASTContext &Context = Scope.getParentASTContext();
  for (const Decl *D : Scope.noload_decls()) {
    if (Context.getSourceManager().isInSystemHeader(D->getLocation()))
      continue;
    if (const auto *Template = dyn_cast<ClassTemplateDecl>(D))
      D = Template->getTemplatedDecl();
    if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
      findIn(*cast<DeclContext>(D), Found);
    const FunctionDecl *Function = D->getAsFunction();
    if (!Function)
      continue;
    std::vector<const char *> Own = attributesOf(*Function);
    // nvcc ignores the side that is written on a defaulted member.
    if (Function->isExplicitlyDefaulted() && Own.size() == 1)
      Found[placeOf(Function->getInnerLocStart(), Context.getSourceManager())] =
          {Host.data(), Device.data()};
    if (Scope.isRecord())
      continue;
    for (const NamedDecl *Named :
         Function->getDeclContext()->getRedeclContext()->lookup(
             Function->getDeclName())) {
      const FunctionDecl *Other = Named->getAsFunction();
      if (!Other || Other->isInvalidDecl() ||
          Other->getCanonicalDecl() == Function->getCanonicalDecl() ||
          Context.getSourceManager().isInSystemHeader(Other->getLocation()) ||
          !Context.hasSameFunctionTypeIgnoringExceptionSpec(
              Other->getType(), Function->getType()))
        continue;
      // Each of the two gets what only the other has.
      std::vector<const char *> Theirs = attributesOf(*Other);
      if (Other->isDefined() && Function->isThisDeclarationADefinition())
        continue;
      if (Theirs.size() != Own.size())
        Found[placeOf(
            (Theirs.size() > Own.size() ? Function : Other)->getInnerLocStart(),
            Context.getSourceManager())] =
            Theirs.size() > Own.size() ? Theirs : Own;
    }
  }
}

void findMissingAttributes(ASTContext &Context, MissingAttributes &Found) {
  findIn(*Context.getTranslationUnitDecl(), Found);
}

void supplyAttributes(Preprocessor &PP, MissingAttributes Missing) {
  if (Missing.empty())
    return;
  watchTokens(PP, [&PP, Missing](const Token &First) mutable {
    if (First.isAnnotation() || First.getLocation().isInvalid())
      return;
    auto Entry =
        Missing.extract(placeOf(First.getLocation(), PP.getSourceManager()));
    if (!Entry)
      return;
    for (llvm::StringLiteral Code : {Host, Device, Global})
      if (llvm::is_contained(Entry.mapped(), Code.data()))
        insertBefore(First, Code, PP);
  });
}

} // namespace cudatidy
