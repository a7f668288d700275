// CUDA's calls that take a struct. Each is a template, so that it is read only
// where the struct is declared.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy {

int malloc_3d(void **out, size_t *pitch, size_t width,
              size_t rows) asm("cuda.malloc_3d");
void fill_rows(void *to, size_t pitch, int value, size_t width, size_t rows,
               const void *stream) asm("cuda.fill_3d");
void launch_kernel(const void *kernel, const void *grid, const void *block,
                   void **arguments, size_t shared,
                   const void *stream) asm("cudaLaunchKernel");
int pointer_attributes(void *out,
                       const void *pointer) asm("cudaPointerGetAttributes");

struct waited_copies {
  static void linear(void *to, size_t, const void *from, size_t, size_t width,
                     size_t rows, int kind,
                     const void *stream) asm("cuda.copy_3d");
  static void to_array(const void *from, size_t bytes, int kind,
                       const void *stream) asm("cuda.copy_3d_to_array");
  static void from_array(void *to, size_t bytes, int kind,
                         const void *stream) asm("cuda.copy_3d_from_array");
};
struct queued_copies {
  static void linear(void *to, size_t, const void *from, size_t, size_t width,
                     size_t rows, int kind,
                     const void *stream) asm("cuda.queue_3d");
  static void to_array(const void *from, size_t bytes, int kind,
                       const void *stream) asm("cuda.queue_3d_to_array");
  static void from_array(void *to, size_t bytes, int kind,
                         const void *stream) asm("cuda.queue_3d_from_array");
};

template <class Pitched, class Position>
char *corner(const Pitched &block, const Position &at) {
  return (char *)block.ptr + (at.z * block.ysize + at.y) * block.pitch + at.x;
}

/// Slices that have no gap between them are one run of rows. Of others, only
/// the first is followed.
template <class Pitched, class Extent>
size_t rows_in(const Pitched &a, const Pitched &b, const Extent &size) {
  return surely(a.ysize == size.height) && surely(b.ysize == size.height)
             ? size.height * size.depth
             : size.height;
}

template <class Copies> struct copy_3d {
  template <class P>
  int operator()(const P *p, const void *stream = nullptr) const {
    // An array's width is in elements, whose size is not followed.
    if (!is_unset(p->dstArray) && !is_unset(p->srcArray))
      may_wait();
    else if (!is_unset(p->dstArray))
      Copies::to_array(ct::corner(p->srcPtr, p->srcPos), any<size_t>(), p->kind,
                       stream);
    else if (!is_unset(p->srcArray))
      Copies::from_array(ct::corner(p->dstPtr, p->dstPos), any<size_t>(),
                         p->kind, stream);
    else
      Copies::linear(
          ct::corner(p->dstPtr, p->dstPos), p->dstPtr.pitch,
          ct::corner(p->srcPtr, p->srcPos), p->srcPtr.pitch, p->extent.width,
          ct::rows_in(p->dstPtr, p->srcPtr, p->extent), p->kind, stream);
    if (is_unset(p->dstArray))
      forget_from(p->dstPtr.ptr);
    return 0;
  }
};

struct fill_3d {
  template <class Pitched, class Extent>
  int operator()(const Pitched &to, int value, const Extent &size,
                 const void *stream = nullptr) const {
    fill_rows(to.ptr, to.pitch, value, size.width, ct::rows_in(to, to, size),
              stream);
    return 0;
  }
};

struct launch_with_config {
  template <class Config>
  int operator()(const Config *c, const void *kernel, void **arguments) const {
    launch_kernel(kernel, &c->gridDim, &c->blockDim, arguments,
                  c->dynamicSmemBytes, c->stream);
    // An attribute may record an event, by which other work is ordered.
    if (c->numAttrs)
      may_wait();
    return 0;
  }
};

struct launch_by_driver {
  int operator()(const void *kernel, unsigned grid_x, unsigned grid_y,
                 unsigned grid_z, unsigned x, unsigned y, unsigned z,
                 unsigned shared, const void *stream, void **arguments,
                 void **extra = nullptr) const {
    unsigned grid[] = {grid_x, grid_y, grid_z}, block[] = {x, y, z};
    launch_kernel(kernel, grid, block, arguments, shared, stream);
    if (!is_unset(extra))
      ct::escape(extra);
    return 0;
  }
};

} // namespace cuda_tidy

namespace cuda_tidy::models {

// CUDA's headers add a suffix where each thread has its own default stream.
extern copy_3d<waited_copies> cudaMemcpy3D, cudaMemcpy3D_ptds;
extern copy_3d<queued_copies> cudaMemcpy3DAsync, cudaMemcpy3DAsync_ptsz;
extern fill_3d cudaMemset3D, cudaMemset3D_ptds, cudaMemset3DAsync,
    cudaMemset3DAsync_ptsz;
extern launch_with_config cudaLaunchKernelExC, cudaLaunchKernelExC_ptsz;
extern launch_by_driver cuLaunchKernel, cuLaunchKernel_ptsz,
    cuLaunchCooperativeKernel, cuLaunchCooperativeKernel_ptsz;

template <class Result>
Result make_cudaExtent(size_t width, size_t height, size_t depth) {
  return {width, height, depth};
}
template <class Result> Result make_cudaPos(size_t x, size_t y, size_t z) {
  return {x, y, z};
}
template <class Result>
Result make_cudaPitchedPtr(void *block, size_t pitch, size_t width,
                           size_t height) {
  return {block, pitch, width, height};
}

template <class Pitched, class Extent>
int cudaMalloc3D(Pitched *out, const Extent &size) {
  out->xsize = size.width;
  out->ysize = size.height;
  return malloc_3d(&out->ptr, &out->pitch, size.width,
                   size.height * size.depth);
}

template <class Function>
int cudaGetFuncBySymbol(Function *out, const void *kernel) {
  *out = (Function)kernel;
  return 0;
}

template <class Attributes>
int cudaPointerGetAttributes(Attributes *out, const void *pointer) {
  constexpr int unregistered = 0, on_device = 2;
  Attributes found;
  int status = pointer_attributes(&found, pointer);
  if (is_constant(found.type)) {
    found.devicePointer =
        found.type == unregistered ? nullptr : (void *)pointer;
    found.hostPointer = found.type == on_device ? nullptr : (void *)pointer;
  }
  *out = found;
  return status;
}

} // namespace cuda_tidy::models
