import { createPrivateKey, generateKeyPairSync } from 'node:crypto'
import { chmod, readdir, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseKeySet } from '@procura/verifier/internals'
import { calculateJwkThumbprint } from 'jose'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../../test/support/cli.ts'
import { noVectors, vector } from '../../../../test/support/vectors.ts'
import { folderKeyStore } from './folder-store.js'
import { describePrivateKey, generatePrivateKey } from './private-key.js'

const pem = (type, options, format = 'pkcs8') =>
  generateKeyPairSync(type, options).privateKey.export({ type: format, format: 'pem' })

test('keeps each tenant’s keys apart, readable by the owner alone', async () => {
  const root = join(await scratchFolder(), 'keys')
  const store = folderKeyStore(root)
  const [first, second] = [await generatePrivateKey('ES256'), await generatePrivateKey('Ed25519')]
  await store.add('default', first)
  await store.add('acme', second)
  expect(await store.list('default')).toMatchObject([{ kid: first.kid, algorithm: 'ES256' }])
  expect(await store.list('acme')).toMatchObject([{ kid: second.kid, algorithm: 'Ed25519' }])
  expect(await store.list('other')).toEqual([])
  for (const name of await readdir(root, { recursive: true })) {
    expect((await stat(join(root, name))).mode & 0o777).toBe(name.endsWith('.pem') ? 0o600 : 0o700)
  }
})

test.each([
  ['SEC1', pem('ec', { namedCurve: 'P-256' }, 'sec1'), 'ES256'],
  ['PKCS#1', pem('rsa', { modulusLength: 2048 }, 'pkcs1'), 'RS256'],
  ['a BOM and CRLF', `\ufeff${pem('ed25519').replaceAll('\n', '\r\n')}`, 'Ed25519'],
])('reads a key saved with %s', async (_name, text, algorithm) => {
  const root = await scratchFolder()
  await writeFile(join(root, 'signing.pem'), text, { mode: 0o440 })
  expect(await folderKeyStore(root).list('default')).toMatchObject([{ algorithm }])
})

test.each([
  ['open to everyone', pem('ed25519'), 0o644, 'chmod 600'],
  ['on another curve', pem('ec', { namedCurve: 'P-384' }), 0o600, 'not a usable'],
  ['too short', pem('rsa', { modulusLength: 1024 }), 0o600, 'not a usable'],
  ['not a key', 'hello', 0o600, 'not a usable'],
])('refuses a file that is %s', async (_name, text, mode, message) => {
  const root = await scratchFolder()
  await writeFile(join(root, 'signing.pem'), text)
  await chmod(join(root, 'signing.pem'), mode)
  await expect(folderKeyStore(root).list('default')).rejects.toThrow(message)
})

test.skipIf(noVectors)('a kid is the thumbprint that RFC 8037 and RFC 7638 give', async () => {
  const { privateJwk, thumbprintSha256 } = vector('rfc8037-ed25519.json')
  const key = await describePrivateKey(createPrivateKey({ key: privateJwk, format: 'jwk' }))
  expect(key.kid).toBe(thumbprintSha256)
  expect(key.publicJwk).not.toHaveProperty('d')
  const rsa = vector('rfc7638-thumbprint.json')
  expect(await calculateJwkThumbprint(parseKeySet({ keys: [rsa.jwk] })[0].jwk)).toBe(
    rsa.thumbprintSha256,
  )
})
