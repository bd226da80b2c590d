import { KeyObject, type webcrypto } from 'node:crypto'
import * as x509 from '@peculiar/x509'

export interface Certified {
  /** DER. */
  readonly certificate: Buffer
  readonly privateKey: KeyObject
}

export interface CertificateAuthority {
  /** DER. */
  readonly certificate: Buffer
  readonly issue: (id: string) => Promise<Certified>
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }
const HOUR_MS = 3_600_000
export const LEAF_LIFETIME_MS = HOUR_MS

/** One trust domain's root, and leaves with the extensions that X509-SVID §4 asks for. */
export async function createCertificateAuthority(
  trustDomain: string,
): Promise<CertificateAuthority> {
  const { KeyUsageFlags: usage, ExtendedKeyUsage: purpose } = x509
  const rootKeys = await generateKeys()
  const issuer = `O=Procura development, CN=${trustDomain}`
  async function certify(
    id: string,
    subject: string,
    keys: webcrypto.CryptoKeyPair,
    lifetimeMs: number,
    extensions: x509.Extension[],
  ): Promise<Buffer> {
    const { rawData } = await x509.X509CertificateGenerator.create({
      subject,
      issuer,
      notBefore: new Date(Date.now() - 10_000),
      notAfter: new Date(Date.now() + lifetimeMs),
      signingAlgorithm: ALGORITHM,
      publicKey: keys.publicKey,
      signingKey: rootKeys.privateKey,
      extensions: [
        new x509.SubjectAlternativeNameExtension([{ type: 'url', value: id }]),
        await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
        await x509.AuthorityKeyIdentifierExtension.create(rootKeys.publicKey),
        ...extensions,
      ],
    })
    return Buffer.from(rawData)
  }

  return {
    certificate: await certify(`spiffe://${trustDomain}`, issuer, rootKeys, 365 * 24 * HOUR_MS, [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(usage.keyCertSign, true),
    ]),
    async issue(id) {
      const keys = await generateKeys()
      const certificate = await certify(id, 'O=Procura development', keys, LEAF_LIFETIME_MS, [
        new x509.BasicConstraintsExtension(false, undefined, true),
        new x509.KeyUsagesExtension(usage.digitalSignature, true),
        new x509.ExtendedKeyUsageExtension([purpose.serverAuth, purpose.clientAuth]),
      ])
      return { certificate, privateKey: KeyObject.from(keys.privateKey) }
    },
  }
}

function generateKeys(): Promise<webcrypto.CryptoKeyPair> {
  return crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify'])
}
