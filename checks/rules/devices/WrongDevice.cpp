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

  void onCall(const LibraryCall &C, ProgramPoint &Now) override {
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
