// What an editor's analysis keeps from one keystroke to the next.
#pragma once

#include "ir/Cache.h"
#include "llvm/ADT/StringMap.h"
#include <mutex>

namespace cudatidy {

class RecentWork final : public AnalysisCache {
public:
  std::optional<std::string> get(llvm::StringRef Key) const override {
    std::scoped_lock Held(Lock);
    auto It = Entries.find(Key);
    return It == Entries.end() ? std::nullopt : std::optional(It->second);
  }

  void put(llvm::StringRef Key, llvm::StringRef Bytes) const override {
    constexpr size_t MostBytes = 32 << 20;
    std::scoped_lock Held(Lock);
    Size += Bytes.size();
    if (Size > MostBytes) {
      Entries.clear();
      Size = Bytes.size();
    }
    Entries[Key] = Bytes;
  }

private:
  mutable std::mutex Lock;
  mutable llvm::StringMap<std::string> Entries;
  mutable size_t Size = 0;
};

} // namespace cudatidy
