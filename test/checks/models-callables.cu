#include "common.h"
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <tuple>
#include <vector>

// shared_ptr

static std::shared_ptr<float> sharedBlock() { return {onDevice(), cudaFree}; }

float sharedPointerKeepsItsSpace() {
  return sharedBlock().get()[0]; // warning: cuda-device-pointer-on-host
}

void lastOwnerRunsTheDeleter() {
  std::shared_ptr<float> first = sharedBlock(), second = first;
  float *d = first.get();
  first.reset();
  fill<<<1, N>>>(d);
  second = nullptr;
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

void defaultDeleterOnDeviceMemory() {
  std::shared_ptr<float> owner(onDevice());
} // warning: cuda-mismatched-free: delete

void ownerInAVector() {
  std::vector<std::shared_ptr<float>> kept, copies;
  float *d;
  {
    std::shared_ptr<float> local = sharedBlock();
    d = local.get();
    kept.push_back(local);
  }
  copies = kept;
  kept.clear();
  fill<<<1, N>>>(d);
  copies.clear();
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

void ownerInAContainerWithNoModel() {
  std::set<std::shared_ptr<float>> kept;
  float *d;
  {
    std::shared_ptr<float> local = sharedBlock();
    d = local.get();
    kept.insert(local);
  }
  fill<<<1, N>>>(d);
}

void keep(const std::shared_ptr<float> &);
void ownerKeptByUnseenCode() {
  std::shared_ptr<float> local = sharedBlock();
  float *d = local.get();
  keep(local);
  local.reset();
  fill<<<1, N>>>(d);
}

struct Image {
  float *pixels = onDevice();
  ~Image() { cudaFree(pixels); }
};
void madeSharedObjectIsDestroyed() {
  float *d = std::make_shared<Image>()->pixels;
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

void uniqueOwnerBecomesShared() {
  auto unique = std::make_unique<Image>();
  float *d = unique->pixels;
  std::shared_ptr<Image> shared = std::move(unique);
  unique.reset();
  fill<<<1, N>>>(d);
  shared.reset();
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

// invoke, apply and bind

static void launch(float *p, cudaStream_t s) { fill<<<1, N, 0, s>>>(p); }

float launchedAndWaitedForIndirectly(cudaStream_t s) {
  float *m = managed();
  std::invoke(launch, m, s);
  std::apply(cudaStreamSynchronize, std::make_tuple(s));
  m[0] = 0;
  std::apply(launch, std::make_tuple(m, s));
  std::bind(cudaStreamSynchronize, s)();
  m[0] = 0;
  std::bind(launch, std::placeholders::_1, s)(m);
  std::invoke(cudaStreamSynchronize, s);
  return m[0];
}

float launchedByInvoke(cudaStream_t s) {
  float *m = managed();
  std::invoke(launch, m, s);
  return m[0]; // warning: cuda-unsynchronized-host-access
}

float launchedByApply(cudaStream_t s) {
  float *m = managed();
  std::apply(launch, std::make_tuple(m, s));
  return m[0]; // warning: cuda-unsynchronized-host-access
}

float launchedByBind(cudaStream_t s) {
  float *m = managed();
  std::function<void(cudaStream_t)> run = std::bind(launch, std::ref(m), std::placeholders::_1);
  run(s);
  return m[0]; // warning: cuda-unsynchronized-host-access
}

struct Queue {
  void lock() {}
  void unlock() { cudaDeviceSynchronize(); }
};

float waitedForByAMemberPointer(Queue &q) {
  float *m = managed();
  fill<<<1, N>>>(m);
  std::invoke(&Queue::unlock, q);
  return m[0];
}

// Templates with no model

float guardUnlocksTheProjectsClass(Queue &q) {
  float *m = managed();
  {
    std::lock_guard<Queue> hold(q);
    fill<<<1, N>>>(m);
  }
  return m[0];
}

float guardUnlocksAMutex(std::mutex &mutex) {
  float *m = managed();
  {
    std::lock_guard<std::mutex> hold(mutex);
    fill<<<1, N>>>(m);
  }
  return m[0]; // warning: cuda-unsynchronized-host-access
}

// atomic

void flagKeepsABlockFromBeingFreedAgain() {
  float *d = onDevice();
  std::atomic<bool> freed{false};
  for (int i = 0; i < 2; ++i)
    if (!freed.exchange(true))
      cudaFree(d);
}

void flagIsNeverSet() {
  float *d = onDevice();
  std::atomic<int> freed{0};
  cudaFree(d);
  if (!freed)
    cudaFree(d); // warning: cuda-use-after-free
}
