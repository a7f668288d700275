#include "check/Wording.h"

namespace cudatidy {

using namespace engine;

std::string quoted(llvm::StringRef Text, llvm::StringRef Otherwise) {
  return Text.empty() ? Otherwise.str() : ("'" + Text + "'").str();
}

std::string nameOf(const Pointer &P, llvm::StringRef Otherwise) {
  return quoted(P.Text.empty() && P.Block ? P.Block->Name : P.Text, Otherwise);
}

llvm::StringRef describe(Space Kind) {
  switch (Kind) {
  case Space::Stack:
    return "the host's stack";
  case Space::Heap:
    return "pageable host memory";
  case Space::Static:
    return "a host variable";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Registered:
    return "registered host memory";
  case Space::Managed:
    return "managed memory";
  case Space::Device:
    return "device memory";
  case Space::Constant:
    return "constant memory";
  case Space::Shadow:
    return "the host's stand-in for a device variable";
  case Space::HostCode:
    return "host code";
  case Space::BlockingStream:
    return "a stream";
  case Space::NonBlockingStream:
    return "a non-blocking stream";
  case Space::Handle:
    return "a handle";
  case Space::DeviceOrManaged:
    return "device or managed memory";
  case Space::Event:
    return "an event";
  default:
    return "memory";
  }
}

std::string callName(llvm::StringRef RowName) {
  static constexpr std::pair<llvm::StringRef, llvm::StringRef> Names[] = {
      {"container.", "a container"},
      {"thrust::copy.", "thrust::copy"},
      {"thrust::wait", "Thrust"}};
  for (auto [Prefix, Shown] : Names)
    if (RowName.starts_with(Prefix))
      return Shown.str();
  return RowName.str();
}

std::string originOf(const Region &Block) {
  if (Block.Class)
    return "the object gets its virtual table here, on the host";
  if (Block.Kind == Space::HostCode)
    return "the address of " + quoted(Block.Name, "the function") +
           " is taken here, in host code";
  if (Block.IsAnnotated)
    return quoted(Block.Name, "it") + " is annotated as " +
           describe(Block.Kind).str();
  if (Block.Variable)
    return quoted(Block.Name, "the variable") + " is declared here";
  if (Block.Kind == Space::Static)
    return "the string literal is in host memory";
  if (Block.Kind == Space::Stack)
    return quoted(Block.Name, "this temporary") + " is on the host's stack";
  if (models::isHandle(Block.Kind))
    return quoted(Block.Name, "it") + " is created here as " +
           describe(Block.Kind).str();
  return quoted(Block.Name, "it") + " is allocated here as " +
         describe(Block.Kind).str() + ", by " + callName(Block.Allocator);
}

std::string describe(const Work &W) {
  if (W.Kind == Work::Kernel)
    return W.Name.empty() ? "a kernel" : "kernel " + quoted(W.Name, "");
  return callName(W.Name);
}

std::string streamOf(const Work &W, ProgramPoint &Now) {
  if (W.On.isDefault())
    return W.On.Kind == Stream::Legacy ? "the default stream"
                                       : "the per-thread default stream";
  llvm::StringRef Name = W.StreamSpellings.empty()
                             ? Now.region(W.On.Id).Name
                             : W.StreamSpellings[0].In->Code->M->text(
                                   W.StreamSpellings[0].As->Text);
  return Name.empty() ? "its stream" : "stream " + quoted(Name, "");
}

std::string verbOf(const Access &A) {
  return (A.Writes ? "is written" : "is read") +
         (A.Via.empty() ? "" : " by " + callName(A.Via));
}

Site placeOf(const Access &A) { return A.During ? A.During->At : A.At; }

std::string nameOf(const Access &A) {
  if (A.Launched)
    for (const Pointer &Argument : A.Launched->Arguments)
      if (Argument.Block && Argument.Block == A.Target.Block &&
          !Argument.Text.empty())
        return nameOf(Argument);
  return nameOf(A.Target, "a pointer");
}

} // namespace cudatidy
