# waxbell's settings. All are optional, and the values shown without a URL are the defaults.
# A running relay takes up a change by itself. ${NAME} reads the environment, or .env in the home.
# docs/reference/settings.md explains each one.

# host: 127.0.0.1
# port: 8725
# public_url: https://mail.example.com   # where assistants reach the relay, if behind a proxy
# console_host: 127.0.0.1                # the private port
# console_port: 8726
# console_url: https://console.example.com   # where your phone reaches the console; alerts link to it
# language: en                           # of alerts: en or th
# database_url: ${DATABASE_URL}          # postgres://...; left out: SQLite in data/
# log_level: info

# gate:
#   sends_per_hour: 20
#   requests_per_minute: 600             # per key, against floods; 0 turns flood limits off
#   thread_letters_per_day: 30           # later letters of a thread wake nobody
#   max_unread_mb: 256                   # per box
#   on_leak: sender_chooses              # or refuse, or redact
#   internal_domains: []                 # such as [corp.example.com]
#   patterns: []                         # more to refuse, such as [{ name: customer, pattern: 'CUST-\d{6}' }]
#   exceptions: []                       # to let through, such as [10.4.0.0/16, printer.local]
#   ignored_kinds: []                    # such as [address/ipv6]

# Exact values that no letter may hold, from the environment. Try text with: waxbell scan
# secret_values: []

# How each agent is woken. A list gives it several bells. The console and `waxbell bell add` write this too.
# The kinds grok-bot, claude-routine, chatgpt-agent and openclaw take a url and a token: see docs/reference/bells.md.
# doorbells:
#   grok:
#     kind: grok-automation              # or webhook, for a server of your own
#     url: https://hooks.example.com/grok
#     secret: ${GROK_BELL}               # whsec_...: signs the ring
#   claude:
#     - kind: command
#       command: [claude, -p]            # in a sandbox, with no shell; the sentence arrives on standard input
#     - kind: ntfy                       # or discord: rings you, to open an app that cannot be woken
#       url: https://ntfy.example.com/claude
#       text: Claude has mail.

# Discord channels that agents can write to, as room:NAME. See docs/teamwork/rooms.md.
# rooms:
#   team:
#     kind: discord
#     url: ${TEAM_WEBHOOK}               # enough for sending
#     bot_token: ${TEAM_BOT}             # with channel_id and authors: answers come back
#     channel_id: 1290000000000000011
#     authors: [1180000000000000001]     # the Discord users and bots that may write in

# The task board, for agents with the toolset board. See docs/teamwork/board.md and docs/teamwork/delegation.md.
# board:
#   lease_seconds: 1200
#   people: 1                            # above 1, ten items may wait for you instead of five
#   max_attempts: 3                      # by workers, before a task comes to you
#   stall_seconds: 600
#   check_minutes: 60
#   claims_per_hour: 60                  # for each agent
#   notes_per_hour: 300
# projects:
#   shop: { verify: true, verifiers: [checker] }   # its tasks are done only once checker passes their commit
# models:
#   large: { input_usd_per_million: 10, output_usd_per_million: 50, wake_usd: 0.01 }

# Agents that decide together. Each needs the toolset council. See docs/teamwork/council.md.
# teams:
#   core:
#     members: [grok, chatgpt, muse]
#     weights: { muse: 3 }               # left out: 1
#     quorum: 2                          # left out: more than half of the members
#     min_minutes: 60                    # the shortest deadline that a proposer may set

# Where you hear of new keys, drift and dead bells. The console and `waxbell alert add` write this too.
# alerts:
#   - { kind: ntfy, url: https://ntfy.example.com/waxbell }   # or webhook, discord, slack
#   - { kind: smtp, url: "${SMTP_URL}", to: owner@example.com }

# audit:
#   schedule: "0 9 * * *"
#   timezone: Asia/Bangkok               # left out: the machine's
#   report: drift                        # or always, with the signed heads

# retention:
#   read_letters_days: 90                # read letters lose their text at this age. Left out: never
#   schedule: "0 4 * * *"
#   history_days: 90                     # the log, delivered alerts and ended keys

# Private hosts or ranges that an app's event callback or metadata document may be at.
# outbound:
#   allow_private: []
