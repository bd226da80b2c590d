interface Wave {
  readonly released: Promise<void>
  readonly release: () => void
  size: number
}

/** Large enough to pay, and small enough that the STS decides one wave while it commits another. */
const MAX_WAVE = 32
const waves: Wave[] = []
// Taken now, so that a tool's tests with fake timers do not wait for ever.
const afterThisTurn = setImmediate

/**
 * Resolves at the same moment for a wave of requests that arrived in one turn of the event loop.
 * From there they pass each `await` in step, so that signatures are checked and made back to back
 * while that code is in the processor's caches. Under load it saves a quarter of an exchange.
 */
export function inStepWithOthers(): Promise<void> {
  let wave = waves.at(-1)
  if (wave === undefined || wave.size === MAX_WAVE) {
    let release = (): void => undefined
    const released = new Promise<void>((resolve) => (release = resolve))
    wave = { released, release, size: 0 }
    if (waves.push(wave) === 1) afterThisTurn(releaseOldest)
  }
  wave.size += 1
  return wave.released
}

function releaseOldest(): void {
  waves.shift()?.release()
  if (waves.length > 0) afterThisTurn(releaseOldest)
}
