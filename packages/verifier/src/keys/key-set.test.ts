import { generateKeyPairSync } from 'node:crypto'
import { expect, test } from 'vitest'
import { createSigner } from '../../../../test/support/signer.ts'
import { parseKeySet } from './key-set.js'

const { jwk: ec } = await createSigner('ES256')
const { jwk: rsa } = await createSigner('RS256')
const weak = generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey.export({ format: 'jwk' })

test.each([
  ['no use and no alg', ec, ['ES256']],
  ['use sig', { ...ec, use: 'sig', alg: 'ES256', key_ops: ['verify'] }, ['ES256']],
  ['RSA with alg', { ...rsa, alg: 'PS256' }, ['PS256']],
  ['RSA without alg', rsa, ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512']],
])('takes a key with %s', (_name, jwk, algorithms) => {
  expect(parseKeySet({ keys: [jwk] })).toMatchObject([{ kid: jwk.kid, algorithms }])
})

test.each([
  ['use enc', { ...rsa, use: 'enc' }],
  ['an encryption alg', { ...rsa, alg: 'RSA-OAEP' }],
  ['use x509-svid', { ...ec, use: 'x509-svid' }],
  ['use jwt-svid', { ...ec, use: 'jwt-svid' }],
  ['other key_ops', { ...ec, key_ops: ['encrypt'] }],
  ['an alg of another type', { ...ec, alg: 'RS256' }],
  ['its private half', { ...ec, d: 'AA' }],
  ['a member missing', { ...ec, y: undefined }],
  ['a short modulus', weak],
  ['a shared secret', { kty: 'oct', k: 'AA' }],
  ['no object at all', null],
])('skips a key with %s and keeps the rest', (_name, jwk) => {
  expect(parseKeySet({ keys: [jwk, { ...ec, kid: 'good' }] })).toMatchObject([{ kid: 'good' }])
})
