components:
  - id: url-fetching
    title: Fetching a URL that a user gives
    when: The server requests an address that a user, or their data, supplies.
    keywords: [from a url, from url, link preview, unfurl, scrape, scraper, crawler, remote image, image url, user supplied url, open graph, fetch + url, import + url, download + url, preview + url, paste + link, paste + url, fetch + link, rss feed, ssrf, URLから]
    routes: [fetch, preview, unfurl, scrape, proxy]
    libraries: [open-graph-scraper, link-preview-js, "metascraper*", scrapy, feedparser, gocolly/colly]
    rules: [ssrf]
  - id: third-party-api
    title: Calling another company's API
    when: The code calls a fixed outside service with your credentials.
    keywords: [third party api, external api, external service, integration, integrate, api client, http client, sdk, upstream, 外部API]
    libraries: [requests, httpx, axios, got, node-fetch, faraday, httparty, guzzlehttp/guzzle, okhttp, go-resty/resty, restsharp]
    rules: [tls-verification-off]
  - id: webhook-receiver
    title: Receiving webhooks
    when: Another service calls yours to report an event.
    keywords: [webhook, web hook, event callback, ipn, slash command, ウェブフック]
    routes: [webhook, hook, ipn]
    libraries: ["@octokit/webhooks", "@slack/bolt", slack-bolt]
  - id: webhook-sender
    title: Sending webhooks
    when: Customers register a URL that you call when something happens.
    keywords: [outgoing webhook, outbound webhook, webhook delivery, webhook url, callback url, webhook subscription, send + webhook, deliver + webhook, register + webhook]
    routes: [webhook delivery, webhook subscription]
    libraries: [svix, spatie/laravel-webhook-server]
  - id: email-sending
    title: Email and text messages
    when: A user's action makes the application send a message.
    keywords: [email them, email a, email the, email notification, by email, mailer, smtp, sms, text message, newsletter, contact form, sendgrid, twilio, send + email, send + mail, email + notify, email + report, email + link, email + receipt, email + invite, メール]
    routes: [contact, sms, send email, send mail, newsletter]
    libraries: [nodemailer, "@sendgrid/mail", sendgrid, resend, twilio, flask-mail, django-anymail, phpmailer/phpmailer, symfony/mailer, spring-boot-starter-mail, mailkit, gopkg.in/gomail.v2]
  - id: payments
    title: Payments and checkout
    when: The code sets a price, takes money or gives it back.
    keywords: [payment, checkout, billing, stripe, paypal, refund, cart, price, paid plan, credit card, 決済, 支払]
    routes: [payment, pay, checkout, billing, refund, cart]
    libraries: [stripe, braintree, "@paypal/*", "@adyen/*", stripe/stripe-go, stripe/stripe-php, stripe-java, stripe.net, laravel/cashier]
  - id: limited-resources
    title: Balances, coupons and multi-step flows
    when: Something may be spent or claimed only so often, or steps must come in order.
    keywords: [coupon, voucher, promo code, discount, gift card, wallet, account balance, transfer money, withdraw, redeem, booking, reservation, stock, referral, vote, approval flow, multi step, クーポン, 予約, 残高]
    routes: [coupon, voucher, wallet, transfer, withdraw, redeem, reservation, vote, approve]
  - id: shell-commands
    title: Running programs
    when: The code starts another program with arguments that come from outside.
    keywords: [shell, subprocess, exec, spawn, system command, child process, git clone, ping, ffmpeg, bash, run + command, コマンド実行]
    routes: [exec, ping, shell]
    libraries: [execa, shelljs, simple-git, gitpython, plumbum, pexpect, paramiko, symfony/process, commons-exec, cliwrap]
    rules: [command-injection, argument-injection]
  - id: dynamic-code
    title: Formulas, scripts and plug-ins from users
    when: Users supply expressions, scripts, templates or the name of code to run.
    keywords: [eval, formula, calculator, rules engine, rule engine, user script, custom script, scripting engine, custom template, plugin system, expression language, math expression, spel]
    routes: [eval, evaluate, calculate]
    libraries: [vm2, isolated-vm, expr-eval, safe-eval, simpleeval, restrictedpython, dop251/goja, expr-lang/expr, mvel2, ognl, commons-jexl3, jint]
    rules: [code-injection, expression-injection]
  - id: background-jobs
    title: Background jobs and queues
    when: Work is put on a queue or topic, and a worker does it later.
    keywords: [background job, background task, queue, worker, celery, sidekiq, bullmq, kafka, rabbitmq, sqs, pub sub, pubsub, message broker, consumer, ジョブ, キュー]
    libraries: [celery, rq, dramatiq, pika, kafka-python, confluent-kafka, bull, bullmq, amqplib, kafkajs, sidekiq, resque, delayed-job, hibiken/asynq, segmentio/kafka-go, rabbitmq/amqp091-go, spring-kafka, spring-boot-starter-amqp, "hangfire*", masstransit, laravel/horizon]
  - id: scheduled-tasks
    title: Scheduled tasks
    when: A job runs on a timer, often with wide rights and nobody watching.
    keywords: [cron, cronjob, scheduled, scheduler, nightly, periodic, batch job, cleanup job, バッチ, 定期実行]
    routes: [cron]
    libraries: [apscheduler, django-celery-beat, node-cron, node-schedule, cron, whenever, sidekiq-cron, robfig/cron, quartz]
    files: [crontab]
  - id: secrets-management
    title: Secrets and settings
    when: The code needs a password, key or token of its own.
    keywords: [secret, credential, environment variable, env file, dotenv, vault, private key, connection string, api key, シークレット, 環境変数]
    libraries: [dotenv, python-dotenv, joho/godotenv, vlucas/phpdotenv, hvac, node-vault]
    files: [.env, ".env.*"]
    rules: [secret]
  - id: dependencies
    title: Adding dependencies
    when: The change adds or upgrades a package.
    keywords: [dependency, new package, add package, add a package, new library, add a library, npm install, pip install, lockfile, upgrade package, 依存]
    files: [package.json, "requirements*.txt", pyproject.toml, go.mod, Gemfile, composer.json, pom.xml, "build.gradle*", "*.csproj", Cargo.toml]
  - id: ci-pipeline
    title: CI workflows
    when: A pipeline runs on pushes, pull requests, issues or comments.
    keywords: [ci, github action, gitlab ci, jenkins, ci pipeline, build pipeline, continuous integration, pull request target, self hosted runner, workflow file]
    files: ["/.github/workflows/*.yml", "/.github/workflows/*.yaml", .gitlab-ci.yml, Jenkinsfile, "/.circleci/config.yml", azure-pipelines.yml]
    rules: [workflow-injection, untrusted-checkout]
  - id: release-publishing
    title: Releases and updates
    when: A job publishes packages or images, or a program updates itself.
    keywords: [release workflow, release pipeline, publish package, publish the package, publish to npm, publish to pypi, npm publish, auto update, self update, installer, install script, goreleaser, リリース]
    files: [".goreleaser.y*ml", ".releaserc*", "/.github/workflows/*release*", "/.github/workflows/*publish*"]
    libraries: [electron-updater]
  - id: containers
    title: Containers
    when: The change touches an image, a Compose file or a Kubernetes manifest.
    keywords: [docker, dockerfile, container, containerize, kubernetes, k8s, helm, コンテナ]
    files: [Dockerfile, "Dockerfile.*", Containerfile, "docker-compose*.y*ml", "compose.y*ml", Chart.yaml, kustomization.yaml]
  - id: deployment
    title: Cloud and production set-up
    when: The change sets cloud roles, network exposure or production settings.
    keywords: [terraform, cloudformation, pulumi, iam, security group, deploy, deployment, infrastructure, lambda, serverless, health check, metrics endpoint, actuator, デプロイ]
    routes: [actuator, metrics, debug, pprof]
    libraries: [aws-cdk-lib, "@pulumi/*", pulumi, spring-boot-starter-actuator]
    files: ["*.tf", "*.bicep", serverless.yml, cdk.json]

threats:
  - id: request-to-inside
    title: The server is aimed at its own network
    components: [url-fetching, webhook-sender]
    severity: high
    stride: [information-disclosure, elevation-of-privilege]
    cwe: [CWE-918]
    owasp: [A01:2025]
    rules: [ssrf]
    attack: The URL names loopback, a private address or the cloud's metadata service, and the server fetches credentials or calls an internal API.
    countermeasures: [check-address-at-connect, restrict-egress]
  - id: address-changes-after-check
    title: The address changes after it was checked
    components: [url-fetching, webhook-sender]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-918, CWE-367]
    attack: A public URL passes the check and then redirects inward, or its name resolves to a private address the second time.
    countermeasures: [check-address-at-connect]
  - id: endless-response
    title: The other side never finishes
    components: [url-fetching, webhook-sender, third-party-api]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-1088, CWE-770]
    attack: A server trickles bytes or sends gigabytes, and a client with no deadline or size limit ties up every worker.
    countermeasures: [bound-outbound-calls]
  - id: certificate-not-checked
    title: Any certificate is accepted
    components: [third-party-api, internal-services]
    severity: high
    stride: [spoofing, information-disclosure]
    cwe: [CWE-295]
    rules: [tls-verification-off]
    attack: Verification was switched off to get past an error, so anyone on the path poses as the service and collects your key.
    countermeasures: [verify-tls]
  - id: api-path-injection
    title: An id redirects your authenticated call
    components: [third-party-api, internal-services]
    severity: medium
    stride: [elevation-of-privilege]
    cwe: [CWE-441, CWE-918]
    attack: An id such as `../admin/keys?` is joined into the URL, and your credentials go with a call that you never meant to make.
    countermeasures: [encode-url-parts]
  - id: forged-webhook
    title: Anyone can send the event
    components: [webhook-receiver, payments]
    severity: high
    stride: [spoofing]
    cwe: [CWE-347, CWE-345]
    owasp: [A08:2025]
    attack: The signature is not checked, or the check is skipped when the header or secret is missing, so a hand-made event marks an order paid.
    countermeasures: [verify-webhook-signature]
  - id: replayed-event
    title: One event is acted on twice
    components: [webhook-receiver, background-jobs]
    severity: medium
    stride: [tampering]
    cwe: [CWE-837]
    attack: A real delivery is sent again, by a retry or by someone who captured it, and each copy grants the credit.
    countermeasures: [idempotent-handlers]
  - id: unsigned-deliveries
    title: Customers cannot tell your calls from forgeries
    components: [webhook-sender]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-353]
    attack: Deliveries have no signature, or all customers share one secret, so one of them can forge events for the rest.
    countermeasures: [sign-deliveries]
  - id: mail-header-injection
    title: Input adds recipients to a message
    components: [email-sending]
    severity: medium
    stride: [tampering]
    cwe: [CWE-93]
    attack: A line break in the subject, or a list in place of one address, sends a copy of the message and its link to the attacker.
    countermeasures: [build-mail-with-library]
  - id: branded-phishing
    title: Your email carries the attacker's words
    components: [email-sending]
    severity: medium
    stride: [spoofing]
    cwe: [CWE-80]
    attack: A display name holds HTML and a link, and your invitation delivers it to any address with your domain's good name.
    countermeasures: [escape-for-context, limit-costly-actions]
  - id: message-pumping
    title: Messages are sent at your expense
    components: [email-sending, mfa]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-799]
    attack: A script asks for codes to premium-rate numbers, or buries one victim in mail, and you pay and are blocklisted.
    countermeasures: [limit-costly-actions]
  - id: client-set-price
    title: The client says what it costs
    components: [payments]
    severity: high
    stride: [tampering]
    cwe: [CWE-472]
    owasp: [A06:2025]
    attack: The amount, currency or plan comes from the request, so the buyer edits it.
    countermeasures: [price-on-server]
  - id: fulfilled-before-paid
    title: Goods are released without payment
    components: [payments]
    severity: high
    stride: [tampering]
    cwe: [CWE-841]
    owasp: [A06:2025]
    attack: Visiting the success URL completes the order, or the receipt of a cheap order is presented for a dear one.
    countermeasures: [confirm-with-provider]
  - id: card-testing
    title: Checkout is used to test stolen cards
    components: [payments]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-799]
    attack: Thousands of small charges sort live cards from dead ones, and the fees and disputes fall on you.
    countermeasures: [limit-costly-actions]
  - id: negative-amount
    title: A negative or huge number reverses the sum
    components: [payments, limited-resources]
    severity: high
    stride: [tampering]
    cwe: [CWE-1284]
    attack: A quantity of -1, NaN or a value that overflows passes the balance check, and moves money towards the attacker.
    countermeasures: [price-on-server, validate-with-schema]
  - id: double-spend
    title: Parallel requests all pass one check
    components: [limited-resources, payments]
    severity: high
    stride: [tampering]
    cwe: [CWE-367]
    owasp: [A06:2025]
    attack: Twenty requests read the balance or coupon before any of them writes, and each is honoured.
    countermeasures: [atomic-claims]
  - id: step-skipped
    title: A step is skipped or changed afterwards
    components: [limited-resources]
    severity: medium
    stride: [tampering]
    cwe: [CWE-841]
    attack: The last step is called directly, or the request is edited after it was approved, or its author approves it.
    countermeasures: [server-side-states]
  - id: shell-from-input
    title: Input becomes part of a shell command
    components: [shell-commands]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-78]
    owasp: [A05:2025]
    rules: [command-injection]
    attack: A file or host name holds `;` or `$(...)`, and the shell runs the rest with the application's rights.
    countermeasures: [no-shell]
  - id: option-from-input
    title: Input is read as an option
    components: [shell-commands, media-processing]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-88]
    rules: [argument-injection]
    attack: There is no shell, but a value such as `--upload-pack=...` or `-o/path` makes git, curl or tar run a program or write a file.
    countermeasures: [end-of-options]
  - id: child-inherits-secrets
    title: A child process inherits every secret
    components: [shell-commands, agent-code-execution]
    severity: medium
    stride: [information-disclosure]
    cwe: [CWE-526, CWE-214]
    attack: The child gets the whole environment and can print it, and a token among its arguments shows in the process list.
    countermeasures: [minimal-child-environment]
  - id: evaluated-input
    title: A formula is run as code
    components: [dynamic-code]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-95, CWE-917]
    owasp: [A05:2025]
    rules: [code-injection, expression-injection]
    attack: Text reaches `eval`, SpEL or Node's `vm`. Hiding built-ins does not help, since any object leads back to the runtime.
    countermeasures: [small-expression-language, sandbox-code]
  - id: code-chosen-by-name
    title: The request names the code to call
    components: [dynamic-code, background-jobs]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-470]
    rules: [code-injection]
    attack: A class, module or method name goes to reflection or an import, and the attacker names one that was never meant to be reached.
    countermeasures: [dispatch-table]
  - id: open-broker
    title: Whoever reaches the queue commands the workers
    components: [background-jobs]
    severity: high
    stride: [spoofing, tampering]
    cwe: [CWE-306]
    attack: The broker or its dashboard has no password, so anyone on the network reads job arguments and adds jobs of their own.
    countermeasures: [lock-the-broker]
  - id: job-outruns-permission
    title: A job does what its user may not
    components: [background-jobs, scheduled-tasks]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-863]
    attack: The worker runs as the system on ids from the message, so it exports another user's data, or keeps mailing reports to someone who has left.
    countermeasures: [authorize-in-worker]
  - id: poison-message
    title: One bad job blocks the rest
    components: [background-jobs]
    severity: medium
    stride: [denial-of-service]
    cwe: [CWE-770]
    attack: A message that crashes the worker is retried for ever, or one customer queues a million jobs ahead of everyone else's.
    countermeasures: [bound-retries]
  - id: public-cron-route
    title: Anyone can start the scheduled job
    components: [scheduled-tasks]
    severity: medium
    stride: [spoofing, denial-of-service]
    cwe: [CWE-306]
    attack: The scheduler calls a plain URL, and so can a stranger, who runs billing or clean-up as often as they like.
    countermeasures: [authenticate-services, idempotent-handlers]
  - id: shared-temporary-file
    title: A privileged job uses a predictable path
    components: [scheduled-tasks, shell-commands]
    severity: medium
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-377]
    attack: The job writes to a fixed name in `/tmp`, where another local user has left a link or waits to read the dump.
    countermeasures: [private-temporary-files]
  - id: committed-secret
    title: A credential is committed
    components: [secrets-management, third-party-api]
    severity: high
    stride: [information-disclosure, spoofing]
    cwe: [CWE-798]
    owasp: [A07:2025]
    rules: [secret]
    attack: A key in code, a fixture or `.env` stays in the history and in every clone after the line is removed.
    countermeasures: [load-secrets-at-start, rotate-secrets]
  - id: default-credential
    title: A development password reaches production
    components: [secrets-management, deployment]
    severity: high
    stride: [spoofing]
    cwe: [CWE-1392]
    rules: [hard-coded-key]
    attack: A setting falls back to a default when its variable is unset, or a seed script leaves `admin` with a known password.
    countermeasures: [load-secrets-at-start]
  - id: wrong-package
    title: The package is not the one that was meant
    components: [dependencies]
    severity: high
    stride: [tampering, elevation-of-privilege]
    cwe: [CWE-829]
    owasp: [A03:2025]
    rules: [malicious-package]
    attack: A mistyped name, or one that a model made up, has been registered by an attacker, and its install script takes the developer's tokens.
    countermeasures: [check-before-install]
  - id: dependency-confusion
    title: A public package shadows a private one
    components: [dependencies]
    severity: high
    stride: [spoofing, tampering]
    cwe: [CWE-427]
    owasp: [A03:2025]
    attack: The attacker publishes your internal package's name with a higher version, and an installer that knows both registries prefers it.
    countermeasures: [one-registry-per-name]
  - id: known-vulnerable-version
    title: A dependency has a published flaw
    components: [dependencies, containers]
    severity: high
    stride: [elevation-of-privilege, information-disclosure]
    cwe: [CWE-1395]
    owasp: [A03:2025]
    rules: [vulnerable-dependency, vulnerable-base-package]
    attack: A version copied from an old example has a public exploit, and your routes call the affected function.
    countermeasures: [track-advisories]
  - id: floating-version
    title: The build takes whatever was published last
    components: [dependencies, ci-pipeline]
    severity: medium
    stride: [tampering]
    cwe: [CWE-494]
    owasp: [A03:2025]
    rules: [version-mismatch, undeclared-component]
    attack: A range, a moving tag of an action or a script piped to a shell brings in a hijacked release on the day that it appears.
    countermeasures: [pin-by-hash]
  - id: event-text-in-script
    title: An issue title runs in the pipeline
    components: [ci-pipeline]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-78]
    owasp: [A05:2025]
    rules: [workflow-injection]
    attack: A title, comment or branch name is expanded into a script's text before the shell starts, and runs with the job's token.
    countermeasures: [event-text-through-environment, least-job-rights]
  - id: fork-code-with-secrets
    title: A fork's code runs with your secrets
    components: [ci-pipeline]
    severity: critical
    stride: [elevation-of-privilege]
    cwe: [CWE-829]
    owasp: [A08:2025]
    rules: [untrusted-checkout]
    attack: A `pull_request_target` or `workflow_run` job checks out the pull request and builds it, and its scripts take the write token.
    countermeasures: [separate-untrusted-builds, least-job-rights]
  - id: poisoned-build-state
    title: An untrusted job leaves something for a trusted one
    components: [ci-pipeline, release-publishing]
    severity: high
    stride: [tampering]
    cwe: [CWE-349]
    owasp: [A08:2025]
    attack: A pull request alters a cache, an artifact or a long-lived runner, and the release job picks it up.
    countermeasures: [separate-untrusted-builds]
  - id: stolen-publish-token
    title: A long-lived token publishes a release
    components: [release-publishing]
    severity: high
    stride: [spoofing, tampering]
    cwe: [CWE-522]
    owasp: [A03:2025]
    attack: A registry token that every job and branch can read is taken once, and ships malware to your users under your name.
    countermeasures: [short-lived-publishing]
  - id: unverified-update
    title: An update is installed unverified
    components: [release-publishing]
    severity: high
    stride: [tampering]
    cwe: [CWE-494]
    owasp: [A08:2025]
    attack: Whoever controls the download host replaces both the program and the checksum beside it, and every client runs theirs.
    countermeasures: [sign-releases]
  - id: secret-in-artifact
    title: A secret is packed into what you ship
    components: [containers, release-publishing]
    severity: high
    stride: [information-disclosure]
    cwe: [CWE-538]
    attack: "`COPY . .`, a build argument or a loose file list puts `.env` or a token in the package, or in a layer that a later delete does not remove."
    countermeasures: [list-shipped-files]
  - id: privileged-container
    title: A bug in the container becomes root on the host
    components: [containers]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-250]
    owasp: [A02:2025]
    attack: The process is root, is privileged or has the Docker socket mounted, so running code in it is enough to own the machine.
    countermeasures: [unprivileged-containers]
  - id: exposed-internal-port
    title: A database or management port faces the internet
    components: [containers, deployment]
    severity: high
    stride: [information-disclosure, elevation-of-privilege]
    cwe: [CWE-1327]
    owasp: [A02:2025]
    attack: A published port or an open security group exposes Redis, a profiler or a heap dump, and scanners find it within hours.
    countermeasures: [private-by-default]
  - id: wildcard-cloud-role
    title: The service's cloud role can do anything
    components: [deployment]
    severity: high
    stride: [elevation-of-privilege]
    cwe: [CWE-250]
    owasp: [A02:2025]
    attack: A policy with `*` for actions, resources or trusted repositories turns one leaked credential into the whole account.
    countermeasures: [narrow-cloud-roles]

countermeasures:
  - id: check-address-at-connect
    title: Check the address as the connection is made
    effort: medium
    asvs: [1.3.6, 15.3.2]
    how: Prefer a list of hosts. Otherwise allow only HTTP and HTTPS, and in the client's dial step refuse loopback, private and link-local addresses, IPv6 included, on every redirect.
  - id: restrict-egress
    title: Restrict where the service can connect
    effort: high
    asvs: [13.2.4, 13.2.5]
    how: Send outbound traffic through a proxy or network policy that blocks internal ranges, and require session tokens on the metadata service.
  - id: bound-outbound-calls
    title: Give outbound calls a deadline and a size
    effort: low
    asvs: [13.2.6, 16.5.2]
    how: Set a deadline for the whole exchange, stop reading at a limit counted after decompression, and cap redirects and retries.
  - id: encode-url-parts
    title: Encode each part of a URL
    effort: low
    asvs: [1.2.2]
    how: Check the id's form, percent-encode it as one path segment, refuse `.` and `..`, and pass the query as a map.
  - id: verify-webhook-signature
    title: Verify the signature over the raw body
    effort: low
    asvs: [4.1.5, 11.2.4]
    how: Call the provider's verifier on the bytes as received, before parsing. Refuse a missing header or an old timestamp, and fail to start without the secret.
  - id: idempotent-handlers
    title: Act on each event once
    effort: medium
    asvs: [2.3.3, 2.3.4]
    how: Insert the event's id, or the job's period, under a unique constraint in the same transaction as its effect.
  - id: sign-deliveries
    title: Sign each delivery
    effort: low
    asvs: [4.1.5]
    how: Send an HMAC of the id, time and body under a secret for that endpoint alone, and allow two secrets while one is rotated.
  - id: build-mail-with-library
    title: Build messages with the mail library
    effort: low
    asvs: [1.3.11]
    how: Parse the recipient as exactly one address, refuse line breaks in headers, and keep the sender fixed, with the user's address in `Reply-To`.
  - id: price-on-server
    title: Compute amounts on the server
    effort: low
    asvs: [2.2.2, 2.2.3, 2.3.2]
    how: Take only product ids and bounded positive whole quantities. Look prices up, count in minor units, and cap a refund at what remains of the charge.
  - id: confirm-with-provider
    title: Fulfil only on the provider's word
    effort: medium
    asvs: [2.3.1, 2.2.3]
    how: Fetch the payment or use its verified webhook, and match its status, amount, currency and order id with an order that can no longer change.
  - id: atomic-claims
    title: Check and claim in one statement
    effort: medium
    asvs: [2.3.4, 15.4.2]
    how: Use an update whose `WHERE` holds the condition and check the rows changed, or a unique constraint or row lock. Test it with parallel requests.
  - id: server-side-states
    title: Keep the flow's state on the server
    effort: medium
    asvs: [2.3.1, 2.3.5]
    how: Allow only listed moves from the stored state, void an approval when its subject changes, and require the approver to differ from the author.
  - id: no-shell
    title: Start programs without a shell
    effort: low
    asvs: [1.2.5]
    how: Use a library if there is one. Otherwise pass a fixed program and a list of arguments, as with `execFile` or `subprocess.run` without `shell=True`.
  - id: end-of-options
    title: Keep values from being options
    effort: low
    asvs: [1.2.5, 1.3.3]
    how: Put `--` before values, refuse any that starts with a dash, and give files by an absolute path that you made.
  - id: minimal-child-environment
    title: Give a child only what it needs
    effort: low
    asvs: [13.3.2]
    how: Build its environment from an empty one, and hand it any secret on standard input or in a private file.
  - id: small-expression-language
    title: Use a language that can only compute
    effort: medium
    asvs: [1.3.2]
    how: Evaluate with CEL, JSONLogic or a parser of your own, with listed functions, plain values and a limit on steps.
  - id: sandbox-code
    title: Run untrusted code in a real sandbox
    effort: high
    asvs: [15.2.5]
    how: Use a fresh microVM, gVisor container or WebAssembly instance for each user, with no credentials, no network by default, and limits on time, memory and output.
  - id: dispatch-table
    title: Dispatch through a fixed table
    effort: low
    asvs: [1.3.2, 2.2.1]
    how: Map each permitted name to its function in a constant, and refuse any other name.
  - id: lock-the-broker
    title: Lock the broker and its dashboard
    effort: medium
    asvs: [13.2.1, 13.2.2, 13.2.3]
    how: Give each producer and worker its own credential for its own queues, put the dashboard behind the admin sign-in, and keep secrets out of messages.
  - id: authorize-in-worker
    title: Authorize again when the job runs
    effort: medium
    asvs: [8.3.3, 8.3.2]
    how: Put the user and tenant in the message, and have the worker load records through the same checks as a request would.
  - id: bound-retries
    title: Bound retries and each customer's share
    effort: low
    asvs: [15.2.2, 15.4.4]
    how: Give jobs a time limit and a few retries with back-off, then move them to a dead-letter queue that alerts. Cap pending jobs per customer.
  - id: private-temporary-files
    title: Make temporary files privately
    effort: low
    asvs: [15.4.2]
    how: Use `mkdtemp` or its equivalent, which picks the name and creates it in one step for the owner alone, and remove it afterwards.
  - id: load-secrets-at-start
    title: Load secrets at start, with no fallback
    effort: low
    asvs: [13.3.1, 13.2.3, 6.3.2]
    how: Read them from a secret store or the environment, and refuse to start if one is missing or short. Ignore `.env` in git, and seed no accounts in production.
  - id: rotate-secrets
    title: Rotate a secret that has been exposed
    effort: medium
    asvs: [13.3.4, 13.1.4]
    how: Revoke it first, read the provider's log for misuse, and only then clean the history. Use separate keys for each environment.
  - id: check-before-install
    title: Check a package before installing it
    effort: low
    asvs: [15.2.4, 15.1.2]
    how: Check the name with `sluice packages`, compare it with the project's own documentation, and install with scripts turned off.
  - id: one-registry-per-name
    title: Resolve each name from one registry
    effort: medium
    asvs: [15.2.4]
    how: Put private packages under a scope that you own publicly too, and tie it to your registry. With pip, use one index and never `--extra-index-url`.
  - id: track-advisories
    title: Check dependencies against advisories
    effort: low
    asvs: [15.2.1, 15.1.1]
    how: Run `sluice scan --stage deps` on each change and on a schedule, upgrade what is reachable first, and rebuild images for their base's fixes.
  - id: pin-by-hash
    title: Pin what the build downloads
    effort: low
    asvs: [15.2.4, 15.1.2]
    how: Commit the lockfile and install in frozen mode. Pin actions by commit and images by digest, and let new releases age some days before taking them.
  - id: event-text-through-environment
    title: Pass event text through the environment
    effort: low
    asvs: [1.2.5]
    how: Set the expression as a variable under `env`, and use the quoted variable in the script. Never write that text to `GITHUB_ENV`.
  - id: least-job-rights
    title: Give each job the least rights
    effort: low
    asvs: [13.3.2, 13.2.2]
    how: Default the token to read-only and widen it for single jobs, pass each secret to the one step that needs it, and set `persist-credentials` to false.
  - id: separate-untrusted-builds
    title: Keep untrusted builds apart from trusted ones
    effort: medium
    asvs: [15.2.5, 13.3.2]
    how: Build forks under `pull_request` on throwaway runners. Treat their artifacts as data, and build releases from source with no shared cache.
  - id: short-lived-publishing
    title: Publish with short-lived credentials
    effort: medium
    asvs: [13.3.4, 13.3.2]
    how: Use the registry's trusted publishing through OIDC, from a protected environment that only release tags can enter, and delete the old tokens.
  - id: sign-releases
    title: Sign releases, and verify before installing
    effort: medium
    asvs: [11.4.3, 11.6.1]
    how: Sign the version together with the files' hashes, verify against a key or identity built into the client, and refuse an older version.
  - id: list-shipped-files
    title: List the files that ship
    effort: low
    asvs: [13.3.1, 13.4.1, 15.2.3]
    how: Copy named paths into a final stage or package list, give the build its secrets through a secret mount, and look inside the result before publishing.
  - id: unprivileged-containers
    title: Run containers without privilege
    effort: low
    asvs: [13.2.2, 15.2.5]
    how: Set a user other than root, drop all capabilities, forbid privilege escalation, make the root file system read-only, and mount no host socket.
  - id: private-by-default
    title: Expose only the front door
    effort: low
    asvs: [13.4.5, 13.2.1]
    how: Keep data stores on a private network, publish development ports on `127.0.0.1`, and serve metrics and profilers on a separate internal port.
  - id: narrow-cloud-roles
    title: Give each service a narrow role
    effort: medium
    asvs: [13.2.2]
    how: Name the actions and resources that it uses, prefer workload identity to stored keys, and tie a CI role's trust to one repository and branch.
