# cuFFT.

# A plan keeps its dimensions. `n` is the innermost one.
- names: cufftPlan1d
  does: create
  parameters: out n _ m
  memory: handle
  released-by: cufftDestroy
- names: cufftPlan2d
  does: create
  parameters: out m n
  memory: handle
  released-by: cufftDestroy
- names: cufftPlan3d
  does: create
  parameters: out m k n
  memory: handle
  released-by: cufftDestroy
- names: cufftCreate cufftPlanMany
  does: create
  parameters: out
  memory: handle
  released-by: cufftDestroy
- names: cufftSetStream
  does: set-stream
  parameters: handle stream
- names: cufftExec{C2C,Z2Z}
  does: compute
  parameters: handle read write
  units: [8, 16]
  shapes: nmk nmk
  traits: [async]
- names: cufftExec{R2C,D2Z}
  does: compute
  parameters: handle read write
  units: [4, 8]
  shapes: nmk 2hmk
  traits: [async]
# A transform from complex to real numbers may overwrite its input.
- names: cufftExec{C2R,Z2D}
  does: compute
  parameters: handle consume write
  units: [4, 8]
  shapes: 2hmk nmk
  traits: [async]
- names: cufftXtExec
  does: compute
  parameters: handle consume write
  traits: [async]
- names: cufftDestroy
  does: destroy
  parameters: handle
  traits: [blocks]
