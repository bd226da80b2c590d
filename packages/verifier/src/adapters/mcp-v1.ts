import {
  InsufficientScopeError,
  InvalidTokenError,
  ServerError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js'
import { createMcpAuth, type McpAuth, type McpVerifierOptions } from './mcp-core.js'

export { delegationOf, type McpAuth, type McpVerifierOptions } from './mcp-core.js'

const ERRORS = { 401: InvalidTokenError, 403: InsufficientScopeError, 503: ServerError }

/** For `@modelcontextprotocol/sdk` 1.x: `requireBearerAuth(mcpAuth({...}))`. */
export function mcpAuth(options: McpVerifierOptions): McpAuth {
  return createMcpAuth(options, (status, description) => new ERRORS[status](description))
}
