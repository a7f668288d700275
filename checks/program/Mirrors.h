// The __device__ and __constant__ variables whose stand-in on the host the
// program keeps in step itself, as in cudaMemcpyToSymbol(x, &x, sizeof x). Host
// code may use those anywhere.
#pragma once

#include "program/Program.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy::engine {

class Mirrors {
public:
  explicit Mirrors(const Program &P);

  bool contains(const Variable &V) const {
    return Symbols.contains(V.In->M->text(V.G->Symbol));
  }

private:
  void scan(const Program &P, const Routine &R);

  llvm::StringSet<> Symbols;
  /// The functions that do so for a parameter, by symbol.
  llvm::StringSet<> Helpers;
};

} // namespace cudatidy::engine
