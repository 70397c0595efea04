- id: tablegen
  name: tablegen build
  description: Regenerates the tables, and stops the commit if they were out of date or not added.
  entry: tablegen build --check-tracked
  language: python
  pass_filenames: false
  always_run: true
