import fc from 'fast-check'
import { expect, test } from 'vitest'
import { intersectPatterns, matches, matchesAny } from './pattern.js'
import { allowsResource } from './resource.js'

const pattern = fc.string({ unit: fc.constantFrom('a', 'b', '*'), maxLength: 5 })
const patterns = fc.array(pattern, { maxLength: 3 })
const byRegExp = (glob, text) => new RegExp(`^${glob.replaceAll('*', '.*')}$`).test(text)
const words = (length) =>
  length === 0
    ? ['']
    : ['', ...words(length - 1).flatMap((word) => [...'abc'].map((c) => c + word))]
const WORDS = words(5)

test('matching agrees with a regular expression', () => {
  fc.assert(
    fc.property(pattern, (glob) =>
      WORDS.every((word) => matches(glob, word) === byRegExp(glob, word)),
    ),
  )
})

test('inclusion holds exactly when the parent matches all that the child does', () => {
  fc.assert(
    fc.property(pattern, pattern, (parent, child) => {
      const included = WORDS.every((word) => !byRegExp(child, word) || byRegExp(parent, word))
      return matches(parent, child) === included
    }),
  )
})

test('an intersection matches only what both sides match', () => {
  fc.assert(
    fc.property(patterns, patterns, (a, b) => {
      const common = intersectPatterns(a, b)
      return WORDS.every(
        (word) =>
          !matchesAny(common, word) ||
          (a.some((p) => byRegExp(p, word)) && b.some((p) => byRegExp(p, word))),
      )
    }),
  )
})

test.each([
  [['docs/*'], ['docs/a'], ['docs/a']],
  [['docs/a'], ['docs/*'], ['docs/a']],
  [['*'], ['a', 'b/*'], ['a', 'b/*']],
  [['docs/*'], ['*.pdf'], ['docs/*.pdf']],
  [['docs/*'], ['mail/*'], []],
  [['docs/*'], [], []],
])('%j ∩ %j is %j', (a, b, common) => {
  expect(intersectPatterns(a, b)).toEqual(common)
})

test('narrowing gives exactly what was asked for, and overlaps never multiply', () => {
  const list = (pattern) => Array.from({ length: 60 }, (_, n) => pattern.replace('N', n))
  const [folders, types] = [list('docs/N/*'), list('*.extN')]
  expect(intersectPatterns([...folders, ...types], folders)).toEqual(folders)
  expect(intersectPatterns(folders, types).join('').length).toBeLessThanOrEqual(1024)
})

test('the classic backtracking input is answered', () => {
  expect(matches(`${'a*'.repeat(500)}b`, 'a'.repeat(100_000))).toBe(false)
  expect(matches(`${'a*'.repeat(500)}b*`, `${'a'.repeat(100_000)}b`)).toBe(true)
})

test('nothing but * is special', () => {
  expect(matches('a.c', 'abc')).toBe(false)
  expect(matches('a?[c]', 'a?[c]')).toBe(true)
})

test.each([
  'docs/../keys',
  'docs/..',
  'docs/%2e%2E/keys',
  'docs/..%2fkeys',
  'docs/a\\..\\..\\keys',
  'docs/..;/keys',
  'docs/.\t./keys',
])('docs/* does not allow %j', (resource) => {
  expect(allowsResource(['docs/*'], resource)).toBe(false)
  expect(allowsResource(['docs/*'], 'docs/a..b/..c/.d')).toBe(true)
})
