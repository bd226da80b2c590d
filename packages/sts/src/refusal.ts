import { VerificationError } from '@procura/verifier'
import { asErrorDescription } from '@procura/verifier/internals'

/** Why a request was refused, with the OAuth error and HTTP status that go with it. */
export const REASONS = {
  malformed_request: ['invalid_request', 400],
  body_too_large: ['invalid_request', 413],
  method_not_allowed: ['invalid_request', 405],
  not_found: ['not_found', 404],
  unsupported_grant: ['unsupported_grant_type', 400],
  // RFC 8693 §2.2.2: a bad or refused subject or actor token is invalid_request, not invalid_grant.
  actor_invalid: ['invalid_request', 400],
  client_invalid: ['invalid_client', 401],
  actor_not_allowed: ['invalid_request', 400],
  subject_invalid: ['invalid_request', 400],
  subject_expired: ['invalid_request', 400],
  subject_not_for_caller: ['invalid_request', 400],
  may_act_mismatch: ['invalid_request', 400],
  revoked: ['invalid_request', 400],
  user_disabled: ['invalid_request', 400],
  issuer_not_allowed: ['invalid_request', 400],
  chain_too_deep: ['invalid_request', 400],
  not_redelegable: ['invalid_request', 400],
  token_too_large: ['invalid_request', 400],
  target_invalid: ['invalid_target', 400],
  target_not_allowed: ['invalid_target', 400],
  scope_invalid: ['invalid_scope', 400],
  scope_not_allowed: ['invalid_scope', 400],
  details_invalid: ['invalid_authorization_details', 400],
  details_not_allowed: ['invalid_authorization_details', 400],
  unavailable: ['temporarily_unavailable', 503],
  internal_error: ['server_error', 500],
} as const satisfies Record<string, readonly [error: string, status: number]>

export type Reason = keyof typeof REASONS

/** `message` is for the caller. `cause` is for the operator, and reaches only the log and the audit. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
  readonly reason: Reason
  readonly error: string
  readonly status: number

  constructor(reason: Reason, message: string, cause?: unknown) {
    super(message, { cause })
    this.reason = reason
    ;[this.error, this.status] = REASONS[reason]
  }

  body(): Record<string, string> {
    return {
      error: this.error,
      error_description: asErrorDescription(this.message),
      reason: this.reason,
    }
  }

  static from(error: unknown): Refusal {
    if (error instanceof Refusal) return error
    const cause = error instanceof Error ? error.stack : error
    return new Refusal('internal_error', 'the request failed unexpectedly', cause)
  }
}

export function unavailable(cause: unknown): Refusal {
  return new Refusal('unavailable', 'the service cannot decide right now; try again shortly', cause)
}

/** Throws whatever is not the token's own fault. */
export function explicable(error: unknown): VerificationError {
  if (!(error instanceof VerificationError)) throw error
  if (error.code === 'keys_unavailable') throw unavailable(error)
  return error
}

const MAX_QUOTED_LENGTH = 200
const LOOKS_LIKE_JWT = /eyJ[\w-]{8,}(?:\.[\w-]*)*/g

/** A caller's own text, made fit to repeat: short, and without a token pasted in by mistake. */
export function quoted(text: string): string {
  const shown = text.slice(0, MAX_QUOTED_LENGTH).replace(LOOKS_LIKE_JWT, '[token]')
  return text.length > MAX_QUOTED_LENGTH ? `${shown}...` : shown
}

export function containsToken(text: string): boolean {
  return /eyJ[\w-]+\.eyJ/.test(text)
}
