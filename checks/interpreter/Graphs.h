// Carries out stream capture, and keeps what each graph has recorded.
#pragma once

#include "interpreter/Machine.h"

namespace cudatidy::engine {

/// A stream argument: its value, and the stream that it is known to be.
struct StreamArgument {
  Value Handle;
  Stream Is;
};

class Graphs {
public:
  explicit Graphs(Machine &M) : M(M) {}

  /// The handle of a graph points to zeros until code that is not followed is
  /// given it or one of its nodes.
  RegionId create(Site At);
  bool isKnown(RegionId Graph);

  /// Gives a stream, whose work endNode makes a node of a graph.
  Value beginNode(Site At);
  /// Gives the node's handle, which points into its graph's.
  Value endNode(Value Graph, Value OnStream);
  /// Where either is no known node of the graph, any order may hold.
  void addEdge(Value Graph, Value From, Value To);
  void reportUnorderedNodes(RegionId Graph);

  void begin(StreamArgument S, bool IsRelaxed, Site At, llvm::StringRef Name);
  /// Returns the graph, or 0 if the capture is not known.
  RegionId end(StreamArgument S);
  /// The capture that Handle is sure to be in.
  const Capture *captureOf(Value Handle);
  bool mayCapture(StreamArgument S);
  /// Makes a stream or an event part of a capture.
  void spread(Capture From, StreamArgument To);

  /// Reports a call that breaks whichever capture is in progress.
  void reportIfCapturing(CaptureBreak::Reasons Why, Site At,
                         llvm::StringRef Name);
  /// The same, for the capture that Handle is in. Says whether it is in one.
  bool reportIfCaptured(Value Handle, CaptureBreak::Reasons Why, Site At,
                        llvm::StringRef Name);

  struct Node {
    const Work *What = nullptr;
    /// A bit for each node that it waits for.
    uint64_t After = 0;
  };
  struct Graph {
    llvm::SmallVector<Touch, 2> Touches;
    /// It waits for an event from outside, or talks to other work.
    bool MayWait = false;
    /// What went to a default stream during the capture, and so ran at once.
    llvm::SmallVector<const Work *, 0> Beside;
    /// The pageable blocks that its copies use, each time it is launched.
    llvm::SmallVector<std::pair<RegionId, Site>, 0> Pageable;
    /// The work that was recorded last.
    const Work *Last = nullptr;
    /// Those that were added by hand.
    llvm::SmallVector<Node, 0> Nodes;
    bool HasUnknownEdges = false;
  };
  /// For a graph, or one that is ready to launch.
  Graph &operator[](RegionId Id) { return Recorded[Id]; }

private:
  void reportLeftOut(const Capture &C);
  void report(const Capture &C, CaptureBreak::Reasons Why, Site At,
              llvm::StringRef Name);

  Machine &M;
  llvm::DenseMap<RegionId, Graph> Recorded;
};

} // namespace cudatidy::engine
