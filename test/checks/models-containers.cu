#include "common.h"
#include <algorithm>
#include <bitset>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

// A model is read without the file's macros.
#define count 1 +
#define T 0

struct Buffer {
  float *data = onDevice();
  Buffer() = default;
  Buffer(const Buffer &) = delete;
  ~Buffer() { cudaFree(data); }
};
struct WaitsAtBirth { explicit WaitsAtBirth(int) { cudaDeviceSynchronize(); } };
struct WaitsAtDeath { ~WaitsAtDeath() { cudaDeviceSynchronize(); } };
struct Harmless { int n; explicit Harmless(int n) : n(n) {} ~Harmless() { n = 0; } };

// map

float mapKeepsEachSpace() {
  std::map<int, float *> blocks;
  blocks[2] = onHeap();
  blocks[1] = onDevice();
  fill<<<1, N>>>(blocks[1]);
  blocks.at(2)[0] = 1;
  return blocks.begin()->second[0]; // warning: cuda-device-pointer-on-host
}

void mapWithWordsForKeys() {
  std::unordered_map<std::string, float *> blocks = {{"host", onHeap()}, {"device", onDevice()}};
  fill<<<1, N>>>(blocks["device"]);
  fill<<<1, N>>>(blocks.find("host")->second); // warning: cuda-host-pointer-on-device
}

void mapFreedEntryByEntry() {
  std::unordered_map<std::string, float *> blocks;
  blocks.emplace("a", onDevice());
  blocks.insert(std::make_pair("b", onDevice()));
  for (auto &[name, block] : blocks)
    cudaFree(block);
  fill<<<1, N>>>(blocks["b"]); // warning: cuda-use-after-free
}

void erasedEntryIsDestroyed() {
  std::map<int, Buffer> buffers;
  float *first = buffers[1].data, *second = buffers[2].data;
  buffers.erase(1);
  fill<<<1, N>>>(second);
  fill<<<1, N>>>(first); // warning: cuda-use-after-free
}

void keyNotKnown(int key) {
  std::map<int, float *> blocks = {{0, onHeap()}, {1, onDevice()}};
  fill<<<1, N>>>(blocks[key]);
}

void mapMadeElsewhereAnswersTwiceAlike(std::map<int, int> &onGpu, int key) {
  float *p = onGpu.contains(key) ? onDevice() : onHeap();
  if (onGpu.contains(key))
    cudaFree(p);
  else
    free(p);
}

float mapMadeElsewhereKeepsTheLastEntry(std::map<int, float *> &blocks, int key) {
  blocks[key] = onDevice();
  return blocks[key][0]; // warning: cuda-device-pointer-on-host
}

void orderOfWordsIsNotKnown() {
  std::map<std::string, float *> blocks = {{"b", onHeap()}, {"a", onDevice()}};
  fill<<<1, N>>>(blocks.begin()->second);
}

void erasedKeyIsGone(std::unordered_map<void *, int> &live) {
  float *d = onDevice();
  live[d] = 1;
  for (int i = 0; i < 2; ++i)
    if (live.erase(d))
      cudaFree(d);
}

void largeMap() {
  std::map<int, float *> blocks;
  for (int i = 0; i < 12; ++i)
    blocks[i] = i == 11 ? onDevice() : onHeap();
  fill<<<1, N>>>(blocks[11]);
}

float mapOfJobsCleared() {
  float *m = managed();
  std::map<int, WaitsAtDeath> jobs;
  jobs[1];
  fill<<<1, N>>>(m);
  jobs.clear();
  return m[0];
}

float mapOfHarmlessObjectsCleared() {
  float *m = managed();
  std::map<int, Harmless> jobs;
  jobs.try_emplace(1, 2);
  fill<<<1, N>>>(m);
  jobs.clear();
  return m[0]; // warning: cuda-unsynchronized-host-access
}

void setKnowsItsMembers() {
  float *h = onHeap(), *d = onDevice();
  std::set<float *> onGpu = {d};
  if (onGpu.contains(h))
    cudaFree(h);
  if (!onGpu.insert(d).second)
    free(d); // warning: cuda-mismatched-free
}

// deque, list and queue

void dequeAtBothEnds() {
  std::deque<float *> blocks;
  blocks.push_back(onDevice());
  blocks.push_front(onHeap());
  fill<<<1, N>>>(blocks.back());
  fill<<<1, N>>>(blocks[0]); // warning: cuda-host-pointer-on-device
}

void poppedElementIsDestroyed() {
  std::list<Buffer> buffers(2);
  float *first = buffers.front().data, *second = buffers.back().data;
  buffers.pop_front();
  fill<<<1, N>>>(second);
  fill<<<1, N>>>(first); // warning: cuda-use-after-free
}

float queueKeepsItsOrder() {
  std::queue<float *> blocks;
  blocks.push(onHeap());
  blocks.push(onDevice());
  blocks.front()[0] = 1;
  blocks.pop();
  return blocks.front()[0]; // warning: cuda-device-pointer-on-host
}

float elementWaitsAsItIsMade() {
  float *m = managed();
  std::list<WaitsAtBirth> log;
  fill<<<1, N>>>(m);
  log.emplace_back(1);
  return m[0];
}

void reversedListIsNotStale() {
  std::list<float *> blocks = {onHeap(), onDevice()};
  blocks.reverse();
  fill<<<1, N>>>(blocks.front());
}

// vector

void clearedElementsAreDestroyed() {
  std::vector<Buffer> buffers(2);
  float *d = buffers[1].data;
  buffers.clear();
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

void movedElementsLiveOn() {
  std::vector<std::unique_ptr<Buffer>> kept(1), local(1);
  local[0] = std::make_unique<Buffer>();
  float *d = local[0]->data;
  std::move(local.begin(), local.end(), kept.begin());
  local.clear();
  fill<<<1, N>>>(d);
}

void algorithmWithNoModelMayWrite() {
  std::vector<float *> blocks = {onHeap(), onDevice()};
  std::move_backward(blocks.begin() + 1, blocks.end(), blocks.begin() + 1);
  fill<<<1, N>>>(blocks[0]);
}

void fewIntegersAreFlags() {
  std::vector<int> isOnDevice(2, 0);
  if (isOnDevice[1])
    cudaFree(onHeap());
}

void bitsOfAVector() {
  void *blocks[] = {onHeap(), onDevice()};
  std::vector<bool> isOnDevice(2, false);
  isOnDevice[1] = true;
  for (int i = 0; i < 2; ++i)
    isOnDevice[i] ? void(cudaFree(blocks[i])) : free(blocks[i]);
}

void bitOfAVectorIsWrong() {
  std::vector<bool> isOnDevice = {true};
  if (isOnDevice[0])
    cudaFree(onHeap()); // warning: cuda-mismatched-free
}

struct PinnedResource : std::pmr::memory_resource {
  void *do_allocate(size_t, size_t) override { return pinned(); }
  void do_deallocate(void *p, size_t, size_t) override { cudaFreeHost(p); }
  bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
};
float vectorOnAResource(const float *d) {
  PinnedResource resource;
  std::pmr::vector<float> v(N, &resource);
  cudaMemcpyAsync(v.data(), d, Bytes, ToHost);
  return v[0]; // warning: cuda-unsynchronized-host-access
}

float handlerOfAnAccessOutOfRangeWaits() {
  float *m = managed();
  std::vector<int> none;
  fill<<<1, N>>>(m);
  try {
    none.at(0) = 1;
  } catch (...) {
    cudaDeviceSynchronize();
  }
  return m[0];
}

// Algorithms on pointers as values

char *pointersAreOnlyCompared() {
  float *d = onDevice(), *others[2];
  std::vector<float *> blocks = {d, nullptr};
  std::remove_copy(blocks.begin(), blocks.end(), others, d);
  blocks.erase(std::remove(blocks.begin(), blocks.end(), d), blocks.end());
  std::vector<int> sizes = {1, 2};
  return std::accumulate(sizes.begin(), sizes.end(), (char *)d);
}

void rotationMovesEveryElement() {
  float *blocks[] = {onDevice(), onHeap()};
  std::rotate(blocks, blocks + 1, blocks + 2);
  fill<<<1, N>>>(blocks[1]);
}

// optional

void emptyOptional() {
  std::optional<float *> block;
  if (block || block.has_value() || block != std::nullopt)
    fill<<<1, N>>>(onHeap());
}

void optionalKeepsItsValue() {
  std::optional<float *> block = onHeap(), none = std::nullopt;
  fill<<<1, N>>>(none.value_or(onDevice()));
  fill<<<1, N>>>(*block); // warning: cuda-host-pointer-on-device
}

void resetDestroysTheValue() {
  std::optional<Buffer> buffer;
  float *d = buffer.emplace().data;
  fill<<<1, N>>>(d);
  buffer.reset();
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

// tuple

std::tuple<float *, int, float *> hostAndDevice() { return {onHeap(), N, onDevice()}; }

void tupleTakenApart() {
  auto [h, n, d] = hostAndDevice();
  fill<<<1, n>>>(d);
  fill<<<1, n>>>(h); // warning: cuda-host-pointer-on-device
}

float tieAssigns() {
  float *h, *d = onHeap();
  std::tie(h, std::ignore, d) = hostAndDevice();
  fill<<<1, N>>>(d);
  h[0] = 1;
  return d[0]; // warning: cuda-device-pointer-on-host
}

void tieFromAPair() {
  float *a = onDevice(), *b = onHeap();
  std::tie(a, b) = std::make_pair(+b, +a);
  fill<<<1, N>>>(b);
  fill<<<1, N>>>(std::get<float *>(std::make_tuple(a, 1))); // warning: cuda-host-pointer-on-device
}

// string and bitset

void wordTestedTwice(const std::string &mode) {
  float *p = mode == "gpu" ? onDevice() : onHeap();
  if (mode != "gpu")
    free(p);
  else
    cudaFree(p);
}

static void launchIf(const std::string &mode, float *p) {
  if (strcmp(mode.c_str(), "gpu") == 0)
    fill<<<1, N>>>(p);
}
void wordRulesALaunchOut() { launchIf("cpu", onHeap()); }

void viewOfAWord() {
  std::string_view mode = "cpu";
  if (mode == "gpu")
    fill<<<1, N>>>(onHeap());
  if (mode == "cpu")
    fill<<<1, N>>>(onHeap()); // warning: cuda-host-pointer-on-device
}

void wordChoosesALaunch() {
  std::string mode = "cpu";
  mode = "gpu";
  if (mode == "gpu")
    fill<<<1, N>>>(onHeap()); // warning: cuda-host-pointer-on-device
}

float changedWordIsNotStale() {
  float *m = managed();
  std::string mode = "wait";
  mode += "less";
  if (mode != "wait")
    return 0;
  return m[0];
}

void bitsAreFollowed() {
  std::bitset<8> options;
  options[2] = true;
  if (options.test(1))
    fill<<<1, N>>>(onHeap());
  if (options[2])
    fill<<<1, N>>>(onHeap()); // warning: cuda-host-pointer-on-device
}

// A container with no model

struct Ordered {
  int rank;
  bool operator<(const Ordered &other) const { return cudaDeviceSynchronize(), rank < other.rank; }
};
float setMayCallItsElements(std::multiset<Ordered> &ranks) {
  float *m = managed();
  fill<<<1, N>>>(m);
  ranks.insert({1});
  return m[0];
}

float setOfNumbersCallsNothing(std::multiset<int> &ranks) {
  float *m = managed();
  fill<<<1, N>>>(m);
  ranks.insert(1);
  return m[0]; // warning: cuda-unsynchronized-host-access
}
