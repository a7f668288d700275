// Every limit on what lowering and the analysis do, with its reason. All are
// counted and none is timed, so a result does not depend on the machine. Past a
// limit the analysis knows less; it never guesses.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cudatidy::limits {

// Lowering and the IR.

/// Nested expressions are lowered by recursion, which must fit the stack.
inline constexpr unsigned ExpressionDepth = 400;
/// A longer initializer list is a table of data, and is left unknown.
inline constexpr size_t InitializerElements = 32;
/// Longer source text makes a message hard to read.
inline constexpr size_t SpellingLength = 60;
/// A pass of pruning follows a value back through one more iteration of a loop.
inline constexpr int PruningPasses = 12;
/// Keeps sums of sizes and offsets far from overflow.
inline constexpr int64_t ObjectSize = int64_t(1) << 48;
/// The interpreter runs loops by recursion.
inline constexpr unsigned LoopDepth = 256;

// Findings.

/// A deeper call is taken to change the streams that a fix-it could name.
inline constexpr unsigned CallsSearchedForFix = 8;
/// More callers than this bury the advice.
inline constexpr unsigned CallsShown = 4;
/// Bounds the key that tells two causes apart.
inline constexpr unsigned CallsInCause = 12;

} // namespace cudatidy::limits
