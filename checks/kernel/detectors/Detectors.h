// Each detector hears a run's events, and adds the faults of its kinds.
#pragma once

#include "kernel/run/Events.h"

namespace cudatidy::kernel {

std::unique_ptr<Detector> detectRaces(RunState &Run);
/// Races at indices from data, which no data can avoid.
std::unique_ptr<Detector> detectCollisions(RunState &Run);
/// Addresses that are out of bounds, have wrapped, or are misaligned.
std::unique_ptr<Detector> detectBadAddresses(RunState &Run);
/// Barriers and masks that do not agree with the threads that come to them.
std::unique_ptr<Detector> detectDivergence(RunState &Run);
std::unique_ptr<Detector> detectUndefinedValues(RunState &Run);

} // namespace cudatidy::kernel
