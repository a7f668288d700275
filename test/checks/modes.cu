// Code that takes either kind of memory, and goes by a mode that is not known.
#include "common.h"
#include <string>

static void runByName(const char *mode, float *p) {
  if (!strcmp(mode, "gpu"))
    fill<<<1, N>>>(p);
  else
    p[0] = 1;
}
void deviceMemoryByName() { runByName("gpu", onDevice()); }
void heapMemoryByName() { runByName("cpu", onHeap()); }
void stackMemoryByName() {
  float values[N];
  runByName("cpu", values);
}

extern int chosenDevice;
static void move(float *to, const float *from) {
  if (chosenDevice < 0)
    memcpy(to, from, Bytes);
  else
    cudaMemcpy(to, from, Bytes, OnDevice);
}
static void release(float *p) {
  if (chosenDevice < 0) {
    free(p);
    return;
  }
  cudaFree(p);
}
void modeInAGlobal() {
  move(onDevice(), onDevice());
  move(onHeap(), onHeap());
  release(onDevice());
  release(onHeap());
}

struct Buffer {
  float *data;
  explicit Buffer(const std::string &where) : data(where == "gpu" ? onDevice() : onHeap()) {}
};
void allocatorByName() { fill<<<1, N>>>(Buffer("gpu").data); }

static void runByFlag(bool onGpu, float *p) {
  if (onGpu)
    fill<<<1, N>>>(p);
  else
    p[0] = 1; // warning: cuda-device-pointer-on-host
}
void modeThatIsKnown() { runByFlag(false, onDevice()); }

void ownBlockHasNoMode(bool onGpu) {
  float *d = onDevice();
  if (onGpu)
    fill<<<1, N>>>(d);
  else
    d[0] = 1; // warning: cuda-device-pointer-on-host
}

static void runAndShow(bool verbose, float *p) {
  fill<<<1, N>>>(p);
  if (verbose)
    printf("%f\n", p[0]); // warning: cuda-device-pointer-on-host
}
void oneArmIsNoMode(bool verbose) { runAndShow(verbose, onDevice()); }

// What a helper with a mode does has no effect on the findings around it.
static void clear(float *p, bool onGpu) {
  if (onGpu)
    fill<<<1, N>>>(p);
  else
    p[0] = 0;
}
void beforeAndAfterAMode(float *&kept, const float *from, bool onGpu) {
  float *d = kept = onDevice();
  cudaMemcpy(d, from, 2 * Bytes, ToDevice); // warning: cuda-transfer-size
  clear(d, onGpu);
  d[1] = 0; // warning: cuda-device-pointer-on-host
}

static void launchInBothArms(float *p, bool shows) {
  if (shows) {
    fill<<<1, N>>>(p);
    printf("%f\n", p[0]); // warning: cuda-device-pointer-on-host
  } else {
    fill<<<1, 1>>>(p);
  }
}
void armThatUsesBothSides(float *&kept, bool shows) { launchInBothArms(kept = onDevice(), shows); }

size_t sizeOfBlock(const void *);
void questionInTheOtherArm(float *&kept, bool asks) {
  float *d = kept = onDevice();
  if (asks)
    printf("%zu\n", sizeOfBlock(d));
  else
    d[0] = 1; // warning: cuda-device-pointer-on-host
}

// The caller has tested the mode, and the arm for the device is not in view.
struct Settings { int device; };
void logSettings(Settings *);
bool smoothOnDevice(float *, Settings *);
static bool smooth(float *image, Settings *s) {
  if (s->device >= 0)
    return smoothOnDevice(image, s);
  image[0] = 0;
  return true;
}
bool modeTestedEarlier(Settings *s) {
  if (s->device < 0)
    return false;
  float *image = onDevice();
  logSettings(s);
  return smooth(image, s);
}

static void clearIfOnHost(float *image, Settings *s) {
  if (s->device < 0)
    image[0] = 0;
}
void modeIsTheDevice(Settings *s) {
  cudaSetDevice(s->device);
  clearIfOnHost(onDevice(), s);
}
