import { chmod, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { vi } from 'vitest'
import { freePort, launch, scratchFolder } from './cli.ts'

/** Real nginx on the example's own configuration, with only the ports changed. */
export async function startNginx(sidecarPort, toolPort) {
  const [folder, port] = [await scratchFolder(), await freePort()]
  const ports = { 8088: port, 8081: sidecarPort, 8000: toolPort }
  const example = await readFile('examples/python-sidecar/nginx.conf', 'utf8')
  await writeFile(
    join(folder, 'nginx.conf'),
    example.replace(/:(80\d\d)/g, (_, usual) => `:${ports[usual]}`),
  )
  await chmod(folder, 0o755)
  launch('nginx', ['-p', folder, '-c', 'nginx.conf'], { stopWith: 'SIGTERM' })
  const url = `http://127.0.0.1:${port}`
  await vi.waitFor(() => fetch(url), { timeout: 10_000 })
  return url
}
