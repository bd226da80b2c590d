import { isIP } from 'node:net'

/** The gRPC target for an address in the form of SPIFFE Workload Endpoint §4. */
export function grpcTargetOf(address: string): string | undefined {
  const path = /^unix:(?:\/\/)?(\/[^/?#][^?#]*)$/.exec(address)?.[1]
  if (path !== undefined) return `unix://${path}`
  const [, host = '', port = ''] = /^tcp:\/\/(.+):(\d{1,5})$/.exec(address) ?? []
  const version = isIP(host.replace(/^\[(.*)\]$/, '$1'))
  return version === 0 ? undefined : `ipv${version}:${host}:${port}`
}

export function isWorkloadApiAddress(address: string): boolean {
  return grpcTargetOf(address) !== undefined
}
