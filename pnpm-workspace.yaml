packages:
  - packages/*
  - bench

# `pnpm demo` and `pnpm test` install first, so each works on a fresh clone.
verifyDepsBeforeRun: install
