// Where something happened: an instruction, and the calls that led to it.
#pragma once

#include "program/Program.h"

namespace cudatidy::engine {

struct Activation;

struct Site {
  const Activation *In = nullptr;
  const ir::Instruction *At = nullptr;

  explicit operator bool() const { return In != nullptr; }
  inline const ir::Module &module() const;
  inline const ir::Function &function() const;
  /// Out of any glue, which is shared by many calls and is not the user's code.
  inline Site inUserCode() const;
  Location location() const {
    Site S = inUserCode();
    return S.module().locate(S.At->Where);
  }
};

/// One call of one function.
struct Activation {
  const Routine *Code = nullptr;
  /// Empty for an entry point.
  Site Caller;
};

const ir::Module &Site::module() const { return *In->Code->M; }
const ir::Function &Site::function() const { return *In->Code->F; }

Site Site::inUserCode() const {
  bool IsGlue = function().Kind == ir::FunctionKind::Glue;
  return (IsGlue || !At->Where.Line) && In->Caller ? In->Caller.inUserCode()
                                                   : *this;
}

} // namespace cudatidy::engine
