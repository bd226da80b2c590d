import { isText } from '@procura/chain'
import { isSecureUrl } from './keys/fetch-json.js'

export type Expectation = readonly [isMet: (value: unknown) => boolean, description: string]

export const aFunction: Expectation = [(value) => typeof value === 'function', 'a function']

export const aSecureUrl: Expectation = [
  (value) => isText(value) && isSecureUrl(value),
  'an https URL (or http on loopback)',
]

export const anIssuerUrl: Expectation = [
  (value) => isText(value) && isSecureUrl(value) && !value.endsWith('/'),
  'an https URL (or http on loopback) without a trailing slash',
]

/** http or https, with no query or fragment. */
export function isBaseUrl(text: string): boolean {
  return /^https?:\/\/[^?#]+$/.test(text) && URL.canParse(text)
}

export function wholeNumber(min: number, max: number): Expectation {
  return [
    (value) => typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max,
    `a whole number from ${min} to ${max}`,
  ]
}

/** Throws on any mistake: a misspelt option would otherwise be a check that silently vanishes. */
export function checkAgainst<Options extends object>(
  options: Options,
  expectations: Record<keyof Options, Expectation>,
  required: readonly string[],
): void {
  for (const [name, [isMet, description]] of Object.entries<Expectation>(expectations)) {
    const value = options[name as keyof Options]
    if ((value !== undefined || required.includes(name)) && !isMet(value)) {
      throw new TypeError(`${name} must be ${description}`)
    }
  }
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(expectations, name))
  if (unknown !== undefined) {
    throw new TypeError(`unknown option ${unknown}; use ${Object.keys(expectations).join(', ')}`)
  }
}
