// How a program's end is named.
#pragma once

#include "verify/Process.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy::verify {

/// Python prints it when an operator has thrown.
inline constexpr llvm::StringLiteral ExceptionMark = "PyTorch threw:";

/// What one run showed.
struct Outcome {
  enum Kind {
    Passed,
    Failed,
    /// It was stopped or never started, which shows nothing.
    Unfinished,
  };

  Kind How = Passed;
  /// The symptom, or why the run is unfinished.
  std::string What;

  bool operator==(const Outcome &) const = default;
};

/// A program passes by exiting with 0. Otherwise its symptom is the first CUDA
/// error named in its output, else an exception, else its signal, else wrong
/// data for exit code 1.
Outcome classify(const Exit &End);

/// Whether a fixture may declare this way to fail.
bool isSymptom(llvm::StringRef Text);

/// The first error in the output of compute-sanitizer, without its addresses;
/// "silent" if it found none, or "did not run: ...".
std::string summarizeSanitizer(const Exit &End);

} // namespace cudatidy::verify
