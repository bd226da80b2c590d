const FLAG = '--max-semi-space-size'

type Execve = (file: string, args: string[], env: NodeJS.ProcessEnv) => never

/**
 * Under load, Node 24 grows its young generation to 128 MB, for no gain in speed. The limit can be
 * set only at launch, so this replaces the process with one that has it. Node 20 has no `execve`,
 * and a lower limit already.
 */
export function relaunchWithBoundedHeap(): void {
  const { execPath, execArgv, argv, env, platform } = process
  const { execve } = process as { execve?: Execve }
  const chosen = [...execArgv, env.NODE_OPTIONS].join(' ').includes(FLAG)
  // A channel to a parent, such as a process manager, would not survive.
  if (chosen || platform === 'win32' || process.send !== undefined) return
  execve?.(execPath, [execPath, `${FLAG}=32`, ...execArgv, ...argv.slice(1)], env)
}
