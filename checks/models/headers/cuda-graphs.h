// The nodes of a graph that is built by hand. Any other kind of node, and any
// change to one, makes the graph unknown.
#pragma once

#include "cuda-structs.h"

namespace cuda_tidy {

void *begin_node(const void *graph) asm("graph.begin_node");
void *end_node(const void *graph, const void *stream, const void *after,
               size_t count) asm("graph.end_node");
void add_edges(const void *graph, const void *from, const void *to,
               size_t count) asm("graph.add_edges");
void copy_in_node(void *to, const void *from, size_t bytes, int kind,
                  const void *stream) asm("graph.copy");
void fill_in_node(void *to, size_t pitch, int value, size_t width, size_t rows,
                  const void *stream) asm("graph.fill");

} // namespace cuda_tidy

namespace cuda_tidy::models {

template <class Node>
int cudaGraphAddEmptyNode(Node *out, const void *graph, const void *after,
                          size_t count) {
  *out = (Node)end_node(graph, begin_node(graph), after, count);
  return 0;
}

template <class Node, class P>
int cudaGraphAddKernelNode(Node *out, const void *graph, const void *after,
                           size_t count, const P *p) {
  void *stream = begin_node(graph);
  launch_kernel(p->func, &p->gridDim, &p->blockDim, p->kernelParams,
                p->sharedMemBytes, stream);
  *out = (Node)end_node(graph, stream, after, count);
  return 0;
}

template <class Node, class P>
int cudaGraphAddMemcpyNode(Node *out, const void *graph, const void *after,
                           size_t count, const P *p) {
  void *stream = begin_node(graph);
  copy_3d<queued_copies> copy;
  copy(p, stream);
  *out = (Node)end_node(graph, stream, after, count);
  return 0;
}

template <class Node>
int cudaGraphAddMemcpyNode1D(Node *out, const void *graph, const void *after,
                             size_t count, void *to, const void *from,
                             size_t bytes, int kind) {
  void *stream = begin_node(graph);
  copy_in_node(to, from, bytes, kind, stream);
  *out = (Node)end_node(graph, stream, after, count);
  return 0;
}

template <class Node, class P>
int cudaGraphAddMemsetNode(Node *out, const void *graph, const void *after,
                           size_t count, const P *p) {
  void *stream = begin_node(graph);
  fill_in_node(p->dst, p->pitch, p->value, p->width * p->elementSize, p->height,
               stream);
  *out = (Node)end_node(graph, stream, after, count);
  return 0;
}

inline int cudaGraphAddDependencies(const void *graph, const void *from,
                                    const void *to, size_t count) {
  add_edges(graph, from, to, count);
  return 0;
}

/// As of CUDA 13.
inline int cudaGraphAddDependencies(const void *graph, const void *from,
                                    const void *to, const void *,
                                    size_t count) {
  add_edges(graph, from, to, count);
  return 0;
}

} // namespace cuda_tidy::models
