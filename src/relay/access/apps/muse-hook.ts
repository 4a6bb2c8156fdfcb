// A scheduled hook for Meta Muse, which its steps give the owner to paste. It looks at a watch URL, which costs no model
// run, and wakes Muse once for each new arrival of mail. It holds no key, and learns nothing of any letter.

export const MUSE_HOOK = `#!/usr/bin/env bash
# Gives wake REASON JSON and silent REASON JSON.
source "$HATCH_HOOK_RUNTIME"

state=\${WAXBELL_WATCH_STATE:-$HOME/.waxbell-watch}
waiting='"mail_waiting":true,"marker":"([0-9a-f]+)"'

# The URL is a secret, so it goes by standard input and not in the list of processes.
if ! answer=$(curl --silent --fail --max-time 20 --config - <<<"url = \\"\${WAXBELL_WATCH_URL:-}\\""); then
  silent 'The waxbell relay did not answer. Check WAXBELL_WATCH_URL.' '{}'
elif [[ $answer =~ $waiting && \${BASH_REMATCH[1]} != "$(cat "$state" 2>/dev/null)" ]]; then
  # A marker that is not remembered would wake Muse on every run, each at the cost of a model run.
  if echo "\${BASH_REMATCH[1]}" >"$state" && [[ $(cat "$state") == "\${BASH_REMATCH[1]}" ]]; then
    wake 'You have new mail. Check your inbox.' '{}'
  else
    silent 'Mail waits, but the state file cannot be kept. Check WAXBELL_WATCH_STATE.' '{}'
  fi
else
  silent 'No new mail.' '{}'
fi`;
