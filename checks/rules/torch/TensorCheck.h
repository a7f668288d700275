// What the checks of PyTorch extensions share: they hear the model's notes
// (models/headers/torch-*.h), and know which blocks belong to tensors.
#pragma once

#include "check/Check.h"
#include <map>
#include <set>

namespace cudatidy {

/// A tensor whose pointer or accessor the extension has taken.
struct OpenTensor {
  engine::Site At;
  /// As it is written there, and the same in quotes.
  llvm::StringRef Text;
  std::string Name;
  engine::Value Life, IsDense, StridesFrom, DeviceKind, DeviceIndex;
  /// The number of the argument whose GPU it is on, or a Placement.
  engine::Value PlacedBy;
  engine::Value Type;
};

enum Placement : int8_t { CurrentWithNoGuard = -2, CurrentUnderGuard = -3 };
/// The members of the model's `life` and `thread_state`.
enum class LifeField : uint8_t { Uses, IsUnwritten, MayBeOriginal, Home };
enum class ThreadField : uint8_t { Guards, HasUnguardedStream };
/// Where the sizes of a shape come from.
enum class ExtentSource : uint8_t { Elsewhere, Caller, Data };

/// A launch, or a library call that queues work.
struct TensorWork {
  engine::Site At;
  /// "kernel 'scale'", "cudaMemsetAsync".
  std::string Name;

  engine::Pointer Stream;
  /// Those of its tensors. There is at least one.
  llvm::SmallVector<engine::RegionId> Blocks;
  /// Null for a launch.
  const models::Function *Row = nullptr;
};

class TensorCheck : public Check {
public:
  using Check::Check;

  void onRun(engine::ProgramPoint *Now) final;
  void onCall(const engine::LibraryCall &C, engine::ProgramPoint &Now) final;
  void onLaunch(const engine::Launch &L, engine::ProgramPoint &Now) override;

protected:
  using Arguments = llvm::ArrayRef<engine::LibraryCall::Argument>;
  virtual void startRun() {}
  virtual void endRun(engine::ProgramPoint &) {}
  /// Kind is the name of the model's row, without "tensor.".
  virtual void onNote(llvm::StringRef /*Kind*/, engine::Site, Arguments,
                      engine::ProgramPoint &) {}
  virtual void onOtherCall(const engine::LibraryCall &,
                           engine::ProgramPoint &) {}
  virtual void onWork(const TensorWork &, engine::ProgramPoint &) {}

  const std::map<engine::RegionId, OpenTensor> &tensors() const {
    return Tensors;
  }
  /// Null for a block that is no tensor's.
  const OpenTensor *tensorIn(engine::RegionId Block) const;
  /// The blocks of tensors that V may point into.
  llvm::SmallVector<engine::RegionId> blocksOf(engine::Value V,
                                               engine::ProgramPoint &Now) const;
  /// The same for a kernel's arguments, and for the members of those.
  llvm::SmallVector<engine::RegionId> blocksOf(const engine::Launch &L,
                                               engine::ProgramPoint &Now) const;

  /// Unknown for a tensor that code with no model may have kept.
  static engine::Value read(const OpenTensor &T, LifeField Field,
                            engine::ProgramPoint &Now);
  engine::Value read(ThreadField Field, engine::ProgramPoint &Now) const;

  struct Remark {
    engine::Site At;
    std::string Message;
    llvm::StringRef Advice;
    /// What tells it from the others in its function, if that is not At.
    engine::Site Cause = {};
    /// The note at Cause.
    std::string Detail = "";
  };
  /// A function gets one finding, in which the later ones become notes.
  Report reportOnce(const Remark &R, engine::ProgramPoint &Now);

private:
  struct Reported {
    Report First;
    std::string Message;
    std::set<Location> Causes;
  };

  engine::ProgramPoint *Point = nullptr;
  std::map<engine::RegionId, OpenTensor> Tensors;
  engine::Value ThreadState;
  std::map<std::pair<std::string, std::string>, Reported> ReportedIn;
};

/// "kernel 'scale'", or the library call that launches one.
std::string describeKernel(const engine::Launch &L);
/// The place, in the function where the run began, that leads to At.
engine::Site outermost(engine::Site At);
/// "float32" for a number of c10::ScalarType. Empty where the path does not
/// say.
llvm::StringRef nameOfType(engine::Value Type, engine::ProgramPoint &Now);

} // namespace cudatidy
