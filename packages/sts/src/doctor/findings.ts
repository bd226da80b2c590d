import { describeError } from '@procura/verifier/internals'

export interface Finding {
  readonly verdict: 'ok' | 'warn' | 'FAIL' | 'skip'
  readonly subject: string
  readonly detail: string
}

/** Works, but is not what production should have. */
export class Concern extends Error {}

/** `check` returns what it found, or throws what is wrong. */
export async function examine(subject: string, check: () => Promise<string>): Promise<Finding> {
  try {
    return { verdict: 'ok', subject, detail: await check() }
  } catch (error) {
    return {
      verdict: error instanceof Concern ? 'warn' : 'FAIL',
      subject,
      detail: describeError(error),
    }
  }
}

export function skipped(subject: string, detail: string): Finding {
  return { verdict: 'skip', subject, detail }
}
