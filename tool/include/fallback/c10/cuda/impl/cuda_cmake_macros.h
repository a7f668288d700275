// Only a CUDA build of PyTorch generates this header. A parse needs none of it.
#pragma once
