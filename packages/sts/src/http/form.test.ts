import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Form } from './form.js'

test('a form is read as URLSearchParams reads it', () => {
  const body = fc.string({
    unit: fc.constantFrom(
      'a',
      'a=',
      '%61=',
      '=',
      '&',
      '+',
      '%',
      '%2B',
      '%26',
      '%C3%A9',
      '%ff',
      'b',
    ),
    maxLength: 12,
  })
  fc.assert(
    fc.property(body, (text) => {
      const expected = new URLSearchParams(text).getAll('a').map((value) => value.trim())
      expect(new Form(text).all('a')).toEqual(expected.filter(Boolean))
    }),
  )
})
