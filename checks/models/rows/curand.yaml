# cuRAND's host API.

- names: curandCreateGenerator
  does: create
  parameters: out
  memory: handle
  released-by: curandDestroyGenerator
- names: curandCreateGeneratorHost
  does: create
  parameters: out
  memory: handle
  traits: [on-host]
- names: curandSetStream
  does: set-stream
  parameters: handle stream
- names: curandSet{PseudoRandomGeneratorSeed,GeneratorOffset,GeneratorOrdering,QuasiRandomGeneratorDimensions}
  does: neutral
  parameters: handle
- names: curandGenerate{,LongLong,Poisson} curandGenerate{Uniform,Normal,LogNormal}{,Double}
  does: compute
  parameters: handle write
  traits: [async, side-by-handle]
- names: curandDestroyGenerator
  does: destroy
  parameters: handle
  traits: [blocks]
