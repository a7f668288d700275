#include "lower/LibraryTypes.h"
#include "ir/Limits.h"
#include "lower/Lower.h"
#include "lower/ModelFiles.h"
#include "models/Unmodelled.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy::lower {

bool LibraryTypes::isModel(const Decl *D) const {
  return Models && Models->contains(D->getLocation());
}

bool LibraryTypes::isLibrary(const Decl *D) const {
  if (isModel(D))
    return false;
  if (const auto *Named = dyn_cast<NamedDecl>(D);
      Named && Models && Models->isModelledByUser(Named))
    return true;
  if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    if (const FunctionDecl *Definition = F->getDefinition())
      D = Definition;
    else if (F->getBuiltinID() || (F->isImplicit() && !isa<CXXMethodDecl>(F)))
      return true;
    else
      D = F->getFirstDecl();
  }
  return D->getLocation().isInvalid() ||
         Context.getSourceManager().isInSystemHeader(D->getLocation());
}

bool LibraryTypes::isInert(const FunctionDecl *F) const {
  // CUDA's libraries mark many calls __host__ __device__, and those may wait.
  if (F->isExternC() && F->hasAttr<CUDAHostAttr>() &&
      isStatus(F->getReturnType()))
    return false;
  std::string Name = plainName(F);
  if (F->getBuiltinID() || F->isConstexpr() || F->hasAttr<CUDADeviceAttr>())
    return isa<CXXMethodDecl>(F) || !F->getIdentifier() ||
           !models::mayLaunchWork(Name);
  if (models::staysOnHost(Name))
    return true;
  const SourceManager &Sources = Context.getSourceManager();
  StringRef Header =
      Sources.getFilename(Sources.getFileLoc(F->getFirstDecl()->getLocation()));
  StringRef Folder =
      llvm::sys::path::filename(llvm::sys::path::parent_path(Header));
  return models::isSystemsHeader(Folder, llvm::sys::path::stem(Header));
}

int64_t LibraryTypes::sizeOf(QualType Type) const {
  if (Type.isNull() || Type->isDependentType() || Type->isUndeducedType() ||
      Type->containsErrors() || Type->isIncompleteType() ||
      Type->isFunctionType() || Type->isPlaceholderType() ||
      Type->isSizelessType() || !Type->isConstantSizeType())
    return 0;
  if (const RecordDecl *Record =
          Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
      Record && Record->isInvalidDecl())
    return 0;
  int64_t Size = Type->isReferenceType()
                     ? 8
                     : Context.getTypeSizeInChars(Type).getQuantity();
  return Size < limits::ObjectSize ? Size : 0;
}

Exposure LibraryTypes::exposureOf(ArrayRef<TemplateArgument> Arguments) {
  Exposure Most = Exposure::Bytes;
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Type)
      Most = std::max(Most, exposureOf(Each.getAsType()));
    else if (Each.getKind() == TemplateArgument::Pack)
      Most = std::max(Most, exposureOf(Each.pack_elements()));
  return Most;
}

Exposure LibraryTypes::exposureOf(const CXXRecordDecl &Record) {
  if (isLibrary(&Record) || isModel(&Record)) {
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
    return Instance ? exposureOf(Instance->getTemplateArgs().asArray())
                    : Exposure::Bytes;
  }
  const CXXRecordDecl *Class = Record.getDefinition();
  if (!Class)
    return Exposure::Pointees;
  auto HasCode = [&](const Decl *Member) {
    if (const auto *Field = dyn_cast<FieldDecl>(Member))
      return Field->getType()->isRecordType() &&
             exposureOf(Field->getType()) == Exposure::Code;
    return Member->getAsFunction() && !Member->getAsFunction()->isDefaulted() &&
           !Member->isImplicit();
  };
  auto InheritsCode = [&](const CXXBaseSpecifier &Base) {
    return exposureOf(Base.getType()) == Exposure::Code;
  };
  return Class->isLambda() || llvm::any_of(Class->decls(), HasCode) ||
                 llvm::any_of(Class->bases(), InheritsCode)
             ? Exposure::Code
             : Exposure::Pointees;
}

Exposure LibraryTypes::exposureOf(QualType Type) {
  const clang::Type *Element =
      Type.getNonReferenceType()->getBaseElementTypeUnsafe();
  if (Element->isFunctionType() || Element->isFunctionPointerType() ||
      Element->isMemberFunctionPointerType())
    return Exposure::Code;
  const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
  if (!Record)
    return Exposure::Bytes;
  // A class may hold a container of itself.
  const Decl *Key = Record->getCanonicalDecl();
  if (auto [It, IsNew] = Exposures.try_emplace(Key, Exposure::Pointees); !IsNew)
    return It->second;
  Exposure Found = exposureOf(*Record);
  return Exposures[Key] = Found;
}

Exposure LibraryTypes::exposureIn(const FunctionDecl *F) {
  const TemplateArgumentList *Own = F->getTemplateSpecializationArgs();
  Exposure Most = Own ? exposureOf(Own->asArray()) : Exposure::Bytes;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    Most = std::max(
        Most, exposureOf(Context.getCanonicalTagType(Method->getParent())));
  return Most;
}

} // namespace cudatidy::lower
