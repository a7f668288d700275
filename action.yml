name: cuda-tidy
description: Finds host/device bugs in CUDA C++ without a GPU, and annotates the pull request.

inputs:
  package:
    description: The path or URL of a prebuilt archive. Without one, cuda-tidy is built from source and cached.
    default: ''
  paths:
    description: Files and folders, one a line. By default the build's files, or the whole checkout.
    default: ''
  build:
    description: The folder that holds compile_commands.json.
    default: ''
  baseline:
    description: A file from --write-baseline. Only findings that are not in it count.
    default: ''
  since:
    description: >-
      Only findings that are not at this commit count. 'auto' is the base of a pull request, and 'none' counts all.
    default: auto
  sarif:
    description: Where to write the findings as SARIF too.
    default: ''
  args:
    description: More arguments for cuda-tidy, one a line.
    default: ''

runs:
  using: composite
  steps:
    - id: version
      if: inputs.package == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find CMakeLists.txt checks cmake docs/checks manual runtime-verify scripts test/fixtures tool \
          -type f -print0 | sort -z | xargs -0 cat /etc/os-release | sha256sum | cut -c1-32)
        {
          echo "hash=$hash"
          echo "build=$PWD/build"
          echo "private=${XDG_DATA_HOME:-$HOME/.local/share}/cuda-tidy"
        } >>"$GITHUB_OUTPUT"
    - id: cache
      if: inputs.package == ''
      uses: actions/cache/restore@v4
      with:
        key: cuda-tidy-${{ runner.arch }}-${{ steps.version.outputs.hash }}
        path: |
          ${{ steps.version.outputs.build }}
          ${{ steps.version.outputs.private }}
    - if: inputs.package == ''
      shell: bash
      run: |
        . "$GITHUB_ACTION_PATH/scripts/lib/program.sh"
        find_or_build_program
    # Saved now, since a job that has findings fails and would save nothing.
    - if: inputs.package == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.cache.outputs.cache-primary-key }}
        path: |
          ${{ steps.version.outputs.build }}
          ${{ steps.version.outputs.private }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/github-action"'
      env:
        CUDA_TIDY_PACKAGE: ${{ inputs.package }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SINCE: ${{ inputs.since }}
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_ARGS: ${{ inputs.args }}
