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

// Values and conditions. A weight is the size of a formula written out as a
// tree.

/// A larger expression becomes a new unknown, which bounds every operation.
inline constexpr unsigned TermsInSum = 10, ValueWeight = 96, ProductDegree = 4;
/// Keeps a sum of terms far from overflow.
inline constexpr int64_t Factor = int64_t(1) << 48;
/// Tests of tests, as in a sorting network, would grow without bound.
inline constexpr unsigned SplitDepth = 4, SplitWeight = 64;
/// What tests of one sum say about each other grows with their square.
inline constexpr unsigned RelatedTests = 12, WeightWithAxioms = 32;
/// More would no longer fit a processor's cache.
inline constexpr size_t ConditionMemos = 1 << 16;
/// Every branch costs as much as its path weighs, so a heavier one is
/// forgotten.
inline constexpr uint32_t PathWeight = 2000;
/// The same for the tests of the loops around a point, and for the paths on
/// which work is running, which are the union of two.
inline constexpr uint32_t LoopTestWeight = 256, RunningWeight = 2 * PathWeight;
/// The search for a witness tries this many ways through a condition, and makes
/// this many changes on each beyond one for every test.
inline constexpr unsigned WitnessRounds = 12, WitnessSteps = 24;
/// A path and the assumptions about it may multiply each other's weight.
inline constexpr uint32_t WitnessWeight = PathWeight * PathWeight;

// Memory.

/// A run with more is given up. It is what the map of objects can hold, less
/// room for one instruction's own.
inline constexpr uint32_t Regions = (1 << 20) - (1 << 16);
/// An access looks at each cell of its region.
inline constexpr size_t CellsInRegion = 192;
/// Up to this size, an element at an unknown index is read field by field.
inline constexpr int64_t GuessedElementSize = 128;
/// Of a copy whose length is not known, one element of at most this is
/// followed.
inline constexpr int64_t CopiedElementSize = 4096;
/// A store through a pointer updates each place that it may point to.
inline constexpr size_t PointerTargets = 8;
/// The checks hear of an access once for each space that these choices allow.
inline constexpr unsigned SpaceChoices = 2;
/// The paths on which a block was used on its own side, kept to find a mode.
inline constexpr size_t FittingUses = 16;

/// A search for what points to a block reads all of memory, so a run with many
/// blocks and many returns would grow with their square.
inline constexpr uint64_t CellsSearchedForLeaks = 2'000'000;

// Queued work.

/// New work is compared with all that is pending, so the oldest is forgotten.
inline constexpr size_t PendingWork = 64;
/// Past this many streams and events, work is taken to come before all.
inline constexpr size_t OrderedAfterWork = 64;
/// Two operations are compared touch by touch. A stencil's many reads of one
/// block must not crowd out the other blocks.
inline constexpr size_t TouchesInWork = 48, TouchesAlike = 6;
/// A size that is not known is taken to be large, but to reach only this far.
inline constexpr int64_t ReachOfUnknownSize = 256;

/// Each node of a graph that is built by hand is compared with all the others.
inline constexpr size_t GraphNodes = 64;
/// Of what two threads copy to one variable, this many bytes are compared.
inline constexpr int64_t ComparedBytes = 64;

// Calls and loops.

/// Calls are followed by recursion, which must fit the stack.
inline constexpr unsigned CallDepth = 200, SlotDepth = 64;
/// A second call of a function shows what it does to itself.
inline constexpr unsigned Recursion = 2;
/// A call this cheap is always followed: error checks, getters, wrappers.
inline constexpr uint64_t CheapCall = 400;
/// What one function may cost, so that the total follows the size of the
/// source.
inline constexpr uint64_t StepsInRun = 40'000, StepsInAllRuns = 400'000;
/// Nearly every whole program that fits one file takes fewer steps. Past them,
/// code that has nothing to do with CUDA is cut, and each function may cost
/// less.
inline constexpr uint64_t StepsBeforeThrift = 100'000, StepsInThrift = 10'000;
/// Past this many steps in one nest of loops, each loop runs only once.
inline constexpr uint64_t StepsInLoop = 30'000;
/// A loop with a constant bound runs to its end if that is this near. Programs
/// keep a few streams or buffers in an array; plain arithmetic needs less.
inline constexpr int64_t UnrolledIterations = 16, UnrolledArithmetic = 3;

/// What it may cost to learn what a class's members, or a thread, would do.
inline constexpr uint64_t StepsInRehearsal = 20'000;
/// What one member changes may let another change more, this many times.
inline constexpr unsigned RehearsalRounds = 3;

// Findings.

/// A deeper call is taken to change the streams that a fix-it could name.
inline constexpr unsigned CallsSearchedForFix = 8;
/// More callers than this bury the advice.
inline constexpr unsigned CallsShown = 4;
/// Bounds the key that tells two causes apart.
inline constexpr unsigned CallsInCause = 12;
/// A longer list of a kernel's arguments buries the launch's shape.
inline constexpr size_t ArgumentsShown = 8;

// Inside kernels. A step is one instruction of one thread.

/// A kernel that is larger with its calls inlined is not checked. An object's
/// number has 16 bits, and a run adds the launch's buffers.
inline constexpr size_t KernelSteps = 200'000, KernelObjects = 50'000;
/// A larger local, or a larger copy, is not followed: every thread has its own.
inline constexpr int64_t PrivateObjectSize = 8192, CopiedBytes = 512;
/// The registers and private words of a block's threads, at up to 32 bytes
/// each.
inline constexpr uint64_t WordsInBlock = 4'000'000;
/// No GPU gives a block more.
inline constexpr int64_t SharedMemorySize = int64_t(256) << 10;
/// What an access or a call costs, and what setting up a run does, in steps.
inline constexpr uint64_t StepsPerAccess = 4, StepsPerChoice = 10'000;
/// A loop that costs a block more than this goes on to its last iteration. Less
/// is lost by that where its threads share nothing.
inline constexpr uint64_t StepsInSharingLoop = 150'000,
                          StepsInLoneLoop = 25'000;
/// A costly loop whose last iteration cannot be found is left after this many.
inline constexpr uint32_t UncountedIterations = 40;
/// So is any loop that guessed data keeps going. Two show a race across its
/// end.
inline constexpr uint32_t GuessedIterations = 3;
/// A block is cut short after this many steps.
inline constexpr uint64_t StepsInBlock = 4'000'000;
/// Past this many steps, a trial runs no block but its first and its last.
inline constexpr uint64_t StepsForMoreBlocks = 500'000;
/// Past the first, a launch's search tries no new inputs. Past the second, a
/// fault that is not confirmed yet is dropped.
inline constexpr uint64_t StepsToExplore = 5'000'000,
                          StepsToConfirm = 50'000'000;
/// For all launches of all instantiations of one kernel.
inline constexpr uint64_t StepsInKernel = 20'000'000;
/// Below this many steps, a kernel is cheap.
inline constexpr uint64_t StepsForMoreLaunches = 1'000'000;
inline constexpr size_t LaunchesOfKernel = 6, LaunchesOfCheapKernel = 18;
/// The search ends after this many random inputs in a row reach nothing new.
inline constexpr uint32_t RandomChoices = 8;
/// Values worked out in looking for numbers that pass the host's tests.
inline constexpr uint64_t AssignmentWork = 200'000;
/// Races between writes that are kept, in case the place is read later.
inline constexpr size_t UnreadRaces = 4096;
/// Past this many runs of one kernel, the cache drops those no longer in use.
inline constexpr size_t KeptReplays = 256;
/// Fewer steps than this are quicker to run again than to store.
inline constexpr uint64_t StepsWorthKeeping = 50'000;

} // namespace cudatidy::limits
