"""Code that nvcc accepts and stock Clang does not, one line each."""

INCLUDES = """\
#include <cuda_fp16.h>
#include <memory>
#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
struct Marked {
#ifdef __CUDA_ARCH__
  __host__ __device__
#endif
  Marked(int) {}
};
#define SHAPE {2,2}
"""

# Both front ends read these.
EVERYWHERE = {
    "child launch": "__global__ void c() {} __global__ void p() { c<<<1, 1>>>(); }",
    "min and max": "int m(int a, unsigned long b) { return max(a, 1) + min(b, b) + rsqrtf(1); }",
    "intrinsics": "__global__ void i(float4 *p, float *f) { __stcs(f, 1); atomicAdd(p, __ldlu(p)); assert(f); }",
    "copied index": "__global__ void x(int *p) { auto t = threadIdx; atomicAdd(p, t.x); }",
    "narrowing": "void n(unsigned u) { int a[] = {u}; }",
    "nvcc's macros": 'static_assert(__NVCC__ && __CUDACC_VER_MAJOR__ >= 11, "");',
    "register": "void r() { register int i = 0; }",
    "shared object": "struct S { __device__ S() : n(0) {} int n; }; __global__ void s() { __shared__ S x; }",
    "spaced launch": "__global__ void k() {} void l(int n) { k << <n >> 1, 1 >> > (); k< < <1, 1> > >(); }",
    "braced shape": "__global__ void b() {} void bl(unsigned n) { b<<<{n, n}, {8,8}>>>(); b<<<dim3{n, 1}, 1>>>(); }",
    "variadic": '__device__ void t(const char *, ...) {} __global__ void v() { t("", 1); }',
    "shift template": "template <class T> int operator<<(T, T); struct O { friend int operator<< <O>(O, O); };",
    "range-for that only a library instantiates": "template <class T> struct P { T a[2]; ~P() { for (T t : a) __builtin_popcount(t); } }; void own() { std::make_unique<P<int>>(); }",
    "tight braces": "__global__ void tb() {} void tl() { tb<<<{2,2},{4},{},{}>>>(); tb<<<SHAPE,1>>>(); }",
    "index types": "extern const dim3 gridDim; __global__ void it(int *p) { auto [x, y, z] = *p ? threadIdx : blockIdx; }",
    "device only on one pass": "BOTH int o(int); BOTH int o(char); __global__ void op() { o(1); Marked m(1); }",
    "driver's names": "static bool cuInit(int); typedef float CUresult;",
    "own intrinsics": "static inline long __rdtsc() { return 0; } static void _mm_pause() {}",
    "empty pair": "__global__ void ep(half2 *p) { *p = {}; }",
    "lambda traits": "void lt() { auto d = [] __device__ {}; auto h = [] {}; static_assert(__nv_is_extended_device_lambda_closure_type(decltype(d)) && !__nv_is_extended_device_lambda_closure_type(decltype(h))); }",
    "qualified member": "struct Q { Q::Q(int) {} };",
    "hidden template parameter": "template <int K> __global__ void hp(int *p) { { int K = 1; *p = K; } }",
    "unused template": "template <class T> struct U { const int n; void f() { n = 1; this->none(); } };",
    "device and shared": "__global__ void ds() { __device__ __shared__ int e; }",
    "specialization": "template <class T> __device__ T sp(); template <> int sp<int>() { return 1; }",
    "member": "struct E { __host__ __device__ int f(); }; int E::f() { return 1; }",
    "template": "template <class T> struct G { __device__ T f(); }; template <class T> T G<T>::f() { return 1; }",
    "free function": "__host__ __device__ int h(); int h() { return 1; }",
    "kernel": "__global__ void q(int *); void q(int *p) { p[threadIdx.x] = __popc(1); }",
    "constructor": "struct C { __host__ __device__ C(); }; C::C() {}",
    "a variable named thrust": "float thrust;",
}

# These need a second parse.
COMMAND_LINE_ONLY = {
    "initialised array": "int a(int n) { int z[n] = {0}, y[n]{1, 2}; return z[0] + y[0]; }",
    "void pointers": "void *vp(void *p) { p += 1; return p + 1; }",
    "defaulted": "struct D { __device__ D() = default; }; void d() { D x; }",
}
