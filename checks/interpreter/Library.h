// Carries out one call by its row.
#pragma once

#include "interpreter/Device.h"

namespace cudatidy::engine {

class Interpreter;

class Library {
public:
  Library(Interpreter &Runner, Machine &M, Device &Gpu,
          const models::Function &Row, Site At, llvm::ArrayRef<Value> Operands);

  Value run();

private:
  using Role = models::Role;

  // Library.cpp
  std::optional<size_t> find(Role R) const;
  /// Default where the row or the call has no such argument.
  Value argument(Role R, Value Default = {}) const;
  Pointer pointer(size_t Index);
  Value bytes();
  StreamArgument stream();
  void tellChecks();
  std::optional<Value> dispatch();
  /// An access by the side that is running, through argument Index.
  void use(size_t Index, Value Size, bool Writes);
  /// Stores through the Out argument, or returns V for a row without one.
  std::optional<Value> give(Value V, int64_t Size = 8);
  void forgetOutputs();

  // MemoryCalls.cpp
  std::optional<Value> allocate();
  void release();
  void registerMemory(bool Registers);
  void pointerAttributes();
  /// The variable on the device that a symbol argument names.
  Value onDevice(Value Symbol);
  Value container();

  // CopyCalls.cpp
  struct Operands {
    Value To, From, Bytes, Height, ToPitch, FromPitch, Kind;
  };
  Operands copyOperands();
  Transfer describe(const Operands &O);
  void transfer();
  Value onCallingSide();

  // StreamCalls.cpp
  std::optional<Value> streamCall();
  void compute();
  void launchGraph();
  void launchKernel();

  Interpreter &Runner;
  Machine &M;
  Device &Gpu;
  const models::Function &Row;
  Site At;
  Value ResultAddress;
  llvm::ArrayRef<Value> Arguments;
  llvm::ArrayRef<ir::Operand> Written;
};

} // namespace cudatidy::engine
