#include "torch/TensorCheck.h"
#include "check/Wording.h"

namespace cudatidy {

using namespace engine;

void TensorCheck::onRun(ProgramPoint *Now) {
  if (ProgramPoint *Ended = std::exchange(Point, Now); Ended && !Now)
    endRun(*Ended);
  Tensors.clear();
  ThreadState = {};
  startRun();
}

void TensorCheck::onCall(const LibraryCall &C, ProgramPoint &Now) {
  if (llvm::StringRef Kind = C.Row->Name; Kind.consume_front("tensor.")) {
    if (Arguments A = C.Arguments; Kind == "data") {
      ThreadState = A[9].Raw;
      if (RegionId Block = Now.describe(A[1].Raw).Id)
        Tensors[Block] = {C.At,     A[0].Text, quoted(A[0].Text, "a tensor"),
                          A[2].Raw, A[3].Raw,  A[4].Raw,
                          A[5].Raw, A[6].Raw,  A[7].Raw,
                          A[8].Raw};
    }
    return onNote(Kind, C.At, C.Arguments, Now);
  }
  using enum models::Action;
  if (llvm::is_contained({Copy, Fill, Compute}, C.Row->Does)) {
    const Pointer *On = C.find(models::Role::Stream);
    // The engine keeps a handle's stream at its start.
    const Pointer *Handle = C.find(models::Role::Handle);
    Pointer Default = Now.describe(Handle ? Now.load(Handle->Raw, PointerSize)
                                          : Value::of(0));
    TensorWork W{C.At, callName(C.Row->Name), On ? *On : Default, {}, C.Row};
    for (const Pointer &P : C.Arguments)
      if (!models::isPageable(P.Kind))
        W.Blocks.append(blocksOf(P.Raw, Now));
    if (!W.Blocks.empty())
      onWork(W, Now);
  }
  onOtherCall(C, Now);
}

void TensorCheck::onLaunch(const Launch &L, ProgramPoint &Now) {
  if (llvm::SmallVector<RegionId> Blocks = blocksOf(L, Now); !Blocks.empty())
    onWork({L.At, describeKernel(L), L.OnStream, std::move(Blocks)}, Now);
}

const OpenTensor *TensorCheck::tensorIn(RegionId Block) const {
  auto It = Tensors.find(Block);
  return It == Tensors.end() ? nullptr : &It->second;
}

llvm::SmallVector<RegionId> TensorCheck::blocksOf(Value V,
                                                  ProgramPoint &Now) const {
  llvm::SmallVector<RegionId> Blocks;
  if (Tensors.empty())
    return Blocks;
  for (const Term &T : Now.values().terms(V)) {
    const Symbol &S = Now.values().symbol(T.Symbol);
    if (tensorIn(S.Region))
      Blocks.push_back(S.Region);
    else if (S.Kind == Symbol::Choice)
      for (Value Side : {S.A, S.B})
        Blocks.append(blocksOf(Side, Now));
  }
  return Blocks;
}

llvm::SmallVector<RegionId> TensorCheck::blocksOf(const Launch &L,
                                                  ProgramPoint &Now) const {
  llvm::SmallVector<RegionId> Blocks;
  if (Tensors.empty())
    return Blocks;
  for (Value V : L.Passed) {
    Blocks.append(blocksOf(V, Now));
    const Symbol *Address = Now.values().loneSymbol(V);
    if (Address && Now.region(Address->Region).Kind == Space::Stack)
      if (const Object *Copy = Now.get<Memory>().find(Address->Region))
        for (const Cell &Member : Copy->Bytes.cells())
          Blocks.append(blocksOf(Member.Holds, Now));
  }
  return Blocks;
}

Value TensorCheck::read(const OpenTensor &T, LifeField Field,
                        ProgramPoint &Now) {
  const Object *Life = Now.get<Memory>().find(Now.describe(T.Life).Id);
  return Life && !Life->HasEscaped
             ? Now.load(T.Life.plus(PointerSize * int64_t(Field)), PointerSize)
             : Value();
}

Value TensorCheck::read(ThreadField Field, ProgramPoint &Now) const {
  return Now.load(ThreadState.plus(PointerSize * int64_t(Field)), PointerSize);
}

/// A lambda, as in each arm of a dispatch, belongs to the function around it.
static Site outsideLambdas(Site At) {
  At = At.inUserCode();
  while (At.In->Caller &&
         At.module().text(At.function().Name).ends_with("operator()"))
    At = At.In->Caller.inUserCode();
  return At;
}

Report TensorCheck::reportOnce(const Remark &R, ProgramPoint &Now) {
  Site Around = outsideLambdas(R.At);
  std::pair Function(Around.location().File,
                     Around.module().text(Around.function().Name).str());
  Location Cause = (R.Cause ? R.Cause : R.At).location();
  auto Known = ReportedIn.find(Function);
  if (Known != ReportedIn.end()) {
    auto &[First, Message, Causes] = Known->second;
    if (!Causes.contains(Cause) && Now.canHold(Always)) {
      Causes.insert(Cause);
      First.extend(Message + " (and " + llvm::Twine(Causes.size() - 1) +
                       " more in this function)",
                   Cause, R.Detail.empty() ? "also here" : "also, " + R.Detail);
    }
    return Causes.contains(Cause) ? First : Report(nullptr);
  }
  Report Made = report(R.At, R.Message);
  if (Made)
    ReportedIn.try_emplace(Function, Reported{Made, R.Message, {Cause}});
  return Made.note(R.Cause, R.Detail).advise(R.Advice);
}

Site outermost(Site At) {
  while (At.In->Caller)
    At = At.In->Caller;
  return At;
}

llvm::StringRef nameOfType(Value Type, ProgramPoint &Now) {
  static constexpr llvm::StringRef Names[] = {
      "uint8",   "int8",    "int16",     "int32",     "int64",      "float16",
      "float32", "float64", "complex32", "complex64", "complex128", "bool",
      "qint8",   "quint8",  "qint32",    "bfloat16"};
  Values &V = Now.values();
  for (auto [Number, Name] : llvm::enumerate(Names))
    if (V.decide(V.equal(Type, Value::of(int64_t(Number))), Now.path()) == true)
      return Name;
  return Type.isConstant() ? "another type" : "";
}

std::string describeKernel(const Launch &L) {
  if (!L.Kernel)
    return "this kernel";
  std::string Name = L.Kernel->M->text(L.Kernel->F->Name).str();
  return L.Kernel->F->Kind == ir::FunctionKind::Glue ? Name
                                                     : "kernel '" + Name + "'";
}

} // namespace cudatidy
