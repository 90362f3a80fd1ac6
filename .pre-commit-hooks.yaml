- id: enumcat-check
  name: enumcat check
  description: Check the constants in each library's `bindings` against its stored catalogue.
  entry: enumcat check
  language: python
  # A new catalogue can make an untouched file wrong, so every commit checks all the bindings.
  pass_filenames: false
  always_run: true
- id: enumcat-export
  name: enumcat export --check
  description: Check that each export in enumcat.toml holds what its stored catalogue gives.
  entry: enumcat export --check
  language: python
  pass_filenames: false
  always_run: true
