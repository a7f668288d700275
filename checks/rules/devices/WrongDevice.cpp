#include "check/Check.h"
#include "check/Wording.h"

namespace cudatidy {

using namespace engine;

namespace {

class WrongDeviceCheck : public Check {
public:
  using Check::Check;

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    Value Current = Now.get<Devices>().current(), Its = deviceOf(L.OnStream);
    if (differ(Its, Current, Now))
      report(L.At,
             "the launch fails, because " + nameOf(L.OnStream, "its stream") +
                 " belongs to " + named(Its, Now) + " while " +
                 named(Current, Now, "another device") + " is current",
             causeOf(*L.OnStream.Block))
          .origin(L.OnStream.Block)
          .advise("call cudaSetDevice for the same device before creating the "
                  "stream and before the launch");
  }

  void onRun(ProgramPoint *) override { Uploads.clear(); }

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    if (T.To.At.Block && T.To.At.Block->Variable)
      noteWrite(T.To.At.First,
                T.To.IsSymbol ? Now.get<Devices>().current() : Value(), T.At);
  }

  void onCall(const LibraryCall &C, ProgramPoint &Now) override {
    const Pointer *Handle = C.find(models::Role::Handle);
    if (Value Current = Now.get<Devices>().current();
        C.Row->Does == models::Action::Compute && Handle &&
        !C.Row->has(models::SideByHandle) &&
        differ(deviceOf(*Handle), Current, Now))
      report(C.At,
             C.Row->Name + " is called while " + named(Current, Now) +
                 " is current, but " + nameOf(*Handle, "its handle") +
                 " belongs to " +
                 named(deviceOf(*Handle), Now, "another device"),
             causeOf(*Handle->Block))
          .origin(Handle->Block)
          .advise("make one for each device, after calling cudaSetDevice");
    const Pointer *Event = C.find(models::Role::Event),
                  *On = C.find(models::Role::Stream);
    if (C.Row->Does != models::Action::Record || !Event)
      return;
    bool IsDefault = !On || On->Raw.isConstant();
    Value OfStream = IsDefault ? Now.get<Devices>().current() : deviceOf(*On);
    if (differ(deviceOf(*Event), OfStream, Now))
      report(C.At,
             C.Row->Name + " fails, because " + nameOf(*Event, "the event") +
                 " belongs to " + named(deviceOf(*Event), Now) + " and " +
                 (IsDefault ? "the current default stream"
                            : nameOf(*On, "the stream")) +
                 " to " + named(OfStream, Now, "another device"),
             causeOf(*Event->Block))
          .origin(Event->Block)
          .advise(IsDefault ? "call cudaSetDevice for the event's device first"
                            : "create the event on the stream's device");
  }

  void onAccess(const Access &A, ProgramPoint &Now) override {
    const Pointer &P = A.Target;
    if (A.Launched && P.Block && P.Block->Variable &&
        models::isDeviceMemory(P.Kind))
      checkOwnCopy(A, Now);
    if (!A.Launched || P.Kind != Space::Device ||
        P.Block->Owner != models::Family::CudaDevice ||
        !Now.get<History>().isKnownInFull() ||
        Now.get<Devices>().mayHavePeerAccess() ||
        !differ(deviceOf(P), A.During->Device, Now))
      return;
    report(placeOf(A),
           describe(*A.During) + " runs on " + named(A.During->Device, Now) +
               " and uses " + nameOf(A) + ", which is on " +
               named(deviceOf(P), Now, "another device") +
               "; without peer access it fails with an illegal address",
           causeOf(*P.Block))
        .origin(P.Block)
        .advise("call cudaDeviceEnablePeerAccess first, or copy the data with "
                "cudaMemcpyPeer");
  }

private:
  /// For each variable of the device, the devices whose copy may have been set.
  struct Upload {
    Site At;
    llvm::SmallVector<int64_t, 2> Devices;
    bool IsOnAny = false;
  };
  llvm::SmallDenseMap<RegionId, Upload> Uploads;

  void noteWrite(RegionId Variable, Value Device, Site At) {
    Upload &U = Uploads.try_emplace(Variable, Upload{At}).first->second;
    U.IsOnAny |= !Device.isConstant();
    if (!llvm::is_contained(U.Devices, Device.Constant))
      U.Devices.push_back(Device.Constant);
  }

  static bool hasInitializer(const Region &Variable) {
    return llvm::any_of(Variable.DeclaredIn->Globals, [&](const ir::Global &G) {
      return G.Where == Variable.Declared && G.Initializer &&
             llvm::any_of(Variable.DeclaredIn->Functions,
                          [&](const ir::Function &F) {
                            return F.Symbol == G.Initializer && !F.Body.empty();
                          });
    });
  }

  void checkOwnCopy(const Access &A, ProgramPoint &Now) {
    if (A.Writes)
      return noteWrite(A.Target.First, {}, A.At);
    auto Found = Uploads.find(A.Target.First);
    Value Device = A.During->Device;
    // A variable with an initializer may be meant to keep that value there.
    if (Found == Uploads.end() || Found->second.IsOnAny ||
        !Device.isConstant() ||
        llvm::is_contained(Found->second.Devices, Device.Constant) ||
        !Now.get<History>().isKnownInFull() || hasInitializer(*A.Target.Block))
      return;
    report(placeOf(A),
           describe(*A.During) + " reads " + quoted(A.Target.Block->Name, "") +
               " on " + named(Device, Now) +
               ", but it was set only on device " +
               llvm::Twine(Found->second.Devices[0]) +
               "; each device has a copy of its own",
           causeOf(*A.Target.Block))
        .note(Found->second.At, "it is set here")
        .advise("copy to it once for each device, after calling cudaSetDevice");
  }

  static Value deviceOf(const Pointer &P) {
    return P.Id ? P.Block->Device : Value();
  }

  static bool differ(Value A, Value B, ProgramPoint &Now) {
    Values &V = Now.values();
    return A.isTracked() && B.isTracked() && A != B &&
           V.decide(V.equal(A, B), Now.path()) == false;
  }

  static std::string named(Value Device, ProgramPoint &Now,
                           llvm::StringRef Otherwise = "one device") {
    Device = Now.values().resolve(Device, Now.path());
    return Device.isConstant() ? "device " + std::to_string(Device.Constant)
                               : Otherwise.str();
  }
};

} // namespace

const CheckDefinition checks::WrongDevice = {
    {"cuda-wrong-device", Level::Bug,
     "A stream, event or buffer of one GPU is used while another is current."},
    create<WrongDeviceCheck>};

} // namespace cudatidy
