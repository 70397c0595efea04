- id: tablegen
  name: tablegen build
  description: Regenerates the tables, and stops the commit if they were out of date.
  entry: tablegen build
  language: python
  pass_filenames: false
  always_run: true
