// What the picture of a race shows: two lanes, and in each the code that meets
// the other's.
#pragma once

#include "ir/Finding.h"
#include <optional>

namespace cudatidy::report {

struct RacePicture {
  struct Lane {
    /// A stream, the host or a thread.
    std::string Actor;
    Location Where;
  };
  /// For streams, the work that is queued first comes first.
  std::array<Lane, 2> Lanes;
  /// What both lanes come after and before. Both are empty for streams.
  std::string Opening, Closing;
  std::string Caption;
};

/// Nothing for a finding that is no race.
std::optional<RacePicture> pictureOf(const Finding &F);

} // namespace cudatidy::report
