import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { onTestFinished } from 'vitest'

/** Stands between a node and its database, so that a test can cut the line. */
export async function proxyTo(url) {
  const target = new URL(url)
  const sockets = new Set()
  let open = true
  const server = createServer((client) => {
    if (!open) return client.destroy()
    const upstream = connect(Number(target.port), target.hostname)
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from)
      from
        .on('error', () => {})
        .on('close', () => to.destroy())
        .pipe(to)
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  function cut() {
    open = false
    for (const socket of sockets) socket.destroy()
  }
  onTestFinished(() => {
    cut()
    server.close()
  })
  const proxied = Object.assign(new URL(url), { port: server.address().port })
  /** Leaves the present connections open and silent, as a lost route does. */
  const freeze = () => sockets.forEach((socket) => socket.unpipe())
  return { url: proxied.href, cut, freeze, mend: () => (open = true) }
}
