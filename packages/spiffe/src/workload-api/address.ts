import { isIPv4, isIPv6 } from 'node:net'

/** The gRPC target for an address in the form of SPIFFE Workload Endpoint §4. */
export function grpcTargetOf(address: string): string | undefined {
  const path = /^unix:(?:\/\/)?(\/[^/?#][^?#]*)$/.exec(address)?.[1]
  if (path !== undefined) return `unix://${path}`
  const [, v6 = '', v4 = '', digits] = /^tcp:\/\/(?:\[(.+)\]|(.+)):(\d+)$/.exec(address) ?? []
  const port = Number(digits)
  if (!(port >= 1 && port <= 65_535)) return undefined
  if (isIPv6(v6)) return `ipv6:[${v6}]:${port}`
  return isIPv4(v4) ? `ipv4:${v4}:${port}` : undefined
}

export function isWorkloadApiAddress(address: string): boolean {
  return grpcTargetOf(address) !== undefined
}
