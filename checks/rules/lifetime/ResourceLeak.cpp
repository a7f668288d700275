#include "check/Check.h"
#include "check/Wording.h"
#include "lifetime/InvertedGuard.h"
#include "program/Slots.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy {

using namespace engine;

namespace {

class ResourceLeakCheck : public Check {
public:
  using Check::Check;

  void onLeak(const Leak &L, ProgramPoint &) override {
    const Region &Block = *L.Block;
    if (L.Why != Leak::Overwritten && Forgotten.contains(Block.Origin.At))
      return;
    std::string Name =
        quoted(L.MadeAt.In == Block.Origin.In ? Block.Name : "", "this call");
    std::string Release = "call " + Block.MadeBy->ReleasedBy;
    const Region *Elsewhere = L.MadeAt.In == Block.Origin.In ? nullptr : &Block;
    Site At = L.At;
    switch (L.Why) {
    case Leak::Overwritten:
      report(At, quoted(Block.Name, "the pointer") +
                     " is overwritten while it holds the only reference to " +
                     describe(Block.Kind) + ", which leaks")
          .origin(&Block)
          .advise(Release + " on it first, or make only one of the two");
      return;
    case Leak::InLoop:
      report(L.MadeAt, Name + " leaks " + describe(Block.Kind) +
                           " in each iteration of a loop")
          .origin(Elsewhere)
          .advise(Release +
                  " in each iteration, or make it once before the loop");
      return;
    case Leak::Destroyed:
      report(Block.Origin, quoted(Block.Name, "this call") + " leaks " +
                               describe(Block.Kind) + ": '" +
                               At.module().text(At.function().Name) +
                               "' does not release it")
          .advise(Release + " on it in the destructor",
                  At.module().locate(At.function().Where));
      return;
    case Leak::Dropped:
      report(At, "'" + At.module().text(At.function().Name) + "' replaces " +
                     quoted(Block.Name, "a member") +
                     " without releasing it, so " + describe(Block.Kind) +
                     " leaks")
          .origin(&Block)
          .advise(Release + " on the old value first");
      return;
    case Leak::AtReturn:
      report(L.MadeAt, Name + " leaks " + describe(Block.Kind) + " when '" +
                           At.module().text(At.function().Name) + "' returns")
          .origin(Elsewhere)
          .note(At.At && At.At->Op == ir::Opcode::Return && At.At->Where.Line
                    ? At.location()
                    : Location(),
                "nothing points to it after this return")
          .advise(
              Release +
              " before returning, or give it an owner whose destructor does");
      return;
    }
  }

  void onForgottenMember(const ForgottenMember &F) override {
    const FlowGraph::Call &Made = *F.MadeBy;
    Forgotten.insert(Made.At);
    const ir::Module &M = *F.Releaser->M;
    Activation In{Made.In};
    std::string Releaser = quoted(M.text(F.Releaser->F->Name), "");
    report({&In, Made.At},
           quoted(nameOf(*F.Member), "") + " leaks " + describe(Made.Kind) +
               ": no function releases it, not even " + Releaser)
        .advise("call " + Made.Row->ReleasedBy + " on it in " + Releaser,
                M.locate(F.Releaser->F->Where));
  }

private:
  /// The allocations that nothing releases, which are reported before any run.
  llvm::DenseSet<const ir::Instruction *> Forgotten;
};

} // namespace

const CheckDefinition checks::ResourceLeak = {
    {"cuda-resource-leak", Level::Bug,
     "CUDA's memory, a stream, an event or a handle is lost without being "
     "released.",
     /*RestsOnAbsence=*/true},
    create<ResourceLeakCheck>,
    nullptr,
    nullptr,
    judgeInvertedGuards};

} // namespace cudatidy
