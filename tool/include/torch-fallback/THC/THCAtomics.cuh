// Only a CUDA build of PyTorch has this header.
#pragma once

#include <ATen/cuda/Atomic.cuh>
