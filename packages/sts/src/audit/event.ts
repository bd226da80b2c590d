import type { JsonObject } from '@procura/chain'

export interface AuditEvent extends JsonObject {
  readonly type:
    | 'token.exchange'
    | 'issuer.token'
    | 'refusals.count'
    | 'registry.apply'
    | 'registry.change'
    | 'key.create'
    | 'key.retire'
}

// NUL and lone surrogates are valid in JSON text, but PostgreSQL cannot query a record that has
// them. Escaped backslashes are matched too, so that what follows one is not taken for an escape.
const UNSTORABLE_ESCAPE = /\\(?:\\|u0000|ud[89a-f][0-9a-f]{2})/g

/** The exact text that is stored and hashed. It never contains a line break. */
export function serializeEvent(event: AuditEvent, nowMs: number): string {
  const json = `{"time":"${new Date(nowMs).toISOString()}",${JSON.stringify(event).slice(1)}`
  if (!json.includes('\\u')) return json
  return json.replace(UNSTORABLE_ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd'))
}
