#include "lower/LibraryTypes.h"
#include "ir/Verifier.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy::lower {

using models::Shape;

bool LibraryType::leadsWithPointer() const {
  return llvm::is_contained({Shape::Iterator, Shape::Generator,
                             Shape::TransformIterator, Shape::DeviceReference,
                             Shape::ReferenceWrapper, Shape::Span,
                             Shape::UniquePointer, Shape::SharedPointer},
                            Shape);
}

std::string LibraryTypes::plainName(const NamedDecl *D) {
  std::string Name = D->getIdentifier() ? D->getName().str() : "";
  for (const DeclContext *In = D->getDeclContext(); In; In = In->getParent())
    if (const auto *Outer = dyn_cast<NamedDecl>(In);
        Outer && Outer->getIdentifier() && !In->isInlineNamespace())
      Name.insert(0, (Outer->getName() + "::").str());
  return Name;
}

bool LibraryTypes::isLibrary(const Decl *D) const {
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
  if (F->isExternC() && F->hasAttr<CUDAHostAttr>() && F->getIdentifier() &&
      F->getName().starts_with("cu"))
    return false;
  if (F->getBuiltinID() || F->isConstexpr() || F->hasAttr<CUDADeviceAttr>()) {
    std::string Name = plainName(F);
    StringRef Plain = Name;
    return isa<CXXMethodDecl>(F) || Plain.contains("::make_") ||
           Plain.ends_with("::") || Plain.ends_with("::get") ||
           !(Plain.starts_with("thrust::") || Plain.starts_with("cub::"));
  }
  std::string Name = plainName(F);
  for (StringRef Space : {"std::", "__gnu_cxx::", "nvtx"})
    if (StringRef(Name).starts_with(Space))
      return true;
  const SourceManager &Sources = Context.getSourceManager();
  StringRef Header =
      Sources.getFilename(Sources.getFileLoc(F->getFirstDecl()->getLocation()));
  StringRef Folder =
      llvm::sys::path::filename(llvm::sys::path::parent_path(Header));
  static constexpr StringRef CHeaders[] = {
      "assert", "ctype",   "errno", "fcntl",  "getopt", "inttypes", "libgen",
      "locale", "math",    "omp",   "sched",  "signal", "stdio",    "stdlib",
      "string", "strings", "time",  "unistd", "wchar",  "dirent"};
  return Folder == "bits" || Folder == "sys" ||
         llvm::is_contained(CHeaders, llvm::sys::path::stem(Header));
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

static bool mentions(QualType Type, StringRef Word) {
  return StringRef(Type.getCanonicalType().getAsString()).contains(Word);
}

StringRef LibraryTypes::allocatorRow(QualType Allocator) {
  const CXXRecordDecl *Record =
      Allocator.isNull() ? nullptr : Allocator->getAsCXXRecordDecl();
  if (!Record)
    return "";
  std::string Name = plainName(Record);
  if (Name == "std::allocator")
    return "std::allocator";
  if (Name == "thrust::device_allocator" ||
      Name == "thrust::device_malloc_allocator")
    return "thrust::device_allocator";
  if (StringRef(Name).starts_with("thrust::") &&
      StringRef(Name).ends_with("experimental::pinned_allocator"))
    return "thrust::experimental::pinned_allocator";
  // Thrust's memory resources name their allocation function in their type.
  if (Name == "thrust::mr::stateless_resource_allocator" ||
      Name == "thrust::mr::allocator") {
    if (mentions(Allocator, "cudaMallocHost"))
      return "thrust::pinned_allocator";
    if (mentions(Allocator, "cudaMallocManaged"))
      return "thrust::universal_allocator";
    return mentions(Allocator, "cudaMalloc") ? "thrust::device_allocator" : "";
  }
  if (!isLibrary(Record) && Record->hasDefinition() &&
      Record->getNumBases() == 1)
    return allocatorRow(Record->bases_begin()->getType());
  return "";
}

void LibraryTypes::describe(LibraryType &T, const CXXRecordDecl &Record) {
  T.Name = plainName(&Record);
  T.Shape = models::shapeOf(T.Name);
  ArrayRef<TemplateArgument> Arguments;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record))
    Arguments = Instance->getTemplateArgs().asArray();
  auto TypeAt = [&](size_t Index) {
    bool IsType = Index < Arguments.size() &&
                  Arguments[Index].getKind() == TemplateArgument::Type;
    return IsType ? Arguments[Index].getAsType() : QualType();
  };
  T.Element = TypeAt(0);
  T.Second = TypeAt(1);
  if (Arguments.size() > 1 &&
      Arguments[1].getKind() == TemplateArgument::Integral &&
      Arguments[1].getAsIntegral().getActiveBits() < 48)
    T.Length = Arguments[1].getAsIntegral().getExtValue();

  StringRef Name = T.Name;
  bool IsThrusts = Name.starts_with("thrust::");
  T.IsIterator = Name.contains("iterator") || T.Shape == Shape::Iterator;
  switch (T.Shape) {
  case Shape::Iterator:
    if (T.Element.isNull())
      break;
    if (Name.ends_with("_ptr") || Name.ends_with("pointer")) {
      T.Where = Name == "thrust::device_ptr" || mentions(T.Second, "cuda_cub")
                    ? System::Device
                    : System::Host;
    } else {
      const LibraryType &Wrapped = of(T.Element);
      T.Element = Wrapped.Element;
      T.Where = Wrapped.Where;
    }
    break;
  case Shape::Generator:
    T.Where = System::Any;
    if (T.Element.isNull() || !T.Element->isIntegerType())
      T.Shape = Shape::Opaque;
    break;
  case Shape::TransformIterator: {
    T.Inner = T.Second;
    T.Second = T.Element;
    const LibraryType &Wrapped = of(T.Inner);
    T.Element = Wrapped.Element;
    T.Where = Wrapped.Where;
    if (!T.Inner->isPointerType() && !Wrapped.leadsWithPointer())
      T.Shape = Shape::Opaque;
    break;
  }
  case Shape::Vector:
    T.Where = allocatorRow(T.Second) == "thrust::device_allocator" ||
                      Name == "thrust::device_vector"
                  ? System::Device
                  : System::Host;
    if (!IsThrusts && !T.Element.isNull() && T.Element->isBooleanType())
      T.Shape = Shape::Opaque;
    break;
  case Shape::UniquePointer:
  case Shape::SharedPointer:
    if (const ArrayType *Array =
            T.Element.isNull() ? nullptr : T.Element->getAsArrayTypeUnsafe())
      T.Element = Array->getElementType();
    break;
  case Shape::Opaque:
    if (Name.ends_with("constant_iterator") ||
        Name.ends_with("discard_iterator"))
      T.Where = System::Any;
    else if (T.IsIterator && mentions(T.Type, "device_ptr"))
      T.Where = System::Device;
    else if (T.IsIterator && !IsThrusts && !mentions(T.Type, "thrust::"))
      T.Where = System::Host;
    break;
  default:
    break;
  }
  bool NeedsElement = T.Shape != Shape::Opaque && T.Shape < Shape::Function;
  if (NeedsElement && T.Element.isNull())
    T.Shape = Shape::Opaque;
}

const LibraryType &LibraryTypes::of(QualType Type) {
  if (!Type.isNull())
    Type = Type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  auto [It, IsNew] = Known.try_emplace(Type.getTypePtrOrNull());
  LibraryType &T = It->second;
  if (!IsNew || Type.isNull())
    return T;
  T.Type = Type;
  if (Type->isPointerType() && !Type->isFunctionPointerType()) {
    T.Element = Type->getPointeeType();
    T.Where = System::Host;
    T.IsIterator = true;
  } else if (const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
             Record && !Record->isInvalidDecl() && isLibrary(Record)) {
    describe(T, *Record);
  }
  return T;
}

} // namespace cudatidy::lower
