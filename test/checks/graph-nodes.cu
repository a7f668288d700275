// Graphs that are built by hand.
#include "common.h"

struct Built {
  cudaGraph_t graph;
  Built() { cudaGraphCreate(&graph, 0); }
  ~Built() { cudaGraphDestroy(graph); }
  void run() {
    cudaGraphExec_t ready;
    cudaGraphInstantiateWithFlags(&ready, graph, 0);
    cudaGraphLaunch(ready, 0);
    cudaGraphExecDestroy(ready);
  }
};

static cudaKernelNodeParams copying(void **arguments) {
  cudaKernelNodeParams p = {};
  p.func = (void *)copy;
  p.gridDim = dim3(1);
  p.blockDim = dim3(N);
  p.kernelParams = arguments;
  return p;
}

static cudaGraphNode_t clearing(cudaGraph_t graph, float *values) {
  cudaMemsetParams p = {};
  p.dst = values;
  p.elementSize = sizeof(float);
  p.width = N;
  p.height = 1;
  cudaGraphNode_t node;
  cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &p);
  return node;
}

void unordered(float *out) {
  Built b;
  float *in = onDevice();
  clearing(b.graph, in);
  void *arguments[] = {&out, &in};
  cudaKernelNodeParams p = copying(arguments);
  cudaGraphNode_t second;
  cudaGraphAddKernelNode(&second, b.graph, nullptr, 0, &p); // warning: cuda-stream-race: no path of the graph
  b.run();
  cudaFree(in);
}

void orderedThroughAnother(float *out) {
  Built b;
  float *in = onDevice();
  cudaGraphNode_t first = clearing(b.graph, in), between, last;
  cudaGraphAddEmptyNode(&between, b.graph, &first, 1);
  void *arguments[] = {&out, &in};
  cudaKernelNodeParams p = copying(arguments);
  cudaGraphAddKernelNode(&last, b.graph, nullptr, 0, &p);
#if CUDART_VERSION >= 13000
  cudaGraphAddDependencies(b.graph, &between, &last, nullptr, 1);
#else
  cudaGraphAddDependencies(b.graph, &between, &last, 1);
#endif
  b.run();
  cudaFree(in);
}

void orderedElsewhere(float *out) {
  Built b;
  float *in = onDevice();
  clearing(b.graph, in);
  void *arguments[] = {&out, &in};
  cudaKernelNodeParams p = copying(arguments);
  cudaGraphNode_t second;
  cudaGraphAddKernelNode(&second, b.graph, nullptr, 0, &p);
  unseen(b.graph);
  b.run();
  cudaFree(in);
}

static void replay(cudaGraph_t graph, cudaGraphExec_t *ready) {
  cudaGraphInstantiateWithFlags(ready, graph, 0);
  cudaGraphLaunch(*ready, 0);
}

void replaysFreed(cudaGraphExec_t *ready) {
  Built b;
  float *values = onDevice();
  clearing(b.graph, values);
  cudaFree(values);
  cudaGraphInstantiateWithFlags(ready, b.graph, 0);
  cudaGraphLaunch(*ready, 0); // warning: cuda-use-after-free
}

void repointed(cudaGraphExec_t *ready, const cudaMemsetParams *other) {
  Built b;
  float *values = onDevice();
  cudaGraphNode_t node = clearing(b.graph, values);
  cudaFree(values);
  cudaGraphMemsetNodeSetParams(node, other);
  replay(b.graph, ready);
}

void badNodes(cudaGraph_t graph, float *device) {
  float host[N] = {}, *out = host;
  void *arguments[] = {&out, &device};
  cudaKernelNodeParams p = copying(arguments);
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &p); // warning: cuda-host-pointer-on-device
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, device, host, 2 * Bytes, ToDevice); // warning: cuda-transfer-size: a copy node
}

static void addUpload(cudaGraph_t graph, float *to, const float *from) {
  cudaGraphNode_t node;
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, to, from, Bytes, ToDevice);
}

void sourceOutOfScope(cudaGraphExec_t *ready, float *to) {
  Built b;
  {
    float settings[N] = {};
    [&] { float local[N] = {}; addUpload(b.graph, to, local); }();
    addUpload(b.graph, to + N, settings);
  }
  cudaGraphInstantiateWithFlags(ready, b.graph, 0);
  cudaGraphLaunch(*ready, 0); // warning: cuda-use-after-free: 'local' at each launch
}

void sourceAlive(cudaGraphExec_t *ready, float *to) {
  Built b;
  float settings[N] = {};
  addUpload(b.graph, to, settings);
  replay(b.graph, ready);
}
