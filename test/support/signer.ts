// Other people's signing keys. jose makes their tokens, so our code never checks only its own work.
import { randomUUID } from 'node:crypto'
import { CompactSign, exportJWK, generateKeyPair } from 'jose'

export async function createSigner(alg = 'ES256', jwkMembers = {}) {
  const { publicKey, privateKey } = await generateKeyPair(alg, { extractable: true })
  const jwk = JSON.parse(
    JSON.stringify({ ...(await exportJWK(publicKey)), kid: randomUUID(), ...jwkMembers }),
  )
  /** Signs an object, or exact JSON text. */
  const sign = (payload, header = {}) =>
    new CompactSign(Buffer.from(typeof payload === 'string' ? payload : JSON.stringify(payload)))
      .setProtectedHeader({ alg, kid: jwk.kid, typ: 'JWT', ...header })
      .sign(privateKey, { crit: { custom: true } })
  return { alg, jwk, jwks: { keys: [jwk] }, privateKey, sign }
}

/** Replaces parts of a token and keeps its signature. */
export function tamper(token, { header = {}, payload = {} }) {
  const [head, body, signature] = token.split('.')
  const merge = (segment, changes) =>
    Buffer.from(
      JSON.stringify({ ...JSON.parse(Buffer.from(segment, 'base64url')), ...changes }),
    ).toString('base64url')
  return [merge(head, header), merge(body, payload), signature].join('.')
}

export function createClock(start = Date.now()) {
  let ms = Math.floor(start / 1000) * 1000
  return {
    now: () => ms,
    seconds: () => Math.floor(ms / 1000),
    advance: (seconds) => (ms += seconds * 1000),
  }
}
