#include "report/Witness.h"
#include "report/Sources.h"

using namespace llvm;

namespace cudatidy::report {

json::Object describeWitness(const Witness &W) {
  json::Array Arguments, Threads;
  for (const Witness::Argument &A : W.Arguments)
    Arguments.push_back(
        json::Object{{"name", asUtf8(A.Name)}, {"value", A.Value}});
  for (const Witness::Thread &T : W.Threads)
    Threads.push_back(json::Object{{"blockIdx", json::Array(T.BlockIndex)},
                                   {"threadIdx", json::Array(T.ThreadIndex)}});
  json::Object Fields{{"kernel", asUtf8(W.Kernel)},
                      {"gridDim", json::Array(W.Grid)},
                      {"blockDim", json::Array(W.Block)},
                      {"arguments", std::move(Arguments)},
                      {"threads", std::move(Threads)}};
  if (W.SharedBytes)
    Fields["sharedBytes"] = *W.SharedBytes;
  if (!W.Memory.empty())
    Fields["address"] =
        json::Object{{"memory", asUtf8(W.Memory)}, {"offset", W.Offset}};
  return Fields;
}

} // namespace cudatidy::report
