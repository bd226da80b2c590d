import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inject } from 'vitest'

export const noOpenssl = !inject('openssl')

/** A self-signed server certificate for 127.0.0.1, which is also its own CA file. */
export function selfSignedCertificate(folder) {
  const [keyFile, caFile] = [join(folder, 'tls.key'), join(folder, 'tls.crt')]
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', caFile], {
    stdio: 'pipe',
  })
  return { key: readFileSync(keyFile), cert: readFileSync(caFile), caFile }
}
