import { status, type ServiceError } from '@grpc/grpc-js'

export type WorkloadApiCode =
  'not_configured' | 'unavailable' | 'no_identity' | 'rejected' | 'closed'

export class WorkloadApiError extends Error {
  override readonly name = 'WorkloadApiError'
  readonly code: WorkloadApiCode

  constructor(code: WorkloadApiCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }

  /** Workload Endpoint §6: a request that was rejected as such would only be rejected again. */
  get retryable(): boolean {
    return this.code === 'unavailable' || this.code === 'no_identity'
  }
}

export function errorOfCall(address: string, { code, details }: ServiceError): WorkloadApiError {
  const api = `the Workload API at ${address}`
  if (code === status.PERMISSION_DENIED) {
    return new WorkloadApiError(
      'no_identity',
      `${api} has no such identity for this process: ${details}`,
    )
  }
  return code === status.INVALID_ARGUMENT || code === status.UNIMPLEMENTED
    ? new WorkloadApiError('rejected', `${api} rejected the request: ${details}`)
    : new WorkloadApiError('unavailable', `${api} is unavailable: ${details}`)
}
