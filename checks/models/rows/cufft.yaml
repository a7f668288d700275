# cuFFT.

- names: cufftCreate cufftPlan{1d,2d,3d,Many}
  does: create
  parameters: out
  memory: handle
- names: cufftSetStream
  does: set-stream
  parameters: handle stream
- names: cufftExec{C2C,R2C,C2R,Z2Z,D2Z,Z2D} cufftXtExec
  does: compute
  parameters: handle read write
  traits: [async]
