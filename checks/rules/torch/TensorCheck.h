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
  /// In quotes, as it is written there.
  std::string Name;
  engine::Value Life, IsDense, StridesFrom, DeviceIndex;
};

/// The members of the model's `life` and `thread_state`.
enum class LifeField : uint8_t { Uses, IsUnwritten, MayBeOriginal, Home };
enum class ThreadField : uint8_t { Guards, HasUnguardedStream };
/// Where the sizes of a shape come from.
enum class ExtentSource : uint8_t { Elsewhere, Caller, Data };

class TensorCheck : public Check {
public:
  using Check::Check;

  void onRun(engine::ProgramPoint *) final;
  void onCall(const engine::LibraryCall &C, engine::ProgramPoint &Now) final;

protected:
  using Arguments = llvm::ArrayRef<engine::LibraryCall::Argument>;
  virtual void startRun() {}
  /// Kind is the name of the model's row, without "tensor.".
  virtual void onNote(llvm::StringRef /*Kind*/, engine::Site, Arguments,
                      engine::ProgramPoint &) {}
  virtual void onOtherCall(const engine::LibraryCall &,
                           engine::ProgramPoint &) {}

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

  /// Only the first finding in each function is made.
  Report reportOnce(engine::Site At, const llvm::Twine &Message,
                    engine::ProgramPoint &Now);

private:
  std::map<engine::RegionId, OpenTensor> Tensors;
  engine::Value ThreadState;
  std::set<std::pair<std::string, std::string>> ReportedIn;
};

/// "kernel 'scale'", or the library call that launches one.
std::string describeKernel(const engine::Launch &L);

} // namespace cudatidy
