// What a check says about a program, free of any AST.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// A place in a file. Lines and byte columns count from 1, offsets from 0.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned Offset = 0;

  auto operator<=>(const Location &) const = default;
};

struct Note {
  Location Where;
  std::string Message;

  auto operator<=>(const Note &) const = default;
};

/// Replaces Length bytes at Where with Text.
struct Edit {
  Location Where;
  unsigned Length = 0;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// A launch on which a fault inside a kernel was replayed.
struct Witness {
  using Extent = std::array<uint32_t, 3>;
  struct Argument {
    std::string Name;
    int64_t Value = 0;

    auto operator<=>(const Argument &) const = default;
  };
  struct Thread {
    Extent BlockIndex = {}, ThreadIndex = {};

    auto operator<=>(const Thread &) const = default;
  };

  std::string Kernel;
  Extent Grid = {}, Block = {};
  /// Of dynamic shared memory, if the launch says.
  std::optional<int64_t> SharedBytes;
  /// The kernel's integer parameters.
  std::vector<Argument> Arguments;
  /// The thread at the finding's place, then the other one, if any.
  std::vector<Thread> Threads;
  /// The memory that is touched, if any, and how many bytes into it.
  std::string Memory;
  int64_t Offset = 0;

  auto operator<=>(const Witness &) const = default;
};

enum class Severity { Warning, Remark };

struct Finding {
  Location Where;
  std::string Check;
  Severity Shown = Severity::Warning;
  std::string Message;
  /// The qualified name of the function that holds Where.
  std::string Function;
  std::vector<Note> Notes;
  /// Edits that are certain to be right, to be applied all or none.
  std::vector<Edit> Fix;
  std::optional<Witness> Replayed;

  auto operator<=>(const Finding &) const = default;
};

} // namespace cudatidy
