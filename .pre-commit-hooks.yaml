- id: enumcat-check
  name: enumcat check
  description: Check the constants in each library's `bindings` against its stored catalogue.
  entry: enumcat check
  language: python
  # A new catalogue can make an untouched file wrong, so every commit checks all the bindings.
  pass_filenames: false
  always_run: true
