#include "common.h"

void readsWhatAnotherStreamWrites() {
  float *d = onDevice(), *out = onDevice();
  cudaStream_t a = blocking(), b = blocking();
  fill<<<1, N, 0, a>>>(d);
  copy<<<1, N, 0, b>>>(out, d); // warning: cuda-stream-race: 'copy' reads
}

void writesWhatAnotherStreamReads() {
  float *d = onDevice(), *out = onDevice();
  cudaStream_t a = blocking(), b = blocking();
  copy<<<1, N, 0, a>>>(out, d);
  CHECK(cudaMemsetAsync(d, 0, Bytes, b)); // warning: cuda-stream-race: may still be reading
}

void nonBlockingStreamIgnoresLegacyCopy(float *h) {
  float *d = onDevice();
  fill<<<1, N, 0, nonBlocking()>>>(d);
  cudaMemcpy(h, d, Bytes, ToHost); // warning: cuda-stream-race: 'fill'
}

void memsetIsOnlyQueued() {
  float *d = onDevice();
  cudaStream_t s = nonBlocking();
  cudaMemset(d, 0, Bytes);
  fill<<<1, N, 0, s>>>(d); // warning: cuda-stream-race
}

void halvesOverlap() {
  float *d = onDevice();
  cudaStream_t a = blocking(), b = blocking();
  cudaMemsetAsync(d, 0, Bytes / 2 + 4, a);
  cudaMemsetAsync((char *)d + Bytes / 2, 1, Bytes / 2, b); // warning: cuda-stream-race
}

void waitsBeforeTheRecord() {
  float *d = onDevice();
  cudaStream_t a = blocking(), b = blocking();
  cudaEvent_t filled = event();
  fill<<<1, N, 0, a>>>(d);
  cudaStreamWaitEvent(b, filled);
  cudaEventRecord(filled, a);
  fill<<<1, N, 0, b>>>(d); // warning: cuda-stream-race
}

void streamsShareOneScratchBuffer() {
  float *scratch = onDevice();
  cudaStream_t streams[4];
  for (cudaStream_t &s : streams)
    cudaStreamCreate(&s);
  for (int i = 0; i < 4; ++i)
    fill<<<1, N, 0, streams[i]>>>(scratch); // warning: cuda-stream-race
}

struct Worker {
  cudaStream_t stream = nonBlocking();
  void produce(float *d) { fill<<<1, N, 0, stream>>>(d); }
  void consume(float *out, const float *d) {
    copy<<<1, N, 0, stream>>>(out, d); // warning: cuda-stream-race
  }
};
void twoWorkers() {
  Worker producer, consumer;
  float *d = onDevice(), *out = onDevice();
  producer.produce(d);
  consumer.consume(out, d);
}

// Near misses.

void oneStreamUnderTwoNames() {
  float *d = onDevice();
  cudaStream_t a = nonBlocking(), alias = a;
  fill<<<1, N, 0, a>>>(d);
  fill<<<1, N, 0, alias>>>(d);
}

void bothOnlyRead() {
  float *d = onDevice();
  copy<<<1, N, 0, blocking()>>>(onDevice(), d);
  copy<<<1, N, 0, blocking()>>>(onDevice(), d);
}

void halvesAreApart() {
  float *d = onDevice();
  fill<<<1, N / 2, 0, blocking()>>>(d);
  fill<<<1, N / 2, 0, blocking()>>>(d + N / 2);
}

__global__ void fillEveryOther(float *out, int parity) { out[2 * threadIdx.x + parity] = 1; }
void elementsInterleave() {
  float *d = onDevice();
  fillEveryOther<<<1, N / 2, 0, blocking()>>>(d, 0);
  fillEveryOther<<<1, N / 2, 0, blocking()>>>(d, 1);
}

void orderedThroughAThirdStream() {
  float *d = onDevice();
  cudaStream_t a = nonBlocking(), b = nonBlocking(), c = nonBlocking();
  cudaEvent_t first = event(), second = event();
  fill<<<1, N, 0, a>>>(d);
  cudaEventRecord(first, a);
  cudaStreamWaitEvent(b, first);
  cudaEventRecord(second, b);
  cudaStreamWaitEvent(c, second);
  fill<<<1, N, 0, c>>>(d);
}

void orderedByTheLegacyStream() {
  float *d = onDevice();
  fill<<<1, N, 0, blocking()>>>(d);
  idle<<<1, 1>>>();
  fill<<<1, N, 0, blocking()>>>(d);
}

void orderedByTheHost() {
  float *d = onDevice();
  cudaStream_t a = nonBlocking();
  fill<<<1, N, 0, a>>>(d);
  cudaStreamSynchronize(a);
  fill<<<1, N, 0, nonBlocking()>>>(d);
}

void streamsMayBeTheSame(cudaStream_t a, cudaStream_t b) {
  float *d = onDevice();
  fill<<<1, N, 0, a>>>(d);
  fill<<<1, N, 0, b>>>(d);
}

void eitherOneStreamOrTheOther(bool first) {
  float *d = onDevice();
  cudaStream_t a = blocking(), b = blocking();
  if (first)
    fill<<<1, N, 0, a>>>(d);
  if (!first)
    fill<<<1, N, 0, b>>>(d);
}

void doubleBuffering(int steps) {
  float *d[2] = {onDevice(), onDevice()};
  cudaStream_t s[2] = {nonBlocking(), nonBlocking()};
  for (int i = 0; i < steps; ++i)
    fill<<<1, N, 0, s[i % 2]>>>(d[i % 2]);
}

void columnsAreApart() {
  float *d = onDevice();
  cudaMemset2DAsync(d, 64, 0, 32, 4, blocking());
  cudaMemset2DAsync(d + 8, 64, 0, 32, 4, blocking());
}

void forksToItself(cudaStream_t from, cudaStream_t *workers, int count, cudaEvent_t forked) {
  cudaEventRecord(forked, from);
  for (int i = 0; i < count; ++i)
    cudaStreamWaitEvent(from, forked); // warning: cuda-stream-race: its own event
}

void waitsForItself(cudaStream_t only, cudaEvent_t done) {
  cudaEventRecord(done, only);
  cudaStreamWaitEvent(only, done); // remark: cuda-stream-race: orders nothing
}

void forksToAll(cudaStream_t *all, cudaEvent_t forked) {
  cudaEventRecord(forked, all[0]);
  for (int i = 0; i < 4; ++i)
    cudaStreamWaitEvent(all[i], forked);
}
