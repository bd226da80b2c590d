import { anyCaller, type VerifierOptions } from '@procura/verifier'
import { isSecureUrl } from '@procura/verifier/internals'
import { InvalidArgumentError, Option } from 'commander'
import { LOG_LEVELS } from '../log.js'

/** An option that can also be set by its `PROCURA_*` variable. */
export function option(flags: string, description: string): Option {
  const created = new Option(flags, description)
  return created.env(`PROCURA_${created.name().replaceAll('-', '_').toUpperCase()}`)
}

/** Values separated by commas or spaces, in one use of the flag or several. */
export function listOption(flags: string, description: string): Option {
  return option(flags, description).argParser((text, earlier?: string[]) => [
    ...(earlier ?? []),
    ...text.split(/[\s,]+/).filter(Boolean),
  ])
}

export function callersOf(ids: readonly string[]): VerifierOptions['callers'] {
  return ids.length === 1 && ids[0] === 'any' ? anyCaller : ids
}

/** Text from a token or a server must not be able to drive the terminal, or to forge a line. */
export function printable(line: string): string {
  return line.replace(
    /[\p{C}\u2028\u2029]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  )
}

export const issuerOption = (): Option =>
  option('--issuer <url>', 'public URL of the token service').argParser(parseIssuer)

export const databaseOption = (): Option =>
  option('--database <url>', 'PostgreSQL connection URL').makeOptionMandatory()

export const logLevelOption = (): Option =>
  option('--log-level <level>', 'least severe level to log').choices(LOG_LEVELS).default('info')

export function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65_535) return Number(text)
  throw new InvalidArgumentError('It must be a port number from 0 to 65535.')
}

/** Tokens, SVIDs and verifiers all compare the issuer as text, so it has one spelling. */
function parseIssuer(text: string): string {
  if (!isSecureUrl(text)) {
    throw new InvalidArgumentError('It must be an https URL, or an http one on loopback.')
  }
  const { origin, pathname } = new URL(text)
  const plain = origin + pathname.replace(/\/+$/, '')
  if (text !== plain) throw new InvalidArgumentError(`Write it as ${plain}.`)
  if (!/^[\w./~-]*$/.test(pathname)) {
    throw new InvalidArgumentError('Its path may have only letters, digits and . _ ~ - /.')
  }
  return text
}

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once. */
export function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    const stop = (signal: NodeJS.Signals): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop)
      resolve(signal)
    }
    process.on('SIGINT', stop).on('SIGTERM', stop)
  })
}
