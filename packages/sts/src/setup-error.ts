/** A mistake that the operator can put right. The CLI prints its message, and no stack. */
export class SetupError extends Error {
  override readonly name = 'SetupError'
}
