// Reads inline PTX as calls to the functions that do the same.
#include "kernel/code/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy::kernel {

using llvm::StringRef;
using models::DeviceAction;
using Argument = LibraryCall::Argument;

namespace {

struct PtxInstruction {
  DeviceAction Does;
  bool IsPredicated;
  llvm::SmallVector<StringRef> Operands;
};

} // namespace

static std::vector<PtxInstruction> split(StringRef Text) {
  constexpr StringRef Blank = " \t\r\n";
  std::vector<PtxInstruction> Found;
  for (StringRef Line : llvm::split(Text, ';')) {
    Line = Line.ltrim("{} \t\r\n").rtrim(Blank);
    while (Line.starts_with("//"))
      Line = Line.split('\n').second.ltrim("{} \t\r\n");
    bool IsPredicated = Line.starts_with("@");
    if (IsPredicated)
      Line = llvm::getToken(Line).second.ltrim(Blank);
    // A directive declares a register.
    if (Line.empty() || Line.starts_with("."))
      continue;
    PtxInstruction &I = Found.emplace_back(
        PtxInstruction{models::describeInstruction(Line), IsPredicated});
    for (StringRef Operand : llvm::split(llvm::getToken(Line).second, ','))
      if (Operand = Operand.trim("[] \t\r\n"); !Operand.empty())
        I.Operands.push_back(Operand);
  }
  return Found;
}

static bool onlyComputes(DeviceAction Does) {
  return Does == DeviceAction::Compute || Does == DeviceAction::Unpredictable ||
         Does == DeviceAction::First || Does == DeviceAction::Lane;
}

std::vector<LibraryCall> readAssembly(Draft &D, StringRef Text,
                                      llvm::ArrayRef<Argument> Operands,
                                      size_t Outputs) {
  // A number or one of the inputs; anything else is not followed.
  auto Read = [&](StringRef Operand) -> Argument {
    uint64_t Number = 0;
    bool IsInput = Operand.consume_front("%");
    if (!llvm::to_integer(Operand, Number))
      return {};
    if (!IsInput)
      return {D.constant(Word::of(Number))};
    return Number >= Outputs && Number < Operands.size() ? Operands[Number]
                                                         : Argument();
  };
  llvm::ArrayRef<Argument> Inputs = Operands.drop_front(Outputs);
  std::vector<PtxInstruction> Instructions = split(Text);
  std::vector<LibraryCall> Calls;
  auto Add = [&](DeviceAction Does,
                 llvm::ArrayRef<Argument> Arguments) -> LibraryCall & {
    LibraryCall &Call = Calls.emplace_back();
    Call.Does = Does;
    Call.Arguments.assign(Arguments);
    Call.Name = llvm::xxh3_64bits(Text);
    return Call;
  };
  auto WritesThroughInputs = [&](DeviceAction Does) {
    for (Argument &Each : Add(Does, Inputs).Arguments)
      Each = {.Value = Each.Value,
              .IsPointer = Does == DeviceAction::Fill &&
                           &Each == Calls.back().Arguments.data(),
              .IsReadOnly = false};
  };

  for (const PtxInstruction &I : Instructions) {
    llvm::SmallVector<Argument> Arguments =
        llvm::map_to_vector(I.Operands, Read);
    if (onlyComputes(I.Does))
      continue;
    if (I.Does == DeviceAction::Fill || I.Does == DeviceAction::MaySynchronize)
      WritesThroughInputs(I.Does);
    else if (I.IsPredicated || (I.Does == DeviceAction::AsyncCopy &&
                                (Arguments.size() < 3 || !Arguments[0].Value)))
      WritesThroughInputs(I.Does == DeviceAction::AsyncCopy
                              ? DeviceAction::Fill
                              : DeviceAction::MaySynchronize);
    else if (I.Does == DeviceAction::WarpCollective ||
             I.Does == DeviceAction::ReadMatrix)
      Add(I.Does, llvm::ArrayRef(Arguments).take_back());
    else
      Add(I.Does, Arguments);
  }

  // The outputs are lost already, unless they are a copy of one value.
  auto All = [&](DeviceAction Does) {
    return !Instructions.empty() &&
           llvm::all_of(Instructions, [&](const PtxInstruction &I) {
             return I.Does == Does && !I.IsPredicated;
           });
  };
  if (Outputs == 1 && All(DeviceAction::Lane))
    Add(DeviceAction::Lane, {}).Outputs = {Operands[0]};
  else if (Outputs == 1 && Inputs.size() == 1 && All(DeviceAction::First))
    Add(DeviceAction::First, Inputs).Outputs = {Operands[0]};
  return Calls;
}

} // namespace cudatidy::kernel
