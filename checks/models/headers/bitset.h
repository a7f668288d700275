// A bitset that fits in a word.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy {

template <size_t N> struct bitset {
  using word = unsigned long long;
  static constexpr word every_bit = N < 64 ? (word(1) << N % 64) - 1 : ~word(0);

  struct reference {
    bitset *whole;
    size_t index;

    operator bool() const { return whole->test(index); }
    void operator=(bool value) { whole->set(index, value); }
    void operator=(const reference &other) { whole->set(index, other); }
    void flip() { whole->flip(index); }
  };

  word bits;

  bitset(word from = 0) : bits(from & every_bit) {}

  bool test(size_t index) const { return bits >> index & 1; }
  bool operator[](size_t index) const { return test(index); }
  reference operator[](size_t index) { return {this, index}; }
  bool any() const { return bits; }
  bool none() const { return !bits; }
  bool all() const { return bits == every_bit; }
  word to_ulong() const { return bits; }
  word to_ullong() const { return bits; }

  bool operator==(const bitset &other) const { return bits == other.bits; }
  bool operator!=(const bitset &other) const { return bits != other.bits; }
  bitset operator~() const { return ~bits; }
  bitset operator&(const bitset &other) const { return bits & other.bits; }
  bitset operator|(const bitset &other) const { return bits | other.bits; }
  void operator&=(const bitset &other) { bits &= other.bits; }
  void operator|=(const bitset &other) { bits |= other.bits; }
  size_t count() const { return !bits ? 0 : ct::any<size_t>() % N + 1; }

  bitset &set() { return *this = every_bit; }
  bitset &reset() { return *this = 0; }
  bitset &set(size_t index, bool value = true) {
    return *this = (bits & ~(word(1) << index)) | word(value) << index;
  }
  bitset &reset(size_t index) { return set(index, false); }
  bitset &flip(size_t index) { return *this = bits ^ word(1) << index; }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::std {
template <size_t N> using bitset = when<N <= 64, ct::bitset<N>>;
} // namespace cuda_tidy::models::std
