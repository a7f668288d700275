// A program that makes the launch of a witness, and nothing else.
#pragma once

#include "prove/Suspect.h"

namespace cudatidy::prove {

inline constexpr llvm::StringLiteral ReproducerBanner =
    "// Written by cuda-tidy-verify.";

struct Reproducer {
  std::string Text;
  /// The size of the one buffer that is no larger than in the user's program.
  std::optional<uint64_t> ExactBytes;
};

llvm::Expected<Reproducer> writeReproducer(const Suspect &S, const Witness &W);

} // namespace cudatidy::prove
