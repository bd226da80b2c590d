import canonicalize from 'canonicalize'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { noVectors, vector, vectorText } from '../../../../test/support/vectors.ts'
import { canonicalJson } from './canonical.js'

test('the short cut writes what the general algorithm does', () => {
  const key = fc.oneof(
    fc.constantFrom('', '1', '10', '2', 'a', 'B', '€', '😀', '\ufb33'),
    fc.string(),
  )
  const object = fc.dictionary(key, fc.jsonValue({ maxDepth: 2, stringUnit: 'grapheme' }))
  fc.assert(
    fc.property(object, (value) => {
      const text = canonicalize(value)
      expect([canonicalJson(value), canonicalJson(JSON.parse(text))]).toEqual([text, text])
    }),
  )
})

test.each([[{ a: '\ud800' }], [{ a: [Infinity] }], [{ a: NaN }]])(
  'refuses %o, as RFC 8785 does',
  (value) => {
    expect(() => canonicalJson(value)).toThrow('not allowed')
  },
)

test.skipIf(noVectors).each(['arrays', 'french', 'structures', 'unicode', 'values', 'weird'])(
  'RFC 8785 vector %s',
  (name) => {
    const expected = vectorText(`jcs/output/${name}.json`)
    expect(canonicalJson(vector(`jcs/input/${name}.json`))).toBe(expected)
    expect(canonicalJson(JSON.parse(expected))).toBe(expected)
  },
)
