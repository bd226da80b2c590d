packages:
  - packages/*
  - bench
  - examples

# `pnpm demo` and `pnpm test` install first, so each works on a fresh clone.
verifyDepsBeforeRun: install

# Its install script only prints advice.
allowBuilds:
  protobufjs: false
