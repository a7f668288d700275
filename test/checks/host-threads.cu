#include "common.h"
#include <mutex>
#include <pthread.h>
#include <thread>
#include <vector>

__constant__ int factor;
__global__ void scale(float *values) { values[threadIdx.x] = factor; }

static void work(int by, float *values) {
  cudaMemcpyToSymbol(factor, &by, sizeof by); // warning: cuda-stream-race: two host threads
  scale<<<1, N>>>(values);
}

void differentFactors(float *a, float *b) {
  std::vector<std::thread> threads;
  for (int i = 0; i < 2; ++i)
    threads.emplace_back(work, i, i ? a : b);
  for (std::thread &each : threads)
    each.join();
}

float *shared;
static void *posixWork(void *by) {
  cudaMemcpyToSymbol(factor, by, sizeof(int)); // warning: cuda-stream-race: two host threads
  scale<<<1, N>>>(shared);
  return nullptr;
}

void posixThreads() {
  int factors[] = {1, 2};
  pthread_t threads[2];
  for (int i = 0; i < 2; ++i)
    pthread_create(&threads[i], nullptr, posixWork, &factors[i]);
  for (pthread_t each : threads)
    pthread_join(each, nullptr);
}

static void harmless(int by, float *values) {
  cudaMemcpyToSymbol(factor, &by, sizeof by);
  scale<<<1, N>>>(values);
}

void sameFactor(float *a, float *b) {
  std::thread one(harmless, 2, a), two(harmless, 2, b);
  one.join();
  two.join();
}

void inTurn(float *a, float *b) {
  std::thread one(harmless, 1, a);
  one.join();
  std::thread two(harmless, 2, b);
  two.join();
}

void withLock(float *a, float *b) {
  std::mutex turn;
  auto locked = [&](int by, float *values) {
    std::lock_guard<std::mutex> held(turn);
    harmless(by, values);
  };
  std::thread one(locked, 1, a), two(locked, 2, b);
  one.join();
  two.join();
}

void oneDeviceEach(float *a, float *b) {
  auto onOwnDevice = [](int device, float *values) {
    cudaSetDevice(device);
    harmless(device, values);
  };
  std::thread one(onOwnDevice, 0, a), two(onOwnDevice, 1, b);
  one.join();
  two.join();
}
