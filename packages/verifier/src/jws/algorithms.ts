export interface AlgorithmSpec {
  readonly scheme: 'ECDSA' | 'RSASSA-PKCS1-v1_5' | 'RSA-PSS' | 'Ed25519'
  /** The JWK's `crv`, or `RSA`. */
  readonly keyType: string
  readonly hashBits?: 256 | 384 | 512
}

/** The asymmetric JWS algorithms (RFC 7518 §3.1, RFC 9864). `none` and HMAC are never accepted. */
export const ALGORITHMS = {
  ES256: { scheme: 'ECDSA', keyType: 'P-256', hashBits: 256 },
  ES384: { scheme: 'ECDSA', keyType: 'P-384', hashBits: 384 },
  ES512: { scheme: 'ECDSA', keyType: 'P-521', hashBits: 512 },
  RS256: { scheme: 'RSASSA-PKCS1-v1_5', keyType: 'RSA', hashBits: 256 },
  RS384: { scheme: 'RSASSA-PKCS1-v1_5', keyType: 'RSA', hashBits: 384 },
  RS512: { scheme: 'RSASSA-PKCS1-v1_5', keyType: 'RSA', hashBits: 512 },
  PS256: { scheme: 'RSA-PSS', keyType: 'RSA', hashBits: 256 },
  PS384: { scheme: 'RSA-PSS', keyType: 'RSA', hashBits: 384 },
  PS512: { scheme: 'RSA-PSS', keyType: 'RSA', hashBits: 512 },
  Ed25519: { scheme: 'Ed25519', keyType: 'Ed25519' },
  EdDSA: { scheme: 'Ed25519', keyType: 'Ed25519' },
} as const satisfies Record<string, AlgorithmSpec>

export type Algorithm = keyof typeof ALGORITHMS

export const ALGORITHM_NAMES = Object.keys(ALGORITHMS) as readonly Algorithm[]

/** The public members of a JWK, and nothing else. */
export type KeyMaterial = Readonly<Record<string, string>>

export type SignatureCheck = (
  algorithm: AlgorithmSpec,
  signingInput: string,
  signature: Uint8Array,
) => boolean | Promise<boolean>
