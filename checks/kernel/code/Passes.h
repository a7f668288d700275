// The passes that prepare a kernel, in the order in which they run.
#pragma once

#include "kernel/code/Code.h"

namespace cudatidy::kernel {

/// Code in which each register is still written by one step, or is a variable.
struct Draft : Code {
  /// The value of each register that is the same in every thread and run.
  llvm::DenseMap<Register, Word> Known;
  std::vector<bool> IsVariable;

  Register newRegister(bool Variable = false) {
    IsVariable.push_back(Variable);
    return RegisterCount++;
  }
  Register constant(const Word &W) {
    Known[RegisterCount] = W;
    return newRegister();
  }
  bool isParameter(Register R) const {
    return R && R <= kernel().F->Parameters.size();
  }

  /// Visits each register that S reads.
  template <typename Visitor> void forEachUse(Step &S, Visitor Visit) {
    for (Register *R : {&S.A, &S.B, &S.C})
      if (*R)
        Visit(*R);
    if (S.Does == Do::Library)
      for (auto *List : {&Calls[S.Number].Arguments, &Calls[S.Number].Outputs})
        for (LibraryCall::Argument &Each : *List)
          Visit(Each.Value);
  }
};

std::optional<Draft> inlineCalls(const engine::Program &P,
                                 const engine::Routine &Kernel);
/// The calls that one `asm` instruction stands for. Operands has its outputs,
/// then its inputs.
std::vector<LibraryCall>
readAssembly(Draft &D, llvm::StringRef Text,
             llvm::ArrayRef<LibraryCall::Argument> Operands, size_t Outputs);
/// Moves to registers the locals whose addresses go nowhere, and lays out the
/// rest.
void promoteLocals(Draft &D);
void describeAccesses(Draft &D);
void describeBranches(Draft &D);
void describeLoops(Draft &D);
void describeUses(Draft &D);
/// Lets registers that are never live together be one, and drops idle steps.
void allocateRegisters(Draft &D);

} // namespace cudatidy::kernel
