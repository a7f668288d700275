// option: MemorySpaces: "Foreign::data: device; consume(input): device"
// What members and globals hold, where no run sees them being set.
#include "common.h"

struct Layer {
  float *weights, *onBoth, *alias;
};
static float *makeArray() { return onDevice(); }
static void setAlias(Layer *l, float *to) { l->alias = to + 1; }
void makeLayer(Layer *l, bool gpu) {
  l->weights = makeArray();
  l->onBoth = gpu ? makeArray() : onHeap();
  setAlias(l, l->weights);
}
float plainStruct(Layer l) {
  return l.weights[0]; // warning: cuda-device-pointer-on-host
}
float throughASetter(Layer *l) {
  return *l->alias; // warning: cuda-device-pointer-on-host
}
float eitherSide(Layer *l) { return l->onBoth[0]; }

class Array {
public:
  void resize(bool isManaged) { data = isManaged ? managed() : onDevice(); }
  float *data;
};
void resize(Array &a, bool isManaged) { a.resize(isManaged); }
float mayBeManaged(Array &a) { return a.data[0]; }
void neverPageable(Array &a) {
  free(a.data); // warning: cuda-mismatched-free: device or managed memory
}

struct Foreign {
  float *data, *other;
};
float annotatedMember(Foreign *f) {
  return f->other[0] + f->data[0]; // warning: cuda-device-pointer-on-host
}
float consume(const float *input, const float *other) {
  return other[0] + input[0]; // warning: cuda-device-pointer-on-host
}

int main() {}

#define ON_DEVICE __attribute__((annotate("cuda_tidy: device")))
struct Annotated {
  float *values ON_DEVICE;
  float *plain;
};
extern float *annotatedGlobal ON_DEVICE;
float readsMember(Annotated *a) { return a->plain[0] + a->values[0]; } // warning: cuda-device-pointer-on-host: 'a->values'
float readsGlobal() { return annotatedGlobal[0]; } // warning: cuda-device-pointer-on-host
float readsParameter(ON_DEVICE const float *in) { return in[0]; } // warning: cuda-device-pointer-on-host

// Each global has members of its own, unless its address is given away.
struct Side { float *values; };
Side deviceSide, hostSide, mixedSide;
static void pointTo(Side *side, float *values) { side->values = values; }
void makeSides() {
  deviceSide.values = onDevice();
  hostSide.values = onHeap();
  mixedSide.values = onDevice();
  pointTo(&mixedSide, onHeap());
}
float readsSides() {
  float sum = hostSide.values[0] + mixedSide.values[0];
  return sum + deviceSide.values[0]; // warning: cuda-device-pointer-on-host: 'deviceSide.values'
}
