// What a tool answers in place of doing its work: the challenges of RFC 6750 §3.
import { asErrorDescription, type VerificationError } from '../errors.js'

export interface Reply {
  readonly status: number
  readonly headers: Readonly<Record<string, string>>
  readonly body: string
}

/** The parameters that all of one tool's challenges have, and the scopes that this request needs. */
export interface Challenge {
  readonly realm: string
  readonly resource_metadata: string | undefined
  readonly scope: string
}

export function jsonReply(status: number, body: object, headers: Reply['headers'] = {}): Reply {
  return {
    status,
    headers: { 'Content-Type': 'application/json', 'Cache-Control': 'no-store', ...headers },
    body: JSON.stringify(body),
  }
}

/** With no credentials at all, the challenge has no error code (§3.1). */
export function missingTokenReply(challenge: Challenge): Reply {
  const error_description = 'send a token in the header Authorization: Bearer'
  const body = { error: 'unauthorized', error_description, code: 'missing_token' }
  return jsonReply(401, body, authenticate({ ...challenge }))
}

export function refusalReply(
  { status, code, message }: VerificationError,
  challenge: Challenge,
): Reply {
  const error_description = asErrorDescription(message)
  if (status === 503) {
    return jsonReply(
      503,
      { error: 'temporarily_unavailable', error_description, code },
      { 'Retry-After': '1' },
    )
  }
  const error = status === 401 ? 'invalid_token' : 'insufficient_scope'
  // Naming scopes would send a client off for a token that fails in the same way.
  const scope = code === 'insufficient_scope' ? challenge.scope : undefined
  const headers = authenticate({ ...challenge, error, error_description, scope })
  return jsonReply(status, { error, error_description, code }, headers)
}

function authenticate(parameters: Record<string, string | undefined>): Reply['headers'] {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    value ? [`${name}="${asErrorDescription(value)}"`] : [],
  )
  return { 'WWW-Authenticate': `Bearer ${pairs.join(', ')}` }
}
