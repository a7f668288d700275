#include "run/Engine.h"
#include "cache/Record.h"
#include "ir/File.h"
#include "run/Workers.h"
#include <deque>

namespace cudatidy {

using llvm::StringRef;

namespace {

struct StoredWork final : AnalysisCache {
  explicit StoredWork(const Store &In) : In(In) {}
  std::optional<std::string> get(StringRef Key) const override {
    return In.get(Key);
  }
  void put(StringRef Key, StringRef Bytes) const override {
    In.put(Key, Bytes);
  }
  const Store &In;
};

} // namespace

/// A record that starts with an error message, which is empty on success.
static std::string analyzeSaved(llvm::ArrayRef<SavedModule> Saved,
                                StringRef Root, const Options &Opts,
                                const StoredWork &Cache) {
  std::deque<ir::Module> Loaded;
  std::vector<const ir::Module *> Modules, Context;
  for (const SavedModule &M : Saved) {
    llvm::Expected<ir::Module> Read = ir::load(M.IR, Root);
    if (!Read)
      return RecordWriter()
          .text(("could not read the IR of '" + M.Name +
                 "': " + toString(Read.takeError()))
                    .str())
          .Bytes;
    if (!M.Output.empty())
      Read->Output = M.Output;
    (M.IsContext ? Context : Modules)
        .push_back(&Loaded.emplace_back(std::move(*Read)));
  }
  auto [Findings, Seen] = analyze(Modules, Opts, Context, &Cache);
  ir::Module Carrier;
  Carrier.Findings = std::move(Findings);
  RecordWriter Out;
  Out.text("")
      .text(ir::save(Carrier, ""))
      .number(Seen.Launches)
      .number(Seen.Copies)
      .number(Seen.Pointers)
      .number(Seen.KnownPointers)
      .number(Seen.EntryPoints)
      .number(Seen.Kernels.Full)
      .number(Seen.Kernels.Part)
      .number(Seen.Kernels.Unchecked)
      .number(Seen.Kernels.Steps)
      .number(Seen.Steps)
      .texts(Seen.GivenUp);
  for (const BlindSpot &B : Seen.BlindSpots) {
    for (const Location *At : {&B.Where, &B.LostAt})
      Out.text(At->File).number(At->Line).number(At->Column).number(At->Offset);
    Out.text(B.Pointer).text(B.Reason).text(B.Option).text(B.Entry);
  }
  return Out.Bytes;
}

static llvm::Expected<Analysis> loadAnalysis(StringRef Bytes) {
  RecordReader In(Bytes);
  if (StringRef Failure = In.text(); !Failure.empty())
    return llvm::createStringError(Failure);
  llvm::Expected<ir::Module> Carrier = ir::load(In.text(), "");
  if (!Carrier)
    return Carrier.takeError();
  Analysis Result{std::move(Carrier->Findings)};
  Statistics &Seen = Result.Seen;
  for (unsigned *Count :
       {&Seen.Launches, &Seen.Copies, &Seen.Pointers, &Seen.KnownPointers,
        &Seen.EntryPoints, &Seen.Kernels.Full, &Seen.Kernels.Part,
        &Seen.Kernels.Unchecked})
    *Count = In.number();
  Seen.Kernels.Steps = In.number();
  Seen.Steps = In.number();
  Seen.GivenUp = In.texts();
  while (!In.atEnd()) {
    BlindSpot &B = Seen.BlindSpots.emplace_back();
    for (Location *At : {&B.Where, &B.LostAt})
      *At = {In.text().str(), unsigned(In.number()), unsigned(In.number()),
             unsigned(In.number())};
    for (std::string *Text : {&B.Pointer, &B.Reason, &B.Option, &B.Entry})
      *Text = In.text();
  }
  return Result;
}

llvm::Expected<Analysis> runEngine(llvm::ArrayRef<SavedModule> Modules,
                                   StringRef Root, const Options &Opts,
                                   Session &S) {
  // A new option must become part of the key.
  const auto &[Checks, MapHost, Pageable, Concurrent, Rows, Functions, Models,
               Spaces] = Opts;
  RecordWriter Key;
  Key.text("analysis").text(Root).texts(Checks).text(Rows).text(Functions);
  Key.text(Spaces).number(MapHost).number(Pageable).number(Concurrent);
  for (const SavedModule &M : Modules)
    Key.text(digest(M.IR)).text(M.Output).number(M.IsContext);
  if (std::optional<std::string> Known = S.Cache.get(Key.Bytes)) {
    ++S.Count.EngineReused;
    return loadAnalysis(*Known);
  }

  ++S.Count.EngineRuns;
  S.progress("analysing");
  std::string Bytes;
  // The limits are for one file. A program gets a little more for each other.
  WorkerLimits Limits = S.Limits;
  for (unsigned *Limit : {&Limits.Megabytes, &Limits.Seconds})
    *Limit += uint64_t(*Limit) * (std::max<size_t>(Modules.size(), 1) - 1) / 50;
  runInWorkers(
      1, 1, Limits,
      [&](size_t) {
        return analyzeSaved(Modules, Root, Opts, StoredWork(S.Cache));
      },
      [&](size_t, llvm::Expected<std::string> Result) {
        if (Result)
          S.Cache.put(Key.Bytes, Bytes = std::move(*Result));
        else
          Bytes = RecordWriter().text(toString(Result.takeError())).Bytes;
      });
  S.progress("");
  return loadAnalysis(Bytes);
}

} // namespace cudatidy
