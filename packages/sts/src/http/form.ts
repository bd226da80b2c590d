import type { IncomingMessage } from 'node:http'
import readBody from 'raw-body'
import { Refusal } from '../refusal.js'
import { inStepWithOthers } from './in-step.js'

export const MAX_BODY_BYTES = 64 * 1024
const FORM_TYPE = /^application\/x-www-form-urlencoded\s*(?:;|$)/i

/** Form parameters by RFC 6749 §3.2: an empty value is absent, and unknown names are ignored. */
export class Form {
  readonly #parameters: URLSearchParams

  constructor(body: string) {
    this.#parameters = new URLSearchParams(body)
  }

  /** Values are trimmed, as one read from a file usually ends in a line break. */
  all(name: string): string[] {
    return this.#parameters
      .getAll(name)
      .map((value) => value.trim())
      .filter(Boolean)
  }

  optional(name: string): string | undefined {
    const values = this.all(name)
    if (values.length > 1) throw new Refusal('malformed_request', `${name} must not be repeated`)
    return values[0]
  }

  required(name: string): string {
    const value = this.optional(name)
    if (value === undefined) throw new Refusal('malformed_request', `${name} is required`)
    return value
  }
}

export async function readForm(request: IncomingMessage): Promise<Form> {
  if (!FORM_TYPE.test(request.headers['content-type'] ?? '')) {
    throw new Refusal('malformed_request', 'the body must be application/x-www-form-urlencoded')
  }
  try {
    const length = request.headers['content-length']
    const body = await readBody(request, { length, limit: MAX_BODY_BYTES })
    await inStepWithOthers()
    return new Form(body.toString())
  } catch (error) {
    throw (error as Partial<readBody.RawBodyError>).status === 413
      ? new Refusal('body_too_large', `the body must be at most ${MAX_BODY_BYTES} bytes`)
      : new Refusal('malformed_request', 'the body was cut short', error)
  }
}
