/** Aborts on a signal to end, or when the `start` that forked this process has gone. */
export function abortOnShutdown(): AbortController {
  const stopping = new AbortController();
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'])
    process.on(event, () => stopping.abort());
  // It may have gone while this process was still loading.
  if (process.send && !process.connected) stopping.abort();
  // The channel to `start` must not itself keep this process alive.
  process.channel?.unref();
  return stopping;
}
