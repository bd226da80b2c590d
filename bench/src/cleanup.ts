import { mkdtemp, rm } from 'node:fs/promises'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'

const steps: (() => Promise<void>)[] = []
let cleaning = Promise.resolve()

/** Runs `step` when the suite ends, however it ends. Later steps run first. */
export function defer(step: () => Promise<void>): void {
  steps.push(step)
}

export function cleanUp(): Promise<void> {
  // A signal and the failure that it causes both get here, and must take turns.
  return (cleaning = cleaning.then(async () => {
    for (let step = steps.pop(); step; step = steps.pop()) await step().catch(console.error)
  }))
}

export function cleanUpOnSignal(): void {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      void cleanUp().then(() => process.exit(128 + constants.signals[signal]))
    })
  }
}

export async function temporaryFolder(): Promise<{ path: string; remove: () => Promise<void> }> {
  const path = await mkdtemp(join(tmpdir(), 'procura-bench-'))
  const remove = (): Promise<void> => rm(path, { recursive: true, force: true })
  defer(remove)
  return { path, remove }
}
