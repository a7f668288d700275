// Takes the place of Clang's implementation of textures and surfaces, which is
// slow to parse. Only the bodies of CUDA's own functions call it.
#pragma once
#pragma clang system_header

template <class... Arguments>
__device__ void __nv_tex_surf_handler(const char *, Arguments...);
