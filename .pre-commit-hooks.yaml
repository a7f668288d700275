- id: cuda-tidy
  name: cuda-tidy
  description: Finds host/device bugs in CUDA C++ without a GPU.
  entry: scripts/pre-commit-hook
  language: script
  files: \.(cu|cuh|hcu|cuinl|c|C|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl)$
  # One run sees across the files, and is parallel by itself.
  require_serial: true
  # A passing run still names the files that it could not parse.
  verbose: true
