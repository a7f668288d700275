# Tries the Action on the examples, which have one bug each.
name: Action
on: workflow_dispatch
permissions:
  contents: read
jobs:
  example:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: analysis
        uses: ./
        continue-on-error: true
        with:
          paths: examples
          sarif: cuda-tidy.sarif
      - env:
          OUTCOME: ${{ steps.analysis.outcome }}
        run: |
          test "$OUTCOME" = failure
          jq -e '.runs[0].results | length == 2' cuda-tidy.sarif
