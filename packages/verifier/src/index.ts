export type { Delegation } from './delegation.js'
export { VerificationError, type VerificationCode } from './errors.js'
export { anyCaller, type VerifierOptions, type VerifierWarning } from './options.js'
export { authorize, type Requirements } from './requirements.js'
export {
  allOf,
  anyOf,
  exactChain,
  neverThrough,
  onlyThrough,
  passesThrough,
  signedInAt,
  startsAt,
  type Rule,
} from './rules.js'
export { createVerifier, type Verifier } from './verifier.js'
