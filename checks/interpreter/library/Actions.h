// What each action of models/Actions.def does to the state.
#pragma once

#include "interpreter/library/RowCall.h"

namespace cudatidy::engine::actions {

using Result = RowCall::Result;

// MemoryCalls.cpp
Result allocate(RowCall &C);
Result release(RowCall &C);
Result changeRegistration(RowCall &C);
Result mapPointer(RowCall &C);
Result symbolAddress(RowCall &C);
Result symbolSize(RowCall &C);
Result pointerAttributes(RowCall &C);
Result attach(RowCall &C);
/// The variable on the device that a symbol argument names.
Value onDevice(Machine &M, Value Symbol);
/// Marks a block or a handle as released by this call, where When holds.
void markFreed(RowCall &C, RegionId Id, Condition When = Always);

// CopyCalls.cpp
Result transfer(RowCall &C);
Result onCallingSide(RowCall &C);

// DeviceCalls.cpp
Result setDevice(RowCall &C);
Result deviceAttribute(RowCall &C);
Result setKernelAttribute(RowCall &C);
Result resetDevice(RowCall &C);
Result waitForDevice(RowCall &C);

/// What the engine keeps in a library's handle, each at a place of its own.
enum class Setting : uint8_t { Stream, PointerMode, IsHosts, M, N, K };

// Shapes.cpp
void keepDimensions(RowCall &C, Value Handle);
void describeArrays(RowCall &C);

// StreamCalls.cpp
Value get(Machine &M, Value Handle, Setting S);
void set(Machine &M, Value Handle, Setting S, Value To);
Result create(RowCall &C);
Result destroy(RowCall &C);
Result wait(RowCall &C);
Result callback(RowCall &C);
Result configureHandle(RowCall &C);
Result compute(RowCall &C);
Result launchKernel(RowCall &C);

// GraphCalls.cpp
Result captureStatus(RowCall &C);
Result exchangeCaptureMode(RowCall &C);
Result instantiate(RowCall &C);
Result launchGraph(RowCall &C);
Result endNode(RowCall &C);
Result addEdges(RowCall &C);

// Intrinsics.cpp
Result intrinsic(RowCall &C);

// PropertyCalls.cpp
Result property(RowCall &C);

} // namespace cudatidy::engine::actions
