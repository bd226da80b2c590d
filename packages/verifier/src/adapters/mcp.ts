import { OAuthError, OAuthErrorCode } from '@modelcontextprotocol/server'
import { createMcpAuth, type McpAuth, type McpVerifierOptions } from './mcp-core.js'

export { delegationOf, type McpAuth, type McpVerifierOptions } from './mcp-core.js'

const CODES = {
  401: OAuthErrorCode.InvalidToken,
  403: OAuthErrorCode.InsufficientScope,
  503: OAuthErrorCode.ServerError,
}

/** For `@modelcontextprotocol/server`: `requireBearerAuth(mcpAuth({...}))`. */
export function mcpAuth(options: McpVerifierOptions): McpAuth {
  return createMcpAuth(options, (status, description) => new OAuthError(CODES[status], description))
}
