- id: urlwright
  name: urlwright
  description: Audit the links in files.
  entry: urlwright lint
  language: python
  types: [text]

- id: urlwright-fix
  name: urlwright (fix)
  description: Audit the links in files, and write the safe fixes.
  entry: urlwright lint --fix
  language: python
  types: [text]
