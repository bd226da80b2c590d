import { parseSpiffeId } from '@procura/chain'
import type { Amend } from '../registry/file.js'
import type { SvidAuthority } from './svid-authority.js'

/**
 * Makes any registry usable on a laptop: the development authority signs for every trust domain
 * in it, and the built-in issuer joins its issuers. The file itself is never changed.
 */
export function trustDevelopmentParts(userIssuer: string, { jwks }: SvidAuthority): Amend {
  return (declaration) => {
    const { issuers = [], trustDomains = [], workloads = [] } = declaration
    const domains = new Map([
      ...workloads.map(({ id }) => [parseSpiffeId(id).trustDomain, undefined] as const),
      ...trustDomains.map(({ name, disabled }) => [name, disabled] as const),
    ])
    const hasUnprefixed = issuers.some(({ subjectPrefix }) => subjectPrefix === undefined)
    const builtIn = {
      issuer: userIssuer,
      subjectPrefix: hasUnprefixed ? 'dev:' : undefined,
      passClaims: ['email'],
    }
    return {
      ...declaration,
      issuers: [...issuers, builtIn],
      trustDomains: [...domains].map(([name, disabled]) => ({ name, jwks, disabled })),
    }
  }
}
