// Fields as bytes, for the cache and for what workers send back.
#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy {

inline std::string digest(llvm::StringRef Bytes) {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16);
}

class RecordWriter {
public:
  RecordWriter &text(llvm::StringRef Text) {
    number(Text.size());
    Bytes += Text;
    return *this;
  }
  RecordWriter &number(uint64_t Number) {
    Bytes += std::to_string(Number) + ':';
    return *this;
  }

  template <class Range> RecordWriter &texts(const Range &Texts) {
    number(std::distance(Texts.begin(), Texts.end()));
    for (llvm::StringRef Text : Texts)
      text(Text);
    return *this;
  }

  std::string Bytes;
};

/// Past the end it reads zeros and empty texts.
class RecordReader {
public:
  explicit RecordReader(llvm::StringRef Bytes) : Rest(Bytes) {}

  uint64_t number() {
    uint64_t Number = 0;
    Rest.consumeInteger(10, Number);
    Rest = Rest.substr(1);
    return Number;
  }
  llvm::StringRef text() {
    uint64_t Size = number();
    llvm::StringRef Text = Rest.take_front(Size);
    Rest = Rest.substr(Size);
    return Text;
  }
  std::vector<std::string> texts() {
    std::vector<std::string> Texts;
    for (uint64_t Count = number(); Count > 0 && !atEnd(); --Count)
      Texts.push_back(text().str());
    return Texts;
  }
  bool atEnd() const { return Rest.empty(); }

private:
  llvm::StringRef Rest;
};

} // namespace cudatidy
