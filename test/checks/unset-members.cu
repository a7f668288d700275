// With a main in view, a member that nothing sets is null wherever it is read.
template <class T> struct Layer {
  T *weights;
};
static __constant__ Layer<void> layers[4];

__global__ void readsThroughAView(float *out) {
  *out = *((const Layer<float> *)layers)->weights;
}
__global__ void fill(float *p) { *p = 1; }

struct Pair {
  float *made, *forgotten;
};
void uploads(float *out) { readsThroughAView<<<1, 1>>>(out); }
void usesMade(Pair *pair) { fill<<<1, 1>>>(pair->made); }
void usesForgotten(Pair *pair) {
  fill<<<1, 1>>>(pair->forgotten); // warning: cuda-unset-argument: null
}

int main() {
  static Pair pair;
  cudaMalloc(&pair.made, sizeof(float));
  Layer<void> mine[4] = {{pair.made}};
  cudaMemcpyToSymbol(layers, mine, sizeof(mine));
}
