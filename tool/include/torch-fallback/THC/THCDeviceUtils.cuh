// Only a CUDA build of PyTorch has this header.
#pragma once

#include <ATen/ceil_div.h>
#include <ATen/cuda/DeviceUtils.cuh>
