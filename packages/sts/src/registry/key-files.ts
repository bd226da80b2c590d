import { createPublicKey } from 'node:crypto'
import { resolve } from 'node:path'
import { isJsonObject } from '@procura/chain'
import { parseBundleOrKeySet } from '@procura/spiffe'
import { describeError, parseKeySet, type PublicKey } from '@procura/verifier/internals'
import { readText } from './read-text.js'
import type { Declaration, IssuerSpec, Mistake } from './schema.js'

type KeySet = IssuerSpec['jwks']
type KeySetParser = (document: unknown) => readonly PublicKey[]

/**
 * Replaces each key file, and each inline set, by the usable public keys in it. The database then
 * holds all that a node needs, and nothing private.
 */
export async function embedKeys(
  declaration: Declaration,
  folder: string,
): Promise<{ declaration: Declaration; mistakes: Mistake[] }> {
  const mistakes: Mistake[] = []
  async function keysOf(
    source: string | KeySet,
    parse: KeySetParser,
    path: Mistake['path'],
  ): Promise<KeySet> {
    if (source === undefined) return undefined
    try {
      const document = typeof source === 'string' ? await readJson(resolve(folder, source)) : source
      return { keys: usableKeys(document, parse) }
    } catch (error) {
      mistakes.push({ path, message: describeError(error) })
      return undefined
    }
  }

  const issuers = declaration.issuers?.map(async ({ jwksFile, ...spec }, index) => {
    const path = ['issuers', index, jwksFile ? 'jwksFile' : 'jwks']
    return { ...spec, jwks: await keysOf(jwksFile ?? spec.jwks, parseKeySet, path) }
  })
  const trustDomains = declaration.trustDomains?.map(async ({ bundleFile, ...spec }, index) => {
    const path = ['trustDomains', index, bundleFile ? 'bundleFile' : 'jwks']
    return { ...spec, jwks: await keysOf(bundleFile ?? spec.jwks, parseBundleOrKeySet, path) }
  })
  return {
    declaration: {
      ...declaration,
      issuers: issuers && (await Promise.all(issuers)),
      trustDomains: trustDomains && (await Promise.all(trustDomains)),
    },
    mistakes,
  }
}

async function readJson(file: string): Promise<unknown> {
  const text = await readText(file)
  try {
    return JSON.parse(text)
  } catch {
    // The parser's message quotes the text, which could be a private key given by mistake.
    throw new Error(`${file} is not valid JSON; it must be a key set, {"keys": [...]}`)
  }
}

function usableKeys(document: unknown, parse: KeySetParser): PublicKey['jwk'][] {
  const keys = parse(document).map(({ jwk }) => jwk)
  if ((document as { keys: unknown[] }).keys.some((key) => isJsonObject(key) && 'd' in key)) {
    throw new Error('the set contains a private key; give only the public halves')
  }
  if (keys.length === 0) {
    throw new Error('the set has no key that can verify these tokens; check each use, kty and alg')
  }
  for (const jwk of keys) {
    try {
      createPublicKey({ key: jwk, format: 'jwk' })
    } catch {
      throw new Error(`key ${jwk.kid ?? 'without a kid'} is damaged; export the set again`)
    }
  }
  return keys
}
