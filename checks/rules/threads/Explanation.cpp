#include "threads/Explanation.h"
#include "ir/Limits.h"
#include "kernel/run/Inputs.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

using kernel::Party;
using kernel::Verdict;

/// As many of Parts as Shape has axes.
static std::string join(const Witness::Extent &Parts,
                        const Witness::Extent &Shape,
                        llvm::StringRef Separator) {
  std::string Text = std::to_string(Parts[0]);
  for (unsigned Axis = 1; Axis < (Shape[2] > 1   ? 3
                                  : Shape[1] > 1 ? 2
                                                 : 1);
       ++Axis)
    Text += (Separator + llvm::Twine(Parts[Axis])).str();
  return Text;
}

static std::string indexText(const Witness::Extent &Index,
                             const Witness::Extent &Shape) {
  std::string Text = join(Index, Shape, ", ");
  return Shape[1] > 1 || Shape[2] > 1 ? "(" + Text + ")" : Text;
}

static Witness::Thread indicesOf(const Verdict &V, const Party &P) {
  return {P.Block, kernel::Geometry{.Block = V.Launch.Block}.indexOf(P.Thread)};
}

std::string threadOf(const Verdict &V, const Party &P) {
  std::string Text =
      "thread " + indexText(indicesOf(V, P).ThreadIndex, V.Launch.Block);
  if (P.Block != Witness::Extent() ||
      V.distance() == kernel::Distance::OtherBlock)
    Text += " of block " + indexText(P.Block, V.Launch.Grid);
  return Text;
}

llvm::StringRef verbOf(const Party &P) {
  constexpr llvm::StringRef Verbs[] = {"reads", "writes", "atomically updates"};
  return Verbs[static_cast<size_t>(P.Does)];
}

static const engine::Routine &routineOf(const Verdict &V) {
  return *V.Kernel->Frames[V.Kernel->Steps[V.Here.At].Frame].Function;
}

static ir::Operand addressOf(const Verdict &V) {
  const kernel::Step &S = V.Kernel->Steps[V.Here.At];
  llvm::ArrayRef<ir::Operand> Operands = routineOf(V).F->operands(*S.Source);
  size_t Index =
      S.Does == kernel::Do::Copy && V.Here.Does == kernel::AccessKind::Read;
  return Index < Operands.size() ? Operands[Index] : ir::Operand();
}

static llvm::StringRef plainNameOf(const Verdict &V) {
  return V.Memory.Name.empty() ? routineOf(V).M->text(addressOf(V).Text)
                               : V.Memory.Name;
}

int64_t elementSizeOf(const Verdict &V) {
  const ir::Function &F = *routineOf(V).F;
  ir::Register Address = addressOf(V).Value;
  bool IsMember = false;
  for (const ir::Instruction &I : llvm::reverse(F.Body)) {
    if (!Address || I.Result != Address)
      continue;
    if (I.Op == ir::Opcode::Index && IsMember && I.Number > 0)
      return I.Number;
    if (I.Op != ir::Opcode::Field)
      break;
    IsMember = true;
    Address = F.operands(I).front().Value;
  }
  return V.Size;
}

std::string memoryOf(const Verdict &V) {
  llvm::StringRef Name = plainNameOf(V);
  return Name.empty() ? "a buffer" : ("'" + Name + "'").str();
}

std::string elementOf(const Verdict &V) {
  if (V.Offset == 0 && V.Memory.Size == V.Size)
    return memoryOf(V);
  if (!V.Offset)
    return "an element of " + memoryOf(V);
  bool IsWhole = V.Size && *V.Offset % V.Size == 0;
  return (IsWhole ? "element " + std::to_string(llvm::divideFloorSigned(
                                     *V.Offset, elementSizeOf(V)))
                  : "byte " + std::to_string(*V.Offset)) +
         " of " + memoryOf(V);
}

std::string maskOf(const Verdict &V) {
  return "0x" + llvm::utohexstr(V.Mask, /*LowerCase=*/true);
}

/// Code with no place of its own, or a model's, has that of its call.
static std::pair<uint32_t, const ir::Instruction *>
inUserCode(const kernel::Code &Kernel, uint32_t Frame,
           const ir::Instruction *At) {
  for (; Frame && (!At->Where.Line || Kernel.Frames[Frame].Function->F->Kind ==
                                          ir::FunctionKind::Glue);
       Frame = Kernel.Frames[Frame].Caller)
    At = Kernel.Frames[Frame].Call;
  return {Frame, At};
}

static std::pair<uint32_t, const ir::Instruction *> inUserCode(const Verdict &V,
                                                               const Party &P) {
  const kernel::Step &S = V.Kernel->Steps[P.At];
  return inUserCode(*V.Kernel, S.Frame, S.Source);
}

Location placeOf(const Verdict &V, const Party &P) {
  auto [Frame, At] = inUserCode(V, P);
  const engine::Routine &In = *V.Kernel->Frames[Frame].Function;
  return In.M->locate(At->Where.Line ? At->Where : In.F->Where);
}

static std::string functionOf(const Verdict &V, uint32_t Frame) {
  const engine::Routine &In = *V.Kernel->Frames[Frame].Function;
  return In.M->text(In.F->Name).str();
}

Explanation::Explanation(const CheckInfo &Info, const Verdict &V,
                         const Party &At, const llvm::Twine &Message)
    : V(V), At(At),
      Made{placeOf(V, At), Info.Name.str(),
           V.NeedsUnseenCaller ? Severity::Remark : Severity::Warning,
           Message.str(), functionOf(V, inUserCode(V, At).first)} {
  noteCalls(At);
  Witness &Shown = Made.Replayed.emplace(V.Launch);
  Shown.Threads = {indicesOf(V, At)};
  for (const Party &Other : {V.Here, V.There.value_or(V.Here)})
    if (!llvm::is_contained(Shown.Threads, indicesOf(V, Other)))
      Shown.Threads.push_back(indicesOf(V, Other));
  if (V.Size) {
    Shown.Memory = plainNameOf(V);
    Shown.Offset = V.Offset.value_or(0);
  }
}

void Explanation::noteCalls(const Party &P) {
  uint32_t Frame = inUserCode(V, P).first;
  for (unsigned Shown = 0; Frame && Shown < limits::CallsShown; ++Shown) {
    const kernel::Frame &Inner = V.Kernel->Frames[Frame];
    auto [Outer, Call] = inUserCode(*V.Kernel, Inner.Caller, Inner.Call);
    Note N{V.Kernel->Frames[Outer].Function->M->locate(Call->Where),
           "in '" + functionOf(V, Frame) + "', called here"};
    if (!llvm::is_contained(Made.Notes, N))
      Made.Notes.push_back(N);
    Frame = Outer;
  }
}

Explanation &Explanation::note(const Party &P, const llvm::Twine &Message) {
  Made.Notes.push_back({placeOf(V, P), Message.str()});
  noteCalls(P);
  return *this;
}

Explanation &Explanation::memory() {
  if (V.Memory.Declared.Line && V.Memory.Size && !V.Memory.IsDynamicShared)
    Made.Notes.push_back(
        {V.Memory.Declared,
         "its " + std::to_string(*V.Memory.Size) + " bytes are " +
             (V.Id < V.Kernel->Objects.size() ? "declared here"
                                              : "allocated here")});
  return *this;
}

Explanation &Explanation::fix(const std::optional<Edit> &Certain) {
  if (Certain)
    Made.Fix = {*Certain};
  return *this;
}

static std::string describe(const Witness &W) {
  auto Count = [](const Witness::Extent &Shape, const std::string &Noun) {
    return join(Shape, Shape, " x ") + " " + Noun +
           (Shape == Witness::Extent{1, 1, 1} ? "" : "s");
  };
  std::string Text = Count(W.Grid, "block") + " of " + Count(W.Block, "thread");
  llvm::ListSeparator Comma;
  if (!W.Arguments.empty())
    Text += ", and ";
  for (const Witness::Argument &A :
       llvm::ArrayRef(W.Arguments).take_front(limits::ArgumentsShown))
    Text +=
        llvm::StringRef(Comma).str() + A.Name + " = " + std::to_string(A.Value);
  return W.Arguments.size() > limits::ArgumentsShown ? Text + ", ..." : Text;
}

KernelFinding Explanation::advise(const llvm::Twine &Advice,
                                  const std::string &Cause) {
  const engine::Routine &Kernel = V.Kernel->kernel();
  if (V.LaunchedAt)
    Made.Notes.push_back(
        {*V.LaunchedAt, "launched here, with " + describe(V.Launch)});
  else
    Made.Notes.push_back({Kernel.M->locate(Kernel.F->Where),
                          "no launch was followed, so this was replayed with " +
                              describe(V.Launch)});
  Made.Notes.push_back(
      {Made.Fix.empty() ? Made.Where : Made.Fix.front().Where, Advice.str()});
  return {std::move(Made), Cause};
}

} // namespace cudatidy
