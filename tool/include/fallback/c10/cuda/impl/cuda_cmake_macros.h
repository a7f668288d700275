// Only a CUDA build of PyTorch generates this header. A parse needs nothing in it.
#pragma once
