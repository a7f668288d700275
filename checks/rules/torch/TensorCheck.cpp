#include "torch/TensorCheck.h"
#include "check/Wording.h"

namespace cudatidy {

using namespace engine;

void TensorCheck::onRun(ProgramPoint *) {
  Tensors.clear();
  ThreadState = {};
  startRun();
}

void TensorCheck::onCall(const LibraryCall &C, ProgramPoint &Now) {
  llvm::StringRef Kind = C.Row->Name;
  if (!Kind.consume_front("tensor."))
    return onOtherCall(C, Now);
  if (Arguments A = C.Arguments; Kind == "data") {
    ThreadState = A[6].Raw;
    if (RegionId Block = Now.describe(A[1].Raw).Id)
      Tensors[Block] = {C.At,     quoted(A[0].Text, "a tensor"),
                        A[2].Raw, A[3].Raw,
                        A[4].Raw, A[5].Raw};
  }
  onNote(Kind, C.At, C.Arguments, Now);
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

Report TensorCheck::reportOnce(Site At, const llvm::Twine &Message,
                               ProgramPoint &Now) {
  At = At.inUserCode();
  std::pair Function(At.location().File,
                     At.module().text(At.function().Name).str());
  if (ReportedIn.contains(Function) || !Now.canHold(Always))
    return Report(nullptr);
  ReportedIn.insert(Function);
  return report(At, Message);
}

std::string describeKernel(const Launch &L) {
  if (!L.Kernel)
    return "this kernel";
  std::string Name = L.Kernel->M->text(L.Kernel->F->Name).str();
  return L.Kernel->F->Kind == ir::FunctionKind::Glue ? Name
                                                     : "kernel '" + Name + "'";
}

} // namespace cudatidy
