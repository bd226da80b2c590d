import { once } from 'node:events'
import { lstat, unlink } from 'node:fs/promises'
import { connect } from 'node:net'
import { SetupError } from '../setup-error.js'

/** Removes the socket that a killed process left at `path`, and nothing else. */
export async function clearStaleSocket(path: string): Promise<void> {
  const found = await lstat(path).catch(() => undefined)
  if (found === undefined) return
  if (!found.isSocket()) throw new SetupError(`${path} exists and is not a socket`)
  const probe = connect(path)
  const inUse = await once(probe, 'connect').then(
    () => true,
    () => false,
  )
  probe.destroy()
  if (inUse) throw new SetupError(`another process is listening on ${path}`)
  await unlink(path)
}
