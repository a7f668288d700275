#include "LiveCommands.h"
#include "files/Paths.h"
#include "project/Database.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace cudatidy {

/// Editors show clangd's standard error as its log.
static void log(Error Fault) {
  logAllUnhandledErrors(std::move(Fault), errs(), "cuda-tidy: ");
}

LiveCommands::Stamp LiveCommands::stamp(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return {};
  if (sys::fs::is_directory(Status))
    return stamp((Path + "/compile_commands.json").str());
  return {Status.getLastModificationTime(), Status.getSize()};
}

const std::vector<Command> &LiveCommands::commandsOf(const Question &Q) {
  Database &Known = Databases[Q.DatabasePath];
  if (Known.Read != Q.OfDatabase) {
    Known.Read = Q.OfDatabase;
    // While the build rewrites the file, its last commands are the best.
    log(loadDatabase(Q.DatabasePath).moveInto(Known.Commands));
  }
  return Known.Commands;
}

std::optional<Command> LiveCommands::answer(const Question &Q,
                                            const CompileCommand &Found,
                                            StringRef File) {
  bool HasCudaSuffix = File.ends_with(".cu") || File.ends_with(".cuh");
  // After --init, .clangd gives such files the commands as they were then.
  bool IsExact = Found.Heuristic.empty() && !(Q.Settings && HasCudaSuffix);
  std::string Real = realPath(File);
  std::vector<Command> Commands;
  if (IsExact)
    Commands.push_back({Found.Directory, Real, Found.CommandLine});
  else
    copy_if(commandsOf(Q), std::back_inserter(Commands),
            [&](const Command &C) { return C.File == Real; });
  if (!Commands.empty() && !init::needsTranslation(Commands.front()))
    return Commands.front();

  bool IsGuess = Commands.empty();
  init::Settings Settings = Q.Settings.value_or(init::Settings());
  Project P(IsGuess ? commandsOf(Q) : Commands, Settings.CudaPath);
  Expected<Command> Result = init::commandForClang(P, File, Settings);
  if (!Result) {
    log(Result.takeError());
    return std::nullopt;
  }
  // Where clangd has borrowed a host compiler's command for plain C++, its
  // guess keeps more of the flags than ours.
  if (IsGuess && StringRef(Found.Heuristic).starts_with("inferred") &&
      !init::needsTranslation(*Result) &&
      !init::needsTranslation({Found.Directory, File.str(), Found.CommandLine}))
    return std::nullopt;
  return *Result;
}

void LiveCommands::update(CompileCommand &Found, StringRef File) {
  StringRef Folder = sys::path::parent_path(File);
  Question Q{Found.CommandLine};
  Q.Settings = init::settingsAround(Folder);
  Q.DatabasePath = Q.Settings && !Q.Settings->Database.empty()
                       ? Q.Settings->Database
                       : findDatabase(Folder).value_or("");
  Q.OfDatabase = stamp(Q.DatabasePath);
  Q.OfFile = stamp(File);

  std::lock_guard Guard(Lock);
  auto [Known, IsNew] = Answers.try_emplace(File);
  auto &[Asked, Answer] = Known->second;
  if (IsNew || Asked != Q) {
    Answer = answer(Q, Found, File);
    Asked = std::move(Q);
  }
  if (Answer) {
    Found.Directory = Answer->Directory;
    Found.Filename = File;
    Found.CommandLine = Answer->Arguments;
  }
}

} // namespace cudatidy
