import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createSigner } from '../../../../test/support/signer.ts'
import { noVectors, vector } from '../../../../test/support/vectors.ts'
import { ALGORITHM_NAMES, ALGORITHMS } from './algorithms.js'
import * as node from './platform-node.js'
import * as web from './platform-web.js'

const signers = await Promise.all(ALGORITHM_NAMES.map((alg) => createSigner(alg)))

describe.each([
  ['node', node],
  ['web', web],
])('%s', (_name, platform) => {
  async function verifies(jwk, alg, jws) {
    const dot = jws.lastIndexOf('.')
    const signature = platform.decodeBase64Url(jws.slice(dot + 1))
    return platform.createSignatureCheck(jwk)(ALGORITHMS[alg], jws.slice(0, dot), signature)
  }

  test.each(signers)('checks what jose signs with $alg', async ({ alg, jwk, sign }) => {
    const jws = await sign({ sub: 'a' })
    expect(await verifies(jwk, alg, jws)).toBe(true)
    expect(await verifies(jwk, alg, `x${jws}`)).toBe(false)
  })

  test.skipIf(noVectors)('checks the published signatures of RFC 8037 and RFC 9449', async () => {
    const { publicJwk, jws } = vector('rfc8037-ed25519.json')
    const { header, tokenRequest, resourceRequest } = vector('rfc9449-dpop.json')
    expect(await verifies(publicJwk, 'EdDSA', jws)).toBe(true)
    expect(await verifies(header.jwk, 'ES256', tokenRequest.proof)).toBe(true)
    expect(await verifies(header.jwk, 'ES256', resourceRequest.proof)).toBe(true)
  })
})

test('both platforms take the same spellings of base64url', () => {
  const text = fc.string({ unit: fc.constantFrom(...'AQgwBz-_+/= é'), maxLength: 7 })
  const bytes = (decoded) => decoded && [...decoded]
  fc.assert(
    fc.property(
      text,
      (segment) =>
        void expect(bytes(web.decodeBase64Url(segment))).toEqual(
          bytes(node.decodeBase64Url(segment)),
        ),
    ),
  )
})
