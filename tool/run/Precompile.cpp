#include "run/Precompile.h"
#include "cache/Record.h"
#include "project/Torch.h"
#include "run/TimeLimit.h"
#include "run/Workers.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {

using llvm::StringRef;
using Headers = std::vector<std::string>;

/// Leaves out what costs next to nothing, so that more files have one list.
static Headers costlyHeaders(const Unit &U) {
  static constexpr llvm::StringLiteral Cheap[] = {
      "assert.h", "cassert",  "cfloat",   "climits",  "cstddef",   "cstdint",
      "cstdio",   "cstdlib",  "cstring",  "ctime",    "ctype.h",   "float.h",
      "limits.h", "memory.h", "stdarg.h", "stddef.h", "stdint.h",  "stdio.h",
      "stdlib.h", "string.h", "time.h",   "unistd.h", "sys/time.h"};
  static constexpr llvm::StringLiteral Forced[] = {"cmath",
                                                   "cuda_runtime.h",
                                                   "cuda_runtime_api.h",
                                                   "math.h",
                                                   "device_launch_parameters.h",
                                                   "vector_types.h"};
  Headers Costly;
  for (const std::string &Name : U.Libraries)
    if (!llvm::is_contained(Cheap, Name) &&
        !(U.How.Clang.IsCuda && llvm::is_contained(Forced, Name)))
      Costly.push_back(Name);
  return Costly;
}

/// One of PyTorch's umbrella headers costs more than all the rest of a file. It
/// goes first, and what follows it is left to each file, so that a project pays
/// for it once. Only another large library is worth a list of its own.
static Headers withTorchFirst(Headers List, bool IsEditing) {
  static constexpr llvm::StringLiteral Umbrellas[] = {
      "torch/extension.h", "torch/torch.h", "torch/all.h",
      "torch/script.h",    "torch/types.h", "ATen/ATen.h"};
  const auto *Largest = llvm::find_if(Umbrellas, [&](StringRef Name) {
    return llvm::is_contained(List, Name);
  });
  if (Largest == std::end(Umbrellas))
    return List;
  bool HasOtherLibrary = llvm::any_of(List, [](StringRef Name) {
    return Name.contains('/') && !Name.starts_with("sys/") &&
           !isTorchHeader(Name);
  });
  if (!IsEditing || !HasOtherLibrary)
    return {Largest->str()};
  llvm::erase(List, *Largest);
  List.insert(List.begin(), Largest->str());
  return List;
}

static std::string limitKey(const Unit &U) {
  return RecordWriter()
      .text("limit")
      .text(flagsKey(U.How.Clang))
      .text(U.file())
      .texts(U.Libraries)
      .Bytes;
}

void limitReadAhead(const Unit &U, size_t Count, const Store &Cache) {
  Cache.put(limitKey(U), RecordWriter().number(Count).Bytes);
}

namespace {

/// One list of headers under one set of flags.
struct Candidate {
  const ClangCommand *Flags = nullptr;
  /// The files whose lists begin with it.
  std::vector<size_t> Users;
  std::shared_ptr<const SharedHeaders> Ready;
};

using CandidateKey = std::pair<std::string, Headers>;

} // namespace

static std::string entryKey(const CandidateKey &Key) {
  return RecordWriter().text("headers").text(Key.first).texts(Key.second).Bytes;
}

static std::shared_ptr<const SharedHeaders> find(const CandidateKey &Key,
                                                 Session &S) {
  std::optional<std::string> Entry = S.Cache.get(entryKey(Key));
  if (!Entry)
    return nullptr;
  RecordReader In(*Entry);
  auto Found = std::make_shared<SharedHeaders>();
  Found->InputsKey = In.text();
  std::optional<std::string> Inputs = S.Cache.get(Found->InputsKey);
  if (!Inputs || !S.Disk.isUnchanged(*Inputs))
    return nullptr;
  // An entry with no file says that these headers do not compile by themselves.
  if (StringRef Name = In.text(); !Name.empty()) {
    std::optional<std::string> Path = S.Cache.findFile(Name);
    if (!Path)
      return nullptr;
    Found->Headers.Path = *Path;
  }
  Found->Headers.Headers = Key.second;
  for (uint64_t Count = In.number(); Count > 0; --Count) {
    StringRef Includer = In.text();
    Found->Headers.Includes[Includer] = In.texts();
  }
  while (!In.atEnd())
    Found->Headers.Names.insert(In.text());
  return Found;
}

static void build(const CandidateKey &Key, const ClangCommand &Flags,
                  const Store &Cache) {
  auto Files = llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
  Precompiled Out{Cache.scratchPath(), Key.second};
  Files->ignore(Flags.File);
  std::optional<std::string> Name = "";
  if (precompile(Flags, restartingTimeLimit(Files), Out))
    Name = Cache.keepFile(Out.Path);
  std::ignore = llvm::sys::fs::remove(Out.Path);
  if (!Name)
    return;
  std::string Inputs = Files->save();
  Cache.put(digest(Inputs), Inputs);
  RecordWriter Entry;
  Entry.text(digest(Inputs)).text(*Name);
  Entry.number(Out.Includes.size());
  for (const auto &[Includer, Included] : Out.Includes)
    Entry.text(Includer).texts(Included);
  for (StringRef Used : Out.Names.keys())
    Entry.text(Used);
  Cache.put(entryKey(Key), Entry.Bytes);
}

/// How many files must share a list for it to pay within this run. Libraries
/// with a folder of their own, such as Thrust, are the large ones.
static size_t usersNeeded(const Headers &List) {
  bool IsLarge = llvm::any_of(List, [](StringRef Name) {
    return Name.contains('/') && !Name.starts_with("sys/");
  });
  return List.empty() || IsLarge ? 2 : 4;
}

std::vector<HeaderChoices> precompileFor(llvm::ArrayRef<Unit *> Units,
                                         Session &S) {
  std::vector<HeaderChoices> Choices(Units.size());
  if (!S.Cache.isOn())
    return Choices;
  // A run on a few files is likely to be repeated after an edit.
  constexpr size_t FewFiles = 3;
  std::map<CandidateKey, Candidate> Candidates;
  for (auto [Index, U] : llvm::enumerate(Units)) {
    Headers List = withTorchFirst(costlyHeaders(*U), Units.size() <= FewFiles);
    if (std::optional<std::string> Limit = S.Cache.get(limitKey(*U)))
      List.resize(std::min<size_t>(List.size(), RecordReader(*Limit).number()));
    std::string Flags = flagsKey(U->How.Clang);
    for (size_t Size = !U->How.Clang.IsCuda; Size <= List.size(); ++Size) {
      Candidate &C = Candidates[{Flags, {List.begin(), List.begin() + Size}}];
      C.Flags = &U->How.Clang;
      C.Users.push_back(Index);
    }
  }

  std::vector<bool> IsServed(Units.size());
  std::vector<std::pair<const CandidateKey, Candidate> *> ToBuild;
  // In reverse order a list comes before those that it begins with.
  for (auto &Entry : llvm::reverse(Candidates)) {
    auto &[Key, C] = Entry;
    size_t Waiting =
        llvm::count_if(C.Users, [&](size_t User) { return !IsServed[User]; });
    if (Waiting == 0)
      continue;
    C.Ready = find(Key, S);
    if (C.Ready && C.Ready->Headers.Path.empty())
      continue;
    if (C.Ready)
      ++S.Count.HeadersReused;
    else if (S.Cache.isWritable() &&
             (Units.size() <= FewFiles || Waiting >= usersNeeded(Key.second)))
      ToBuild.push_back(&Entry);
    else
      continue;
    for (size_t User : C.Users)
      IsServed[User] = true;
  }

  size_t Finished = 0;
  runInWorkers(
      ToBuild.size(), S.Jobs, S.Limits,
      [&](size_t I) {
        build(ToBuild[I]->first, *ToBuild[I]->second.Flags, S.Cache);
        return std::string();
      },
      [&](size_t I, llvm::Expected<std::string> Result) {
        llvm::consumeError(Result.takeError());
        ToBuild[I]->second.Ready = find(ToBuild[I]->first, S);
        ++S.Count.HeadersBuilt;
        S.progress("[" + llvm::Twine(++Finished) + "/" +
                   llvm::Twine(ToBuild.size()) + "] precompiling headers");
      });

  for (const auto &[Key, C] : llvm::reverse(Candidates))
    if (C.Ready && !C.Ready->Headers.Path.empty())
      for (size_t User : C.Users)
        Choices[User].push_back(C.Ready);
  return Choices;
}

} // namespace cudatidy
