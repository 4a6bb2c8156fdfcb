// The formats of providers' tokens, one to a row.

/**
 * The source for a token's prefix: the provider's `docs` (a manual, an API description, a README, a notice by its
 * staff) or its `code`. If a row has several prefixes, the source confirms at least one.
 */
type Basis = 'docs' | 'code' | 'unconfirmed';

/** With `before`, only `rest` is redacted, and `before` must match between `start` and `rest`. */
export type TokenFormat = readonly [
  provider: string,
  basis: Basis,
  start: string,
  rest: RegExp,
  before?: RegExp,
];

// Most providers document a prefix but no length, so these patterns only set a minimum.
const ALNUM = /[A-Za-z0-9]{20,}/;
const OPAQUE = /[\w-]{24,}/;
const DOTTED = /[\w-]{20,}(?:\.[\w-]{8,}){0,2}/;

/**
 * Secrets that are known by their shape. `start` is the source of a regex; `before`, if there is one, and
 * then `rest` follow it directly. Rows may share a start, and the more specific row comes first.
 *
 * A match must hold 16 characters in a row of [\w+/.~-], or it is not looked for.
 * Lengths are strict only where ordinary identifiers share the start. What is meant to be published
 * (publishable keys, client ids) has no row.
 */
// biome-ignore format: one row a line
export const TOKEN_FORMATS: readonly TokenFormat[] = [
  // AI models
  ['anthropic', 'docs', 'sk-ant-', OPAQUE],
  ['openai', 'code', 'sk-(?:proj|svcacct|admin|service|None)-', OPAQUE],
  ['openai', 'docs', 'ek_', /[0-9a-f]{32}(?![A-Za-z0-9])/],
  ['openrouter', 'docs', 'sk-or-v1-', ALNUM],
  ['langfuse', 'docs', 'sk-lf-', OPAQUE],
  ['minimax', 'code', 'sk-(?:api|cp)-', /[\w-]{40,}/],
  ['kimi', 'unconfirmed', 'sk-kimi-', /[A-Za-z0-9]{32,}/],
  ['openai', 'unconfirmed', 'sk-', /[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20,}/],
  // Many vendors and gateways, such as Typhoon, DeepSeek and LiteLLM, use OpenAI's first prefix.
  ['openai-compatible', 'code', 'sk-', ALNUM],
  ['xai', 'code', 'xai-', /(?:token-)?[A-Za-z0-9]{20,}/],
  ['gcp', 'code', 'AIza', /[\w-]{30,}/],
  ['gcp', 'code', 'AQ\\.Ab', /[\w-]{40,}/],
  ['meta-llama', 'unconfirmed', 'LLM[|_]', /\d{10,20}[|_][\w-]{20,}/],
  ['groq', 'docs', 'gsk_', ALNUM],
  ['perplexity', 'docs', 'pplx-', ALNUM],
  ['replicate', 'docs', 'r8_', /[A-Za-z0-9]{30,}/],
  ['huggingface', 'code', '(?:hf|api_org)_', ALNUM],
  ['huggingface', 'code', 'hf_(?:oauth|jwt)_', DOTTED],
  ['fireworks', 'docs', 'fw_', ALNUM],
  ['cerebras', 'code', 'csk[_-]', /[A-Za-z0-9]{32,}/],
  ['nvidia', 'docs', 'nvapi-', OPAQUE],
  ['together', 'unconfirmed', 'tgp_v1_', /[\w-]{32,}/],
  ['aws', 'docs', 'ABSK', /[A-Za-z0-9+/=]{60,}/],
  ['aws', 'docs', 'bedrock-api-key-', /[A-Za-z0-9+/=]{60,}/],
  ['anyscale', 'docs', 'esecret_', ALNUM],
  ['runpod', 'docs', 'rp[as]_', ALNUM],
  ['cartesia', 'code', 'sk_car_', /(?:admin_)?[A-Za-z0-9]{9,}\.[\w-]{8,}|[A-Za-z0-9]{18,}/],
  ['elevenlabs', 'code', 'sk_', /[0-9a-f]{48}(?![A-Za-z0-9])/],

  // AI tools
  ['langsmith', 'code', 'lsv2_(?:pt|sk)_', /[A-Za-z0-9]{24,}/],
  ['pinecone', 'docs', 'pc(?:sk|key)_', OPAQUE],
  ['tavily', 'docs', 'tvly-', OPAQUE],
  ['firecrawl', 'code', 'fc-', /[0-9a-f]{32}(?![A-Za-z0-9])/],
  ['firecrawl', 'docs', 'fco_', OPAQUE],
  ['jina', 'docs', 'jina_', /[A-Za-z0-9]{20}[\w-]{4,}/],
  ['voyage', 'code', '(?:pa|al)-', /[\w-]{43}(?![\w-])/],
  ['llamacloud', 'docs', 'llx-', ALNUM],
  ['wandb', 'unconfirmed', 'wandb_v1_', /\w{40,}/],
  ['e2b', 'code', 'e2b_', /[0-9a-f]{20,}/],
  ['browserbase', 'docs', 'bb_(?:live|test)_', OPAQUE],
  ['apify', 'code', 'apify_(?:api|ui|proxy)_', ALNUM],
  ['vercel', 'docs', 'vc[piark]_', ALNUM],

  // Clouds and hosting
  ['aws', 'docs', '(?:AKIA|ASIA|ABIA|ACCA)', /[A-Z0-9]{16}(?![A-Za-z0-9])/],
  ['aws', 'docs', '(?:IQoJb3JpZ2lu|FwoGZXIvYXdz|FQoGZXIvYXdz)', /[A-Za-z0-9+/=]{60,}/],
  ['gcp', 'code', 'GOCSPX-', OPAQUE],
  ['gcp', 'code', 'ya29\\.', /(?:[a-z]\.)?[\w-]{30,}/],
  ['gcp', 'code', '1//', /[\w-]{40,}/],
  ['firebase', 'unconfirmed', 'AAAA[A-Za-z0-9_-]{7}:APA91', /[\w-]{100,}/],
  ['azure', 'code', '[A-Za-z0-9_.~-]{3}[78]Q~', /[\w.~-]{30,33}[\w~-]/],
  // Azure's keys, Azure OpenAI's among them, have their mark inside.
  ['azure', 'code', '[A-Za-z0-9]{52}JQQJ9', /[A-Za-z0-9]{27,}(?:==)?/],
  ['azure', 'code', '(?<![+/])', /[A-Za-z0-9+/]{76}(?:\+ASt|\+ABa|\+AMC|ACDb|APIM)[A-Za-z0-9+/]{6}==/],
  ['azure', 'code', '(?<![+/])', /[A-Za-z0-9+/]{33}(?:\+ASb|\+AEh|\+ARm|AIoT|AzCa|AZEG)[A-P][A-Za-z0-9+/]{5}=/],
  ['alibaba', 'code', 'LTAI', /[A-Za-z0-9]{12,24}(?![A-Za-z0-9])/],
  ['tencent', 'docs', 'AKID', /[A-Za-z0-9]{30,}/],
  ['digitalocean', 'docs', 'do[opr]_v1_', ALNUM],
  ['cloudflare', 'docs', 'cf(?:k|ut|at)_', /[A-Za-z0-9]{40,}/],
  ['cloudflare', 'docs', 'cfoat_', DOTTED],
  ['cloudflare', 'docs', 'v1\\.0-', /[0-9a-f]{24}-[0-9a-f]{100,}/],
  ['fly', 'code', '(?:fm[12][ar]?|fo1)_', /[\w+/=-]{40,}/],
  ['heroku', 'code', 'HRKU-', OPAQUE],
  ['netlify', 'docs', 'nf[pcoub]_', /[A-Za-z0-9]{30,}/],
  ['render', 'code', 'rnd_', ALNUM],
  ['deno', 'docs', 'dd[po]_', ALNUM],
  ['pulumi', 'docs', 'pul-', ALNUM],
  ['terraform', 'code', '[A-Za-z0-9]{14}\\.atlasv1\\.', OPAQUE],
  ['openshift', 'code', 'sha256~', /[\w-]{43}/],
  ['yandex', 'unconfirmed', 'AQVN', /[\w-]{35,38}(?![\w+/-])/],

  // Code hosts and package registries
  // An app's installation token may hold a JWT, dots and all.
  ['github', 'docs', 'ghs_', /(?:\d{1,12}_)?eyJ[\w-]{10,200}\.[\w-]{10,2000}\.[\w-]{20,}/],
  ['github', 'docs', 'gh[pousr]_', /\w{30,}/],
  ['github', 'docs', 'github_pat_', OPAQUE],
  ['gitlab', 'docs', 'gl(?:pat|oas|dt|rt|rtr|cbt|ptt|ft|imt|agent|soat|ffct|wt)-', /[\w-]{20,400}(?:\.[0-9a-z]{2}\.[0-9a-z]{9}|\.[0-9a-z]{9})?/],
  ['gitlab', 'unconfirmed', 'GR1348941', /[\w-]{20,}/],
  ['bitbucket', 'docs', 'ATBB', ALNUM],
  ['bitbucket', 'unconfirmed', 'BBDC-', /[A-Za-z0-9+/]{32,}/],
  ['atlassian', 'docs', 'AT[AC]TT3', /[\w=-]{40,}/],
  ['sourcegraph', 'docs', 'sgp_', /(?:[0-9a-f]{16}_|local_)?[A-Za-z0-9]{20,}/],
  ['npm', 'code', 'npms?_', /[A-Za-z0-9]{32,}/],
  ['pypi', 'docs', 'pypi-', /Ag[\w-]{40,}|[\w-]{85,}/],
  ['rubygems', 'docs', 'rubygems_', /[0-9a-f]{40,}/],
  ['crates-io', 'code', 'cio(?:_tp_)?', /[A-Za-z0-9]{32}(?![A-Za-z0-9])/],
  ['nuget', 'code', 'oy2', /[a-z0-9]{43}(?![A-Za-z0-9])/],
  ['jsr', 'docs', 'jsr[dpw]_', /[A-Za-z0-9]{30,}/],
  ['clojars', 'code', 'CLOJARS_', /[0-9a-f]{60}/],
  ['docker', 'code', 'dckr_(?:pat|oat)_', OPAQUE],
  ['jfrog', 'code', '(?:AKCp|cmVmdGtuOjAx)', /[A-Za-z0-9]{50,}/],

  // Builds and code quality
  ['circleci', 'code', 'CCI(?:PAT|PRJ)_', OPAQUE],
  ['buildkite', 'docs', 'bk(?:ua|aa|aj|ar|ct|pt|pat|ps)_', /[\w.-]{30,1000}\w/],
  ['sonarqube', 'code', 'sq[uapb]_', /[0-9a-f]{40}/],
  ['sonarqube', 'code', 'sqco_', ALNUM],
  ['snyk', 'code', 'snyk_(?:uat|sat)\\.', /[\w.-]{40,1000}\w/],
  ['prefect', 'docs', 'pn[ub]_', ALNUM],
  ['trigger-dev', 'docs', 'tr_(?:dev|prod|stg|pat)_', ALNUM],
  ['inngest', 'code', 'signkey-[a-z]{1,16}-', /[0-9a-f]{32,}/],

  // Chat and social networks
  ['slack', 'code', 'xoxe\\.xox[bp]-', /\d-[A-Za-z0-9-]{30,}/],
  ['slack', 'docs', 'xox[abceoprs]-', /\d[A-Za-z0-9-]{20,}/],
  ['slack', 'unconfirmed', 'xoxd-', /[A-Za-z0-9%+/=]{40,}/],
  ['slack', 'code', '(?:xapp|xwfp)-', /\d[A-Za-z0-9-]{30,}/],
  // LINE calls its tokens opaque, but the long-lived ones end alike.
  ['line', 'unconfirmed', '(?<![+/])', /[A-Za-z0-9+/]{100,200}\/w1cDnyilFU=/],
  // A bot's id and a colon; in the Bot API's URLs, `bot` stands directly before them.
  ['telegram', 'docs', '[0-9]{6,16}:', /AA[\w-]{30,}|[\w-]{34,35}(?![\w-])/],
  ['telegram', 'docs', 'bot[0-9]{6,16}:', OPAQUE],
  // A bot's decimal id in base64, whose first three digits allow only these characters.
  ['discord', 'docs', '[MNO][DTjz][AEIMQUYcgk][w-z0-5]', /[A-Za-z0-9]{19,24}\.[\w-]{6,7}\.[\w-]{27,}/],
  ['facebook', 'unconfirmed', 'EAA', /[A-Za-z0-9]{90,1000}(?![\w+/=-])/],
  ['facebook', 'unconfirmed', '[0-9]{15,17}\\|', /[\w-]{27,}/],
  ['twitch', 'unconfirmed', 'live_[0-9]{6,12}_', /[A-Za-z0-9]{24,}/],
  ['instagram', 'unconfirmed', 'IG(?:QV|QW|AA)', /[\w-]{100,}/],
  ['x', 'docs', 'AAAAAAAAAAAAAAAAAAAAA', /[A-Za-z0-9%]{20,80}%3D[A-Za-z0-9]{40,}/],
  ['matrix', 'code', 'sy[tr]_', /[A-Za-z0-9]{2,80}_[A-Za-z]{20}_[A-Za-z0-9]{6}/],
  ['matrix', 'code', 'm[ac][tr]_', /[A-Za-z0-9]{30}_[A-Za-z0-9]{6}/],
  ['twilio', 'docs', 'SK', /[0-9A-Fa-f]{32}(?![A-Za-z0-9])/],

  // Webhook URLs
  ['slack', 'docs', 'hooks\\.slack(?:-gov)?\\.com/', /[A-Za-z0-9]{16,}/, /(?:services|workflows|triggers|commands|actions|app)\/[A-Z0-9]{1,24}\/[A-Z0-9]{1,24}\/(?:[0-9]{1,24}\/)?/],
  ['discord', 'docs', 'discord(?:app)?\\.com/api/', /[\w-]{30,}/, /(?:v\d{1,2}\/)?webhooks\/\d{10,22}\//],
  ['teams', 'unconfirmed', '(?:webhook\\.office|outlook\\.office|outlook\\.office365)\\.com/', /[0-9A-Za-z]{32}(?:\/[0-9A-Fa-f-]{36})?(?:\/[\w-]{20,})?/, /webhook(?:b2)?\/[\w@-]{36,80}\/IncomingWebhook\//],
  ['teams', 'unconfirmed', '(?:logic\\.azure|api\\.powerplatform)\\.com', /[\w%-]{30,}/, /[:/][\w/:?&=%.-]{1,300}[?&]sig=/],
  ['google-chat', 'code', 'chat\\.googleapis\\.com/', /[\w%=-]{24,}/, /v1\/spaces\/[\w-]{1,40}\/messages\?(?:[\w=&%-]{1,200}&)?token=/],
  ['lark', 'unconfirmed', 'open\\.(?:larksuite\\.com|feishu\\.cn)/', /[0-9a-f-]{32,36}/, /open-apis\/bot\/(?:v2\/)?hook\//],
  ['dingtalk', 'unconfirmed', 'oapi\\.dingtalk\\.com/', /[0-9a-f]{40,}/, /robot\/send\?access_token=/],
  ['wecom', 'unconfirmed', 'qyapi\\.weixin\\.qq\\.com/', /[0-9a-f-]{32,36}/, /cgi-bin\/webhook\/send\?key=/],
  ['zapier', 'unconfirmed', 'hooks\\.zapier\\.com/', /[A-Za-z0-9]{6,}/, /hooks\/catch\/\d{1,12}\//],
  ['make', 'unconfirmed', 'hook\\.(?:eu|us)[0-9]\\.make\\.com', /[a-z0-9]{24,}/, /\//],
  ['ifttt', 'unconfirmed', 'maker\\.ifttt\\.com/', /[\w-]{20,}/, /(?:use|trigger\/[\w-]{1,80}\/(?:json\/)?with\/key)\//],

  // Mail
  ['sendgrid', 'code', 'SG\\.', /[\w-]{16,32}\.[\w-]{30,}/],
  // Not the end of a longer name, such as a cache key with an MD5 hash.
  ['mailgun', 'docs', 'key-', /(?<![_-]key-)[0-9a-f]{32}(?![A-Za-z0-9])/],
  ['mailchimp', 'unconfirmed', '[0-9a-f]{32}', /-us[0-9]{1,2}(?![A-Za-z0-9-])/],
  ['brevo', 'docs', 'x(?:key|smtp)sib-', OPAQUE],
  ['resend', 'code', 're_', /[A-Za-z0-9]{8}_[A-Za-z0-9]{24}(?![A-Za-z0-9])/],
  ['mailersend', 'docs', 'mlsn[._]', ALNUM],

  // Payments and shops
  ['stripe', 'code', '(?:sk|rk|rkcs)_(?:live|test|prod|org)_', /(?:live_|test_)?[A-Za-z0-9]{20,}/],
  ['stripe', 'code', 'whsec_', /[A-Za-z0-9+/=]{24,}/],
  ['omise', 'docs', 'skey_', /(?:test_|live_)?[A-Za-z0-9]{18,}/],
  ['xendit', 'code', 'xnd_(?:production|development)_', /[A-Za-z0-9+/=]{30,}/],
  ['midtrans', 'code', '(?:SB-)?Mid-server-', /[\w-]{20,}/],
  ['square', 'docs', 'sq0(?:atp|atb|csp|csb)-', /[\w-]{22,}/],
  ['square', 'unconfirmed', 'EAAA', /[\w-]{60}(?![\w+/=-])/],
  ['braintree', 'code', 'access_token\\$(?:production|sandbox)\\$', /[a-z0-9]{16}\$[0-9a-f]{32}/],
  ['paypal', 'unconfirmed', 'A21AA', /[\w-]{60,}/],
  ['paddle', 'docs', 'pdl_(?:live|sdbx)_apikey_', /\w{40,}/],
  ['paddle', 'code', 'pdl_ntfset_', /[\w+/]{40,}/],
  ['polar', 'docs', 'polar_(?:oat|pat|at|rt|cs|whs)_', ALNUM],
  ['plaid', 'docs', 'access-(?:production|development|sandbox)-', /[0-9a-f]{8}-[0-9a-f-]{27}/],
  ['flutterwave', 'code', 'FLWSECK(?:_TEST)?-', ALNUM],
  ['shopify', 'docs', 'shp(?:at|ca|pa|ss|ua|rt)_', ALNUM],
  ['woocommerce', 'docs', 'cs_', /[0-9a-f]{40}(?![A-Za-z0-9])/],

  // Databases
  ['supabase', 'code', 'sbp_', /(?:v0_|oauth_)?[A-Za-z0-9]{36,}/],
  ['supabase', 'code', 'sb_secret_', /[\w-]{22,}/],
  ['planetscale', 'code', 'pscale_(?:tkn|pw|oauth|oauth_refresh)_', /[\w=.-]{30,100}[\w=-]/],
  ['neon', 'docs', 'napi_', /[a-z0-9]{48,}/],
  ['neon', 'docs', 'npg_', /[A-Za-z0-9]{12,}/],
  ['aiven', 'code', 'AVNS_', /[\w-]{12,}/],
  ['mongodb', 'code', 'mdb_sa_sk_', /[\w-]{30,}/],
  ['cockroachdb', 'code', 'CCDB1_', /\w{40,}/],
  ['databricks', 'code', '(?:dapi|dose)', /[0-9a-f]{32}(?![A-Za-z0-9])/],
  ['astra', 'docs', 'AstraCS:', /[A-Za-z]{20,30}:[0-9a-f]{40,}/],
  ['xata', 'code', 'xau_', ALNUM],

  // Monitoring
  ['sentry', 'code', 'sntry[uai]_', /[A-Za-z0-9]{40,}/],
  ['sentry', 'code', 'sntrys_', /[\w+/=]{60,}/],
  ['grafana', 'docs', 'glsa_', OPAQUE],
  ['grafana', 'docs', '(?:glc_|eyJrIjoi)', /[A-Za-z0-9+/=]{32,}/],
  ['new-relic', 'code', 'NR(?:AK|AA|II|IQ|RA)-', OPAQUE],
  ['dynatrace', 'code', 'dt0[cs][0-9]{2}\\.', /[A-Z0-9]{8,24}\.[A-Z0-9]{64}/],
  ['honeycomb', 'code', 'hc[a-z]i[kc]_', /[a-z0-9]{50,}/],
  ['posthog', 'code', 'ph[xsar]_', ALNUM],
  ['axiom', 'code', 'xa[ap]t-', OPAQUE],

  // VPNs and tunnels
  ['tailscale', 'code', 'tskey-', /(?:[a-z]{3,10}-)?[A-Za-z0-9]{6,24}-[A-Za-z0-9]{16,}(?:--TL[\w+/-]+)?/],
  ['headscale', 'docs', 'hskey-(?:auth|api)-', OPAQUE],
  ['netbird', 'code', 'nbp_', /[A-Za-z0-9]{36}/],
  // A tunnel's token is JSON in base64 that opens with the account id.
  ['cloudflare', 'code', 'eyJhIjoi', /[\w+/=-]{100,}/],

  // Secret stores and keys
  ['vault', 'code', 'hv[sbr]\\.', OPAQUE],
  ['vault', 'unconfirmed', '(?<![.])s\\.', /[A-Za-z0-9]{24}(?![\w(])/],
  ['doppler', 'docs', 'dp\\.(?:st|pt|ct|sa|said|scim|audit)\\.', /(?:[a-z0-9_-]{2,35}\.)?[A-Za-z0-9]{40,}/],
  ['1password', 'code', 'ops_', /[A-Za-z0-9]{24}[\w+/=-]{36,}/],
  ['1password', 'unconfirmed', 'A3-', /[A-Z0-9]{6}-(?:[A-Z0-9]{11}|[A-Z0-9]{6}-[A-Z0-9]{5})-[A-Z0-9]{5}-[A-Z0-9]{5}-[A-Z0-9]{5}/],
  ['age', 'docs', 'AGE-SECRET-KEY-(?:PQ-)?1', /[A-Z0-9]{50,}/],
  ['bitwarden', 'code', '0\\.[0-9a-f]{8}-', /[0-9a-f-]{27}\.[A-Za-z0-9]{24,40}:[A-Za-z0-9+/=]{20,}/],
  ['infisical', 'code', 'st\\.[0-9a-f]{8}', /[0-9a-f-]{16,28}\.[0-9a-f]{32}(?:\.[0-9a-f]{32})?/],
  ['dotenv-vault', 'docs', 'dotenv://:key_', /[0-9a-f]{64}/],

  // Other services
  ['notion', 'docs', 'ntn_', ALNUM],
  ['notion', 'docs', 'secret_', /[A-Za-z0-9]{43}(?![A-Za-z0-9])/],
  ['linear', 'unconfirmed', 'lin_(?:api|oauth|wh|access)_', ALNUM],
  ['figma', 'code', 'fig[dur]_', OPAQUE],
  ['airtable', 'unconfirmed', 'pat[A-Za-z0-9]{14}\\.', /[0-9a-f]{64}/],
  ['hubspot', 'unconfirmed', 'pat-(?:na|eu|ap)[0-9]-', /[0-9a-f]{8}-[0-9a-f-]{27}/],
  ['salesforce', 'unconfirmed', '00D[A-Za-z0-9]{12,15}!', /[\w.]{40,400}\w/],
  ['postman', 'code', 'PMAK-', OPAQUE],
  ['dropbox', 'unconfirmed', 'sl\\.', /(?:u\.)?[\w-]{120,}/],
  ['contentful', 'docs', 'CFPAT-', OPAQUE],
  ['adobe', 'unconfirmed', 'p8e-', /[\w-]{32,}/],
  ['easypost', 'unconfirmed', 'EZ[AT]K', /[A-Za-z0-9]{54}/],
  ['shippo', 'docs', 'shippo_(?:live|test)_', ALNUM],
  ['trello', 'unconfirmed', 'ATTA', /[0-9a-f]{64}[0-9A-F]{8}/],
  ['mapbox', 'code', 'sk\\.eyJ', /[\w-]{30,400}\.[\w-]{20,}/],
];
