import { expect, test } from 'vitest'
import { isSpiffeId, parseSpiffeId, SpiffeIdError } from './spiffe-id.js'

test('splits an ID into trust domain and path', () => {
  expect(parseSpiffeId('spiffe://example.org/Agent/a.b_c-1')).toEqual({
    id: 'spiffe://example.org/Agent/a.b_c-1',
    trustDomain: 'example.org',
    path: '/Agent/a.b_c-1',
  })
  expect(parseSpiffeId('spiffe://example.org')).toMatchObject({
    trustDomain: 'example.org',
    path: '',
  })
})

test.each([
  ['', 'must start with'],
  ['SPIFFE://example.org/a', 'must start with'],
  ['https://example.org/a', 'must start with'],
  ['spiffe:///a', 'trust domain'],
  ['spiffe://Example.org/a', 'trust domain'],
  ['spiffe://example.org:443/a', 'trust domain'],
  ['spiffe://user@example.org/a', 'trust domain'],
  ['spiffe://example.org/', 'trailing slash'],
  ['spiffe://example.org/a//b', 'empty path segment'],
  ['spiffe://example.org/a/./b', '. or ..'],
  ['spiffe://example.org/a/..', '. or ..'],
  ['spiffe://example.org/a?b', 'only letters'],
  ['spiffe://example.org/a#b', 'only letters'],
  ['spiffe://example.org/a%2Fb', 'only letters'],
  ['spiffe://example.org/a\n', 'only letters'],
])('refuses %j', (id, rule) => {
  expect(() => parseSpiffeId(id)).toThrow(SpiffeIdError)
  expect(() => parseSpiffeId(id)).toThrow(rule)
})

test('takes exactly the characters of the standard', () => {
  const characters = Array.from({ length: 0x250 }, (_, code) => String.fromCharCode(code))
  const taken = (id) => characters.filter((c) => c !== '/' && isSpiffeId(id(c))).join('')
  expect(taken((c) => `spiffe://a${c}b/c`)).toBe('-.0123456789_abcdefghijklmnopqrstuvwxyz')
  expect(taken((c) => `spiffe://a/b${c}c`)).toBe(
    '-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz',
  )
})

test('holds the length limits to the byte', () => {
  expect(isSpiffeId(`spiffe://${'a'.repeat(255)}`)).toBe(true)
  expect(isSpiffeId(`spiffe://${'a'.repeat(256)}`)).toBe(false)
  expect(isSpiffeId('spiffe://a/'.padEnd(2048, 'b'))).toBe(true)
  expect(isSpiffeId('spiffe://a/'.padEnd(2049, 'b'))).toBe(false)
})
