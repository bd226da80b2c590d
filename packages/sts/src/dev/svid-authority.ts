import { SignJWT } from 'jose'
import { generatePrivateKey } from '../keys/private-key.js'

export interface SvidAuthority {
  readonly jwks: { keys: Record<string, string>[] }
  /** The same key, marked as a SPIFFE bundle marks it. */
  readonly bundle: object
  readonly mint: (id: string, audiences: readonly string[]) => Promise<string>
}

const SVID_LIFETIME = '1h'

/** Stands in for SPIRE. It attests nothing, and its key ends with the process. */
export async function createSvidAuthority(): Promise<SvidAuthority> {
  const { kid, key, publicJwk } = await generatePrivateKey('ES256')
  return {
    jwks: { keys: [publicJwk] },
    bundle: { keys: [{ ...publicJwk, use: 'jwt-svid' }] },
    mint: (id, audiences) =>
      new SignJWT({ sub: id, aud: [...audiences] })
        .setProtectedHeader({ alg: 'ES256', kid, typ: 'JWT' })
        .setIssuedAt()
        .setExpirationTime(SVID_LIFETIME)
        .sign(key),
  }
}
