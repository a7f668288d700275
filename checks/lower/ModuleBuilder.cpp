#include "lower/ModuleBuilder.h"
#include "ir/Prune.h"
#include "lower/FunctionBuilder.h"
#include "models/Table.h"
#include "models/Unmodelled.h"
#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy::lower {

static std::string absolutePath(const SourceManager &Sources, FileID File) {
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return "";
  SmallString<256> Path(Entry->getName());
  Sources.getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

Location locate(const ASTContext &Context, SourceLocation Where) {
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Where));
  return {absolutePath(Sources, File), Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset), Offset};
}

bool isStatus(QualType Type) {
  const EnumDecl *Enum = Type.isNull() ? nullptr : Type->getAsEnumDecl();
  if (!Enum || Enum->enumerators().empty() ||
      !LibraryTypes(Enum->getASTContext()).isLibrary(Enum))
    return false;
  const EnumConstantDecl *First = *Enum->enumerator_begin();
  return First->getInitVal().isZero() && models::isSuccess(First->getName());
}

bool isAnnotated(const Decl *D, StringRef Word) {
  return llvm::any_of(
      D->specific_attrs<AnnotateAttr>(),
      [&](const AnnotateAttr *A) { return A->getAnnotation() == Word; });
}

bool isForDevice(const FunctionDecl *F) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
      Method && Method->getParent()->isLambda()) {
    const auto *Mark = F->getAttr<CUDADeviceAttr>();
    const auto *Outer =
        dyn_cast<FunctionDecl>(Method->getParent()->getDeclContext());
    return (Mark && !Mark->isImplicit()) || !Outer || isForDevice(Outer);
  }
  return F->hasAttr<CUDADeviceAttr>() || F->hasAttr<CUDAGlobalAttr>();
}

bool isStaticallyInitialized(const VarDecl *V) {
  const Expr *Init = V->getInit();
  if (!Init || V->hasConstantInitialization() ||
      !V->getASTContext().getLangOpts().CPlusPlus)
    return true;
  const auto *Construct = dyn_cast<CXXConstructExpr>(Init);
  return Construct && Construct->getConstructor()->isTrivial() &&
         Construct->getNumArgs() == 0;
}

ModuleBuilder::ModuleBuilder(Sema &S, ArrayRef<std::string> UserModels,
                             Observer Checks)
    : Make(S), Context(Make.context()), Headers(Make, UserModels),
      Checks(Checks),
      // What counts is the mode in which CUDA's headers were read.
      PerThreadStream(
          Make.isMacroDefined("__CUDART_API_PER_THREAD_DEFAULT_STREAM") ||
          (!Make.isMacroDefined("CUDART_VERSION") &&
           Make.isMacroDefined("__CUDA_API_PER_THREAD_DEFAULT_STREAM"))),
      Mangler(Context.createMangleContext()) {}

std::string ModuleBuilder::CallSite::name() const {
  return Callee ? StringRef(plainName(Callee)).rtrim(':').str() : "";
}

const FunctionDecl *ModuleBuilder::definitionOf(const FunctionDecl *F) {
  if (isa<CXXDestructorDecl>(F) && F->isDefaulted())
    return F;
  // A model does what its library does as a friend or from the inside.
  auto &Language = const_cast<LangOptions &>(Context.getLangOpts());
  bool ChecksAccess = Language.AccessControl;
  Language.AccessControl = ChecksAccess && !Types.isModel(F);
  const FunctionDecl *Definition = Make.definitionOf(F);
  Language.AccessControl = ChecksAccess;
  return Definition;
}

ir::Position ModuleBuilder::position(SourceLocation Where) {
  if (Headers.contains(Where))
    Where = LibraryCall.Where;
  if (Where.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Where));
  auto [It, IsNew] = FileNames.try_emplace(File);
  if (IsNew)
    It->second = string(absolutePath(Sources, File));
  if (!It->second)
    return {};
  return {It->second, Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset), Offset};
}

static GlobalDecl asGlobalDecl(const NamedDecl *D) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    return {Constructor, Ctor_Complete};
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(D))
    return {Destructor, Dtor_Complete};
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return F->hasAttr<CUDAGlobalAttr>()
               ? GlobalDecl(F, KernelReferenceKind::Kernel)
               : GlobalDecl(F);
  return cast<VarDecl>(D);
}

/// The name of a library function's row: the C++ overloads share the C
/// function's.
static StringRef rowNameOf(const FunctionDecl *F) {
  const DeclContext *In = F->getDeclContext()->getRedeclContext();
  if (!F->getIdentifier() || !(In->isTranslationUnit() || In->isStdNamespace()))
    return "";
  StringRef Name = F->getName();
  Name.consume_front("__builtin_");
  if (Name == "cudaMallocAsync" && F->getNumParams() == 4)
    return "cudaMallocFromPoolAsync";
  return models::Table::builtIn().find(Name) ? Name : "";
}

ir::StringId ModuleBuilder::symbol(const NamedDecl *D) {
  if (ir::StringId Known = Symbols.lookup(D->getCanonicalDecl()))
    return Known;
  const auto *F = dyn_cast<FunctionDecl>(D);
  bool IsLibrary = Types.isLibrary(D);
  std::string Name = F && IsLibrary ? rowNameOf(F).str() : "";
  if (Name.empty() && !D->isInvalidDecl() && Mangler->shouldMangleDeclName(D)) {
    llvm::raw_string_ostream Out(Name);
    Mangler->mangleName(asGlobalDecl(D), Out);
  }
  if (Name.empty())
    Name = D->getNameAsString();
  // The table sees through the suffixes that CUDA's headers add to a name.
  if (const models::Function *Row = models::Table::builtIn().find(Name);
      Row && !IsLibrary && models::plainName(Name) != Name)
    Name += '\'';
  // Host and device overloads, and C's static locals, can share a name.
  while (!IsLibrary && !TakenSymbols.insert(string(Name)).second)
    Name += '\'';
  return Symbols[D->getCanonicalDecl()] = string(Name);
}

bool ModuleBuilder::hasRow(ir::StringId Symbol) const {
  const models::Function *Row = models::Table::builtIn().find(M.text(Symbol));
  return Row && Row->Does != models::Action::Unmodelled;
}

ir::StringId ModuleBuilder::function(const FunctionDecl *F) {
  if (!Types.isLibrary(F) && Requested.insert(F->getCanonicalDecl()).second)
    Pending.push_back(F);
  return symbol(F);
}

void ModuleBuilder::add(ir::Function F) {
  ir::prune(M.Functions.emplace_back(std::move(F)));
}

ir::Linkage ModuleBuilder::linkageOf(const FunctionDecl *F) const {
  if (!F->isExternallyVisible() || Types.isModel(F))
    return ir::Linkage::Internal;
  return F->isInlined() || F->isTemplateInstantiation() ? ir::Linkage::Shared
                                                        : ir::Linkage::External;
}

static ir::Storage storageOf(const VarDecl *V) {
  auto IsWritten = [](const Attr *A) { return A && !A->isImplicit(); };
  if (V->hasAttr<HIPManagedAttr>() || isAnnotated(V, "cuda_tidy_managed"))
    return ir::Storage::Managed;
  if (V->hasAttr<CUDASharedAttr>() || isAnnotated(V, "cuda_tidy_shared"))
    return V->hasExternalStorage() ? ir::Storage::DynamicShared
                                   : ir::Storage::Shared;
  if (IsWritten(V->getAttr<CUDAConstantAttr>()))
    return ir::Storage::Constant;
  if (IsWritten(V->getAttr<CUDADeviceAttr>()))
    return ir::Storage::Device;
  const auto *In =
      dyn_cast_or_null<FunctionDecl>(V->getParentFunctionOrMethod());
  bool IsInDeviceCode = In && isForDevice(In) && !In->hasAttr<CUDAHostAttr>();
  return IsInDeviceCode && V->isStaticLocal() ? ir::Storage::Device
                                              : ir::Storage::Host;
}

bool livesOutsideFrame(const VarDecl *V) {
  return V->hasGlobalStorage() ||
         (V->hasAttrs() && storageOf(V) == ir::Storage::Shared);
}

ir::StringId ModuleBuilder::global(const VarDecl *V) {
  ir::StringId Symbol = symbol(V);
  if (!Requested.insert(V->getCanonicalDecl()).second)
    return Symbol;
  const VarDecl *Definition = V->getDefinition();
  if (!Definition)
    Definition = V->getActingDefinition();
  V = Definition ? Definition : V->getMostRecentDecl();
  ir::Global G{Symbol,
               string(V->getNameAsString()),
               ir::Linkage::External,
               storageOf(V),
               position(V->getLocation()),
               Types.sizeOf(V->getType()),
               Definition != nullptr};
  if (!V->isExternallyVisible())
    G.Link = ir::Linkage::Internal;
  else if (V->isInline() || V->isStaticLocal() ||
           isTemplateInstantiation(V->getTemplateSpecializationKind()))
    G.Link = ir::Linkage::Shared;
  bool IsStatic = isStaticallyInitialized(V);
  G.IsReadOnly = IsStatic && V->getType().isConstant(Context) && V->getInit();
  if (Definition && V->getInit() && V->hasGlobalStorage() &&
      (IsStatic || !V->isStaticLocal())) {
    G.IsDynamic = !IsStatic && G.Space == ir::Storage::Host;
    G.Initializer = string((M.text(Symbol) + ".init").str());
    Pending.push_back(V);
  }
  annotate(V, V->getNameAsString());
  M.Globals.push_back(G);
  return Symbol;
}

ir::StringId ModuleBuilder::guardOf(const VarDecl *V) {
  ir::StringId Symbol = string((M.text(symbol(V)) + ".guard").str());
  if (TakenSymbols.insert(Symbol).second)
    M.Globals.push_back(
        {Symbol,
         0,
         V->isExternallyVisible() ? ir::Linkage::Shared : ir::Linkage::Internal,
         ir::Storage::Host,
         {},
         1,
         true});
  return Symbol;
}

ir::StringId ModuleBuilder::classSymbol(const RecordDecl *Record) {
  if (ir::StringId Known = Symbols.lookup(Record->getCanonicalDecl()))
    return Known;
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Mangler->mangleCanonicalTypeName(Context.getCanonicalTagType(Record), Out);
  // Two programs may each have a class of this name.
  Out << '@'
      << llvm::sys::path::stem(M.text(position(Record->getLocation()).File));
  return Symbols[Record->getCanonicalDecl()] = string(Name);
}

static bool isSealed(const CXXRecordDecl *Record) {
  auto Opens = [](const Decl *D) {
    const auto *Inner = dyn_cast<CXXRecordDecl>(D);
    return isa<FriendDecl, FunctionTemplateDecl>(D) ||
           (isa<FieldDecl>(D) && D->getAccess() != AS_private) ||
           (Inner && Inner->isCompleteDefinition() && !Inner->isCLike());
  };
  return Record->getTemplateSpecializationKind() != TSK_ImplicitInstantiation &&
         llvm::none_of(Record->decls(), Opens) &&
         Record->forallBases(
             [](const CXXRecordDecl *Base) { return Base->field_empty(); });
}

size_t ModuleBuilder::classIndex(const CXXRecordDecl *Record) {
  auto [It, IsNew] =
      ClassIndices.try_emplace(Record->getCanonicalDecl(), M.Classes.size());
  size_t Index = It->second;
  if (!IsNew)
    return Index;
  ir::Class C{classSymbol(Record), string(Record->getNameAsString())};
  for (const CXXMethodDecl *Method : Record->methods())
    if (!Method->isDefined() && !Method->isConst() &&
        !Method->isPureVirtual() && Method->isUserProvided() &&
        !Method->isImplicitlyInstantiable() &&
        !isa<CXXDestructorDecl>(Method) && !Method->isInvalidDecl() &&
        // A private copy that is never defined is the old way to delete it.
        !(Method->getAccess() == AS_private && Method->getNumParams() == 1 &&
          Method->getParamDecl(0)
                  ->getType()
                  .getNonReferenceType()
                  ->getAsCXXRecordDecl() == Record))
      C.UnseenWriters.push_back(symbol(Method));
  C.IsSealed = isSealed(Record);
  M.Classes.push_back(std::move(C));
  return Index;
}

void ModuleBuilder::annotate(const Decl *D, const Twine &Name) {
  for (const auto *A : D->specific_attrs<AnnotateAttr>())
    if (StringRef Space = A->getAnnotation();
        Space.consume_front("cuda_tidy: "))
      if (ir::Annotation New{string(Name.str()), string(Space)};
          !llvm::is_contained(M.Annotations, New))
        M.Annotations.push_back(New);
}

ir::StringId ModuleBuilder::memberKey(const FieldDecl *Field) {
  const RecordDecl *Record = Field->getParent();
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Record->isLambda() || Record->isUnion() || Types.isLibrary(Record) ||
      Types.isModel(Record) ||
      !Field->getType()->getBaseElementTypeUnsafe()->isPointerType())
    return 0;
  // A struct has the same symbol in C as in C++.
  ir::StringId Symbol =
      Class ? M.Classes[classIndex(Class)].Symbol : classSymbol(Record);
  std::string Key = (M.text(Symbol) + "." + Field->getName()).str();
  annotate(Field, Key);
  return string(Key);
}

int64_t ModuleBuilder::baseOffset(const CXXRecordDecl *Whole,
                                  const CXXRecordDecl *Base) const {
  CXXBasePaths Paths;
  if (!Whole->isDerivedFrom(Base, Paths))
    return 0;
  CharUnits Offset;
  for (const CXXBasePathElement &Step : Paths.front()) {
    const CXXRecordDecl *Next = Step.Base->getType()->getAsCXXRecordDecl();
    Offset = Step.Base->isVirtual()
                 ? Context.getASTRecordLayout(Whole).getVBaseClassOffset(Next)
                 : Offset + Context.getASTRecordLayout(Step.Class)
                                .getBaseClassOffset(Next);
  }
  return Offset.getQuantity();
}

ir::StringId ModuleBuilder::virtualTable(const CXXRecordDecl *Record) {
  size_t Index = classIndex(Record);
  if (!Requested.insert(Record->getCanonicalDecl()).second)
    return M.Classes[Index].Symbol;
  std::vector<ir::VirtualEntry> Entries;
  CXXFinalOverriderMap Overriders;
  Record->getFinalOverriders(Overriders);
  for (const auto &[Method, BySubobject] : Overriders) {
    const CXXMethodDecl *Final = BySubobject.begin()->second.front().Method;
    if (BySubobject.size() == 1 && !Final->isPureVirtual())
      Entries.push_back({symbol(Method), function(Final),
                         baseOffset(Record, Final->getParent())});
  }
  for (const CXXBaseSpecifier &Base : Record->vbases()) {
    const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
    Entries.push_back({classSymbol(Class), 0, baseOffset(Record, Class)});
  }
  M.Classes[Index].Virtuals = std::move(Entries);
  return M.Classes[Index].Symbol;
}

/// As the initializer of a global that nothing else uses.
void ModuleBuilder::runBeforeMain(const FunctionDecl *F) {
  ir::Global Marker{string((M.text(symbol(F)) + ".constructor").str()),
                    0,
                    ir::Linkage::Internal,
                    ir::Storage::Host,
                    position(F->getLocation()),
                    1,
                    true};
  Marker.IsDynamic = true;
  Marker.Initializer = string((M.text(Marker.Symbol) + ".init").str());
  M.Globals.push_back(Marker);
  add(FunctionBuilder(*this).initializer(F, Marker.Initializer));
}

void ModuleBuilder::showWrittenBodies(const Decl *D) {
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    D = Template->getTemplatedDecl();
  if (const auto *F = dyn_cast_or_null<FunctionDecl>(D);
      F && F->doesThisDeclarationHaveABody())
    Checks.OnFunction(*F);
  else if (const auto *Class = dyn_cast_or_null<CXXRecordDecl>(D);
           Class && Class->isTemplated())
    for (const Decl *Member : Class->decls())
      showWrittenBodies(Member);
}

// An instantiation is lowered only once the project's code names it. Those that
// only a library's body reaches exist in some front ends and not in others.
void ModuleBuilder::collect(const Decl *D) {
  if (D->isInvalidDecl() || D->isImplicit() || D->getLocation().isInvalid() ||
      Context.getSourceManager().isInSystemHeader(D->getLocation()))
    return;
  showWrittenBodies(D);
  if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    for (const FunctionDecl *F : Template->specializations())
      if (F->getTemplateSpecializationKind() ==
          TSK_ExplicitInstantiationDefinition)
        function(F);
  } else if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    bool OnlyIfCalled = isForDevice(F) && !F->hasAttr<CUDAGlobalAttr>() &&
                        !isa<CXXMethodDecl>(F) &&
                        linkageOf(F) != ir::Linkage::External;
    if (F->doesThisDeclarationHaveABody() && !F->isTemplated() && !OnlyIfCalled)
      function(F);
    if (F->doesThisDeclarationHaveABody() && F->hasAttr<ConstructorAttr>())
      runBeforeMain(F);
  } else if (const auto *V = dyn_cast<VarDecl>(D)) {
    if (!V->isTemplated() && V->isThisDeclarationADefinition() &&
        (V->isExternallyVisible() || !isStaticallyInitialized(V)))
      global(V);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(
                 D) &&
             !D->isTemplated()) {
    collect(cast<DeclContext>(D)->decls());
  }
}

void ModuleBuilder::collect(DeclContext::decl_range Declarations) {
  // Instantiating adds declarations, so the list is taken first.
  for (const Decl *D : llvm::to_vector(Declarations))
    collect(D);
}

ir::Module ModuleBuilder::build(bool ProjectInPreamble) {
  const SourceManager &Sources = Context.getSourceManager();
  M.Source = absolutePath(Sources, Sources.getMainFileID());
  M.ThrustVersion = Make.macroValue("THRUST_VERSION");
  collect(Context.getTranslationUnitDecl()->noload_decls());
  for (size_t ClassesDone = 0; !Pending.empty();) {
    for (; !Pending.empty(); Pending.pop_front()) {
      if (const auto *V = dyn_cast<VarDecl>(Pending.front()))
        add(FunctionBuilder(*this).initializer(
            V, string((M.text(symbol(V)) + ".init").str())));
      else if (std::optional<ir::Function> F = FunctionBuilder(*this).function(
                   cast<FunctionDecl>(Pending.front())))
        add(std::move(*F));
    }
    // Listing a precompiled header would load every library declaration in it.
    // The classes that the file uses are enough to know their members' spaces.
    std::vector<const Decl *> Used(ProjectInPreamble ? M.Classes.size() : 0);
    for (auto [Record, Index] : ClassIndices)
      if (Index < Used.size())
        Used[Index] = cast<CXXRecordDecl>(Record)->getDefinition();
    for (; ClassesDone < Used.size(); ++ClassesDone)
      if (Used[ClassesDone] &&
          !isa<ClassTemplateSpecializationDecl>(Used[ClassesDone]))
        collect(Used[ClassesDone]);
  }
  M.TestsArch = Context.getLangOpts().CUDA && Arch.anywhere();
  return std::move(M);
}

ir::Module lower(Sema &S, bool ProjectInPreamble,
                 ArrayRef<std::string> UserModels, Observer Checks) {
  return ModuleBuilder(S, UserModels, Checks).build(ProjectInPreamble);
}

} // namespace cudatidy::lower
