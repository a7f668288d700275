# cuFFT.

- names: cufftCreate cufftPlan{1d,2d,3d,Many}
  does: create
  parameters: out
  memory: handle
  released-by: cufftDestroy
- names: cufftSetStream
  does: set-stream
  parameters: handle stream
- names: cufftExec{C2C,R2C,Z2Z,D2Z}
  does: compute
  parameters: handle read write
  traits: [async]
# A transform from complex to real numbers may overwrite its input.
- names: cufftExec{C2R,Z2D} cufftXtExec
  does: compute
  parameters: handle consume write
  traits: [async]
- names: cufftDestroy
  does: destroy
  parameters: handle
  traits: [blocks]
