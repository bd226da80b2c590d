import fc from 'fast-check'

fc.configureGlobal({ seed: 8693, numRuns: 300 })
