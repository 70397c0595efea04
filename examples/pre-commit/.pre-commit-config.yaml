# Uses the tablegen on your PATH. Add `args: [--check]` to report without regenerating.
repos:
  - repo: local
    hooks:
      - id: tablegen
        name: tablegen build
        entry: tablegen build --check-tracked
        language: system
        pass_filenames: false
        always_run: true
